#include "fuzz.h"

#include "sign/clock_format.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *format = strndup((const char *)bytes, size);
    struct clock_format clock = {0};
    struct capture log;
    struct text text = {0};

    capture_log(&log);
    bool accepted = clock_format_init(&clock, format);
    check_log(&log, accepted, "the clock format");
    if (accepted)
        clock_format_apply(&clock, clock_sample((int)(size % CLOCK_SAMPLES)), &text);
    for (int i = 0; i < text.length; i++)
        assert(text.characters[i] >= ' ' || text.characters[i] == '\n');
    clock_format_finish(&clock);
    free(format);
    return 0;
}
