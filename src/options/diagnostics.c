#include "options/diagnostics.h"

#include <stdarg.h>
#include <string.h>

void diagnostics_set_location(struct diagnostics *diagnostics, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(diagnostics->location, sizeof diagnostics->location, format, arguments);
    va_end(arguments);
}

void diagnostics_extend_location(struct diagnostics *diagnostics, const char *detail)
{
    size_t used = strlen(diagnostics->location);

    snprintf(diagnostics->location + used, sizeof diagnostics->location - used, ": %s", detail);
}

void diagnostics_clear_location(struct diagnostics *diagnostics)
{
    diagnostics->location[0] = '\0';
}

__attribute__((format(printf, 3, 0))) static void write_message(char message[DIAGNOSTIC_SIZE],
                                                                const char *location,
                                                                const char *format,
                                                                va_list arguments)
{
    /* A location is at most half as long as a message. */
    char *end = *location ? stpcpy(stpcpy(message, location), ": ") : message;

    vsnprintf(end, (size_t)(message + DIAGNOSTIC_SIZE - end), format, arguments);
    make_printable(message);
}

bool diagnostics_error(struct diagnostics *diagnostics, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_message(diagnostics->error, diagnostics->location, format, arguments);
    va_end(arguments);
    return false;
}

void diagnostics_warning(struct diagnostics *diagnostics, const char *format, ...)
{
    va_list arguments;

    if (diagnostics->warning_count == WARNINGS_MAX)
        return;
    va_start(arguments, format);
    write_message(diagnostics->warnings[diagnostics->warning_count++], diagnostics->location,
                  format, arguments);
    va_end(arguments);
}

bool diagnostics_log(const struct diagnostics *diagnostics, bool is_valid)
{
    if (!is_valid)
        return log_error("%s", diagnostics->error);
    for (int index = 0; index < diagnostics->warning_count; index++)
        log_notice("%s", diagnostics->warnings[index]);
    return true;
}
