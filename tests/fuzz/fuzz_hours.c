#include "fuzz.h"

#include "options/hours/hours_parser.h"

static void check_accepted(const struct hours *hours)
{
    const time_t now = 1800000000;
    struct diagnostics diagnostics = {0};
    struct hours again;

    /* The text that it keeps is one line, and means the same. */
    assert(!strchr(hours->text, '\n'));
    assert(hours_parse(hours->text, &again, &diagnostics));
    assert(memcmp(hours->spans, again.spans, sizeof again.spans) == 0);
    assert(memcmp(hours->dates, again.dates, sizeof again.dates) == 0);

    static const struct holidays holidays = {1, {{116, 117}}};
    time_t change = hours_next_change(hours, &holidays, now, now + 3 * 24 * 3600);
    assert(!change ||
           hours_are_open(hours, &holidays, change) != hours_are_open(hours, &holidays, now));
    assert(!change || !hours_are_constant(hours));
}

static void check_as_holidays(const char *text)
{
    static char printed[HOLIDAYS_TEXT_SIZE];
    struct diagnostics diagnostics = {0};
    struct holidays read = {0}, again;

    if (!holidays_parse(text, &read, &diagnostics)) {
        assert(diagnostics.error[0] && !read.count);
        return;
    }
    holidays_format(&read, printed);
    assert(holidays_parse(printed, &again, &diagnostics));
    assert(memcmp(&read, &again, sizeof read) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = strndup((const char *)bytes, size);
    struct diagnostics diagnostics = {0};
    struct hours hours = {0};

    if (hours_parse(text, &hours, &diagnostics))
        check_accepted(&hours);
    else
        assert(diagnostics.error[0] && !strchr(diagnostics.error, '\n') && !hours.text[0]);
    assert(diagnostics.warning_count <= (hours.text[0] ? 2 : 0));
    check_as_holidays(text);
    free(text);
    return 0;
}
