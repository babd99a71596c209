/* The program's exit codes, as the manual page lists them. */
#pragma once

enum exit_code {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,    /* The machine lacks something: a display, a permission, memory. */
    EXIT_BAD_INPUT = 2, /* An option, the config file or a file that they name is wrong. */
};
