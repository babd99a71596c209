#include "control/protocol.h"

#include <string.h>

#include "options/options.h"

const struct command_row command_table[COMMAND_COUNT] = {
    [COMMAND_STATUS] = {.name = "status",
                        .usage = "[--json]",
                        .arguments_max = 1,
                        .help = "print the state, the scene and more"},
    [COMMAND_GET] = {.name = "get",
                     .usage = "[NAME]",
                     .arguments_max = 1,
                     .help = "print one value, or all as a config file"},
    [COMMAND_SET] = {.name = "set",
                     .usage = "NAME=VALUE...",
                     .arguments_min = 1,
                     .arguments_max = REQUEST_ARGUMENTS_MAX,
                     .help = "change config keys and parameters, all or none"},
    [COMMAND_BURN] = {.name = "burn", .help = "show the fire now"},
    [COMMAND_WAKE] = {.name = "wake", .help = "act as if a key were pressed"},
    [COMMAND_SLEEP] = {.name = "sleep",
                       .usage = "[DURATION]",
                       .arguments_max = 1,
                       .help = "burn down and go dark, now or by a timer"},
    [COMMAND_IGNITE] = {.name = "ignite", .help = "light the fire, or make it flare up"},
    [COMMAND_EXTINGUISH] = {.name = "extinguish", .help = "put the fire out"},
    [COMMAND_INHIBIT] = {.name = "inhibit",
                         .usage = "[-- COMMAND...]",
                         .is_lasting = true,
                         .help = "no screensaver until COMMAND, or this, ends"},
    [COMMAND_RELOAD] = {.name = "reload", .help = "read the config file again"},
    [COMMAND_SAVE] = {.name = "save", .help = "keep the tuning across restarts"},
    [COMMAND_FORGET] = {.name = "forget", .help = "drop the saved tuning"},
    [COMMAND_SCREENSHOT] = {.name = "screenshot",
                            .usage = "FILE.png",
                            .arguments_min = 1,
                            .arguments_max = 1,
                            .help = "write what the main monitor shows"},
    [COMMAND_EVENTS] = {.name = "events",
                        .is_lasting = true,
                        .help = "print the state now and at each change"},
};

bool request_from_words(struct request *request, const char *const *words, int count,
                        struct diagnostics *diagnostics)
{
    int command = option_find_name(NAME_TABLE(command_table, COMMAND_COUNT), count ? words[0] : "",
                                   "command", diagnostics);

    if (command < 0)
        return false;

    const struct command_row *row = &command_table[command];
    *request = (struct request){.command = (enum command)command, .argument_count = count - 1};
    if (request->argument_count > REQUEST_ARGUMENTS_MAX)
        return diagnostics_error(diagnostics, "there are more than %d arguments",
                                 REQUEST_ARGUMENTS_MAX);
    if (request->argument_count < row->arguments_min ||
        request->argument_count > row->arguments_max)
        return diagnostics_error(diagnostics, "%s takes %s", row->name,
                                 row->usage ? row->usage : "no arguments");
    for (int index = 1; index < count; index++) {
        request->arguments[index - 1] = words[index];
        if (words[index][0] == '\0')
            return diagnostics_error(diagnostics, "an argument is empty");
    }
    return true;
}

struct encoder {
    char *text;
    size_t length; /* The length keeps counting when the text is full. */
};

static void append(struct encoder *encoder, char byte)
{
    if (encoder->length < REQUEST_BYTES_MAX)
        encoder->text[encoder->length] = byte;
    encoder->length++;
}

static void append_line(struct encoder *encoder, const char *line)
{
    for (; *line; line++) {
        if (line[0] == '\r' && line[1] == '\n')
            continue;
        if (*line == '\r' || *line == '\n') {
            append(encoder, '\\');
            append(encoder, 'n');
        } else {
            append(encoder, *line);
        }
    }
    append(encoder, '\n');
}

bool request_encode(const struct request *request, char text[REQUEST_BYTES_MAX + 1],
                    struct diagnostics *diagnostics)
{
    struct encoder encoder = {.text = text};

    append_line(&encoder, command_table[request->command].name);
    for (int index = 0; index < request->argument_count; index++)
        append_line(&encoder, request->arguments[index]);
    append_line(&encoder, "");
    if (encoder.length > REQUEST_BYTES_MAX)
        return diagnostics_error(diagnostics, "the request is longer than %d bytes",
                                 REQUEST_BYTES_MAX);
    text[encoder.length] = '\0';
    return true;
}

size_t request_length(const char *bytes, size_t count)
{
    bool is_line_empty = true;

    for (size_t index = 0; index < count; index++) {
        if (bytes[index] == '\n' && is_line_empty)
            return index + 1;
        if (bytes[index] != '\r')
            is_line_empty = bytes[index] == '\n';
    }
    return 0;
}

bool request_decode(struct request *request, char *bytes, size_t length,
                    struct diagnostics *diagnostics)
{
    const char *words[REQUEST_ARGUMENTS_MAX + 2]; /* One argument too many fits, to be refused. */
    int count = 0;
    char *rest;

    if (memchr(bytes, '\0', length))
        return diagnostics_error(diagnostics, "the request is not text");
    bytes[length - 1] = '\0';
    for (const char *line = strtok_r(bytes, "\r\n", &rest); line && count < (int)COUNT(words);
         line = strtok_r(NULL, "\r\n", &rest))
        words[count++] = line;
    return request_from_words(request, words, count, diagnostics);
}
