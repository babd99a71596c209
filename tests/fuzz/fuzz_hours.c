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
    assert(memcmp(hours, &again, sizeof again) == 0);

    time_t change = hours_next_change(hours, now);
    assert(!change || hours_are_open(hours, change) != hours_are_open(hours, now));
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
    free(text);
    return 0;
}
