#include <errno.h>
#include <string.h>

#include "app/modes/run_fire.h"
#include "app/modes/run_list.h"
#include "app/modes/run_restore.h"
#include "base/log.h"
#include "options/command_line.h"

static enum exit_code run(const struct options *options)
{
    if (options->help)
        command_line_print_help(stdout);
    else if (options->version)
        puts("kmsfire " VERSION);
    else if (options->list >= 0)
        run_list(options);
    else
        return options->restore ? run_restore(options) : run_fire(options);

    if (fflush(stdout) == 0)
        return EXIT_DONE;
    log_error("cannot write to stdout: %s", strerror(errno));
    return EXIT_FAILED;
}

int main(int argc, char **argv)
{
    static struct options options;

    if (!command_line_parse(&options, argc, argv))
        return EXIT_BAD_INPUT;
    log_set_verbose(options.verbose);
    return run(&options);
}
