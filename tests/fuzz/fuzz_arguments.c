/* A command line, with one argument on each line of the input. */
#include "fuzz.h"

#include "options/command_line.h"

enum { ARGUMENTS_MAX = 16 };

/* Whatever file the arguments name, it is empty. fuzz_config.c has the files. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
bool __wrap_config_file_load(void);

bool __wrap_config_file_load(void)
{
    return true;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static struct settings settings;
    struct diagnostics diagnostics;
    char name[] = "kmsfire", *argv[ARGUMENTS_MAX + 1] = {name};
    char *text = strndup((const char *)bytes, size), *rest = text;
    int argc = 1;

    while (rest && argc < ARGUMENTS_MAX)
        argv[argc++] = strsep(&rest, "\n");
    settings.invocation = (struct invocation){.argc = argc, .argv = argv};
    if (command_line_parse(&settings, &diagnostics))
        check_tuning(&settings.options);
    else
        assert(diagnostics.error[0] && !strchr(diagnostics.error, '\n'));
    free(text);
    return 0;
}
