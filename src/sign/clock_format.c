#include "sign/clock_format.h"

#include <string.h>

#include "base/log.h"

#define MODIFIERS "_-^#0123456789EO"
#define CHANGING "aAbBcCdDeFgGhHIjklmMpPrRsSTuUVwWxXyYzZ"
#define CONSTANT "nt%"

/* strftime reports no errors. It copies a conversion that it does not know to its output. */
static bool check_conversions(const char *format)
{
    bool changes = false;

    for (const char *percent = strchr(format, '%'); percent;) {
        const char *letter = percent + 1 + strspn(percent + 1, MODIFIERS);

        if (!*letter || !strchr(CHANGING CONSTANT, *letter))
            return log_error("the clock format has \"%.*s\", which strftime does not know; "
                             "write %%%% for a percent sign",
                             (int)(letter - percent + 1), percent);
        changes |= strchr(CHANGING, *letter) != NULL;
        percent = strchr(letter + 1, '%');
    }
    if (!changes)
        return log_error("the clock format \"%s\" shows no time; try %%H:%%M", format);
    return true;
}

/* The names come from LC_TIME, and the upper case of "%^A" from LC_CTYPE. */
static locale_t open_locale(void)
{
    locale_t locale = newlocale(LC_TIME_MASK | LC_CTYPE_MASK, "", NULL);

    if (!locale)
        locale = newlocale(LC_TIME_MASK, "", NULL);
    if (locale)
        return locale;
    log_verbose("the locale is not installed, so the clock uses English names");
    return newlocale(LC_TIME_MASK, "C", NULL);
}

bool clock_format_init(struct clock_format *clock, const char *format)
{
    if (!check_conversions(format) || !unicode_decode("the clock format", format, clock->format))
        return false;
    clock->locale = open_locale();
    if (!clock->locale)
        return log_error("out of memory");
    return true;
}

void clock_format_finish(struct clock_format *clock)
{
    if (clock->locale)
        freelocale(clock->locale);
}

/* The time is formatted in wide characters, which are Unicode whatever the locale's encoding. */
void clock_format_apply(const struct clock_format *clock, time_t time, struct text *text)
{
    wchar_t typed[TYPED_LENGTH_MAX];
    struct tm local;

    if (!localtime_r(&time, &local) ||
        !wcsftime_l(typed, COUNT(typed), clock->format, &local, clock->locale) ||
        !unicode_normalise(typed, text))
        text->length = 0;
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
