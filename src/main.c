/* Reads the options and hands over to one of the modes in app/modes. */
#include <errno.h>
#include <string.h>

#include "app/modes/run_fire.h"
#include "app/modes/run_list.h"
#include "app/modes/run_restore.h"
#include "base/log.h"
#include "options/command_line.h"
#include "system/systemd.h"

static enum exit_code run(const struct options *options)
{
    if (options->help)
        command_line_print_help(stdout);
    else if (options->version)
        puts("kmsfire " VERSION);
    else if (options->list >= 0)
        run_list(options);
    else if (options->restore)
        return run_restore(options);
    else
        return run_fire(options);

    if (fflush(stdout) != 0) {
        log_error("cannot write to stdout: %s", strerror(errno));
        return EXIT_FAILED;
    }
    return EXIT_DONE;
}

int main(int argc, char **argv)
{
    static struct options options;
    struct invocation invocation = {
        .argc = argc, .argv = argv, .is_service = systemd_is_supervising()};
    struct diagnostics diagnostics;

    if (!command_line_parse(&options, &invocation, &diagnostics)) {
        log_error("%s", diagnostics.error);
        return EXIT_BAD_INPUT;
    }
    for (int index = 0; index < diagnostics.warning_count; index++)
        log_notice("%s", diagnostics.warnings[index]);
    log_set_verbose(options.verbose);
    return run(&options);
}
