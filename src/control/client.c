#include "control/client.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/log.h"
#include "control/protocol.h"
#include "control/screenshot.h"
#include "options/setting_key.h"

/* A reply may have to wait for a large logo to be decoded on a slow machine. */
enum { REPLY_SECONDS_MAX = 60 };

/* A shell returns these for a command that it cannot run or find, or that a signal has ended. */
enum { STATUS_NOT_EXECUTABLE = 126, STATUS_NOT_FOUND = 127, STATUS_SIGNALLED = 128 };

static void print_help(FILE *output)
{
    fputs("Usage: kmsfire ctl COMMAND\nTalks to the running kmsfire: your own, or else the "
          "unit's.\n\n",
          output);
    for (const struct command_row *row = command_table; row < command_table + COMMAND_COUNT;
         row++) {
        char usage[40];

        snprintf(usage, sizeof usage, "%s %s", row->name, row->usage ? row->usage : "");
        fprintf(output, "  %-25s %s\n", usage, row->help);
    }
    fputs("\nExit status: 0 done, 1 none is running or no permission, 2 refused.\n", output);
}

/* The server has another working folder, so a file is sent by its full name. */
static const char *resolve_file_name(const char *assignment,
                                     char resolved[SETTING_NAME_SIZE + TEXT_SIZE])
{
    const char *equals = strchr(assignment, '=');
    struct diagnostics unused = {0}; /* The server reports what is wrong. */
    char name[SETTING_NAME_SIZE], path[PATH_MAX];
    struct setting_key key;

    snprintf(name, sizeof name, "%.*s", (int)strcspn(assignment, "="), assignment);
    if (!equals || !setting_key_find(name, 0, &key, &unused) || !key.row)
        return assignment;
    if (!option_names_file(key.row, equals + 1) || !realpath(equals + 1, path))
        return assignment;
    snprintf(resolved, SETTING_NAME_SIZE + TEXT_SIZE, "%s=%s", name, path);
    return resolved;
}

static bool encode(struct request request, char text[REQUEST_BYTES_MAX + 1],
                   struct diagnostics *diagnostics)
{
    static char resolved[REQUEST_ARGUMENTS_MAX][SETTING_NAME_SIZE + TEXT_SIZE];

    for (int index = 0; request.command == COMMAND_SET && index < request.argument_count; index++)
        request.arguments[index] = resolve_file_name(request.arguments[index], resolved[index]);
    return request_encode(&request, text, diagnostics);
}

/* A timeout of 0 seconds means no limit. */
static void set_timeout(int fd, int seconds)
{
    struct timeval timeout = {.tv_sec = seconds};

    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
}

/* Returns the socket, or -1 after logging why there is none. */
static int connect_to_first(const struct socket_paths *paths)
{
    int error = 0;

    for (int index = 0; index < paths->count; index++) {
        struct sockaddr_un address = socket_address(paths->paths[index]);
        int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);

        if (fd < 0) {
            error = errno;
            break;
        }
        set_timeout(fd, REPLY_SECONDS_MAX);
        if (connect(fd, (struct sockaddr *)&address, sizeof address) == 0)
            return fd;
        /* A folder that we cannot search, such as another user's after su, says nothing. */
        int cause = errno;
        if (cause != ECONNREFUSED && access(address.sun_path, F_OK) == 0)
            error = cause;
        close(fd);
    }
    if (error == EACCES)
        log_error(
            "no permission to talk to kmsfire: join the group video and log in again, or use sudo");
    else if (error)
        log_error("cannot talk to kmsfire: %s", strerror(error));
    else
        log_error("no kmsfire is running, neither as a unit nor as this user");
    return -1;
}

/* Returns the next whole line, without its line break or any control character, or NULL. */
static const char *read_line(FILE *reply)
{
    static char line[VALUE_SIZE + SETTING_NAME_SIZE];
    char *end = fgets(line, sizeof line, reply) ? strchr(line, '\n') : NULL;

    if (!end)
        return NULL;
    *end = '\0';
    make_printable(line);
    return line;
}

static const char *after_prefix(const char *line, const char *prefix)
{
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

static int read_verdict(FILE *reply)
{
    for (const char *line; (line = read_line(reply));) {
        const char *warning = after_prefix(line, REPLY_WARNING);
        const char *cause = after_prefix(line, REPLY_REFUSED);

        if (strcmp(line, REPLY_OK) == 0)
            return CLIENT_DONE;
        if (cause) {
            log_error("%s", cause);
            return CLIENT_REFUSED;
        }
        if (warning)
            log_notice("%s", warning);
    }
    log_error("kmsfire did not answer");
    return CLIENT_UNREACHABLE;
}

static int copy_output(FILE *reply, bool is_lasting, FILE *output)
{
    if (is_lasting)
        set_timeout(fileno(reply), 0);
    for (const char *line; (line = read_line(reply));) {
        if (fprintf(output, "%s\n", line) < 0 || fflush(output) != 0) {
            log_error("cannot write to stdout: %s", strerror(errno));
            return CLIENT_UNREACHABLE;
        }
    }
    if (!is_lasting)
        return CLIENT_DONE;
    log_error("kmsfire has ended, or has hung up");
    return CLIENT_UNREACHABLE;
}

/*
 * Runs the command as a shell would, and returns its status. It does not inherit the connection,
 * so a process that it leaves behind cannot keep the screensaver away.
 */
static int run_command(char **command)
{
    pid_t child = fork();
    int status;

    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM); /* Whoever ends us means to end the command. */
        execvp(command[0], command);
        status = errno == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_EXECUTABLE;
        log_error("cannot run %s: %s", command[0], strerror(errno));
        _exit(status);
    }

    /* The terminal sends both signals to the command too, which decides whether they end it. */
    signal(SIGINT, SIG_IGN);
    signal(SIGQUIT, SIG_IGN);
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        log_error("cannot run %s: %s", command[0], strerror(errno));
        return STATUS_NOT_EXECUTABLE;
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : STATUS_SIGNALLED + WTERMSIG(status);
}

/* `command` is what to run while the connection lasts, or NULL. */
static int talk(int fd, const struct request *request, const char *text, char **command,
                FILE *output)
{
    FILE *reply = fdopen(fd, "r");

    if (!reply) {
        log_error("out of memory");
        close(fd);
        return CLIENT_UNREACHABLE;
    }
    send(fd, text, strlen(text), MSG_NOSIGNAL); /* If this fails, the reply or its lack says why. */

    int status = read_verdict(reply);
    if (status == CLIENT_DONE && request->command == COMMAND_SCREENSHOT)
        status = screenshot_save(reply, request->arguments[0]) ? CLIENT_DONE : CLIENT_UNREACHABLE;
    else if (status == CLIENT_DONE)
        status = command ? run_command(command)
                         : copy_output(reply, command_table[request->command].is_lasting, output);
    fclose(reply);
    return status;
}

/* Recognises `ctl help`, `ctl --help` and `ctl set --help`. */
static bool asks_for_help(char **words)
{
    if (strcasecmp(words[0], "help") == 0)
        return true;
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0)
            return true;
    }
    return false;
}

int client_run(char **words, const struct socket_paths *paths, FILE *output)
{
    struct diagnostics diagnostics = {0};
    struct request request;
    char text[REQUEST_BYTES_MAX + 1];
    int count = 0;

    if (!words[0]) {
        log_error("ctl needs a command; see kmsfire ctl --help");
        return CLIENT_REFUSED;
    }
    if (asks_for_help(words)) {
        print_help(output);
        return CLIENT_DONE;
    }

    bool is_inhibit = strcasecmp(words[0], command_table[COMMAND_INHIBIT].name) == 0;
    while (words[count] && !(is_inhibit && strcmp(words[count], "--") == 0))
        count++;
    char **command = words[count] && words[count + 1] ? words + count + 1 : NULL;
    if (!request_from_words(&request, (const char *const *)words, count, &diagnostics) ||
        !encode(request, text, &diagnostics)) {
        log_error("%s", diagnostics.error);
        return CLIENT_REFUSED;
    }
    if (request.command == COMMAND_SCREENSHOT && !screenshot_accepts(request.arguments[0]))
        return CLIENT_REFUSED;

    int fd = connect_to_first(paths);
    if (fd < 0)
        return CLIENT_UNREACHABLE;
    return talk(fd, &request, text, command, output);
}
