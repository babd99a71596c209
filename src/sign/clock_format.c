#include "sign/clock_format.h"

#include <string.h>

#include "base/log.h"

#define MODIFIERS "_-^#0123456789EO"
#define CHANGING "aAbBcCdDeFgGhHIjklmMpPrRsSTuUVwWxXyYzZ"
#define CONSTANT "nt%"

/* strftime has no errors: what it does not know, it copies. */
bool clock_format_check(const char *format)
{
    bool changes = false;

    for (const char *sign = strchr(format, '%'); sign;) {
        const char *letter = sign + 1 + strspn(sign + 1, MODIFIERS);

        if (!*letter || !strchr(CHANGING CONSTANT, *letter))
            return log_error("the clock format has \"%.*s\", which strftime does not know; "
                             "write %%%% for a percent sign",
                             (int)(letter - sign + 1), sign);
        changes |= strchr(CHANGING, *letter) != NULL;
        sign = strchr(letter + 1, '%');
    }
    if (!changes)
        return log_error("the clock format \"%s\" shows no time; try %%H:%%M", format);
    return true;
}

void clock_text(const char *format, time_t time, char text[CLOCK_TEXT_SIZE])
{
    struct tm local;

    tzset(); /* a screensaver may outlive the machine's time zone */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    if (!localtime_r(&time, &local) || !strftime(text, CLOCK_TEXT_SIZE, format, &local))
        text[0] = '\0';
#pragma GCC diagnostic pop
}

time_t clock_sample(int index)
{
    struct tm sample = {
        .tm_year = 2028 - 1900,
        .tm_mon = index / 7,
        .tm_mday = 20 + index % 7,
        .tm_hour = index % 24,
        .tm_min = index % 60,
        .tm_sec = index % 60,
        .tm_isdst = -1,
    };

    return mktime(&sample);
}
