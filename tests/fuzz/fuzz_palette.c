#include "fuzz.h"

#include "formats/palette_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct capture log;
    struct palette palette;

    memset(&palette, UINT8_MAX, sizeof palette);
    capture_log(&log);
    bool accepted = palette_file_parse("fuzz.pal", bytes, size, &palette);
    check_log(&log, accepted, "fuzz.pal");

    for (int entry = 0; accepted && entry < PALETTE_SIZE; entry++) {
        struct colour colour = palette.colours[entry];

        assert((colour.red | colour.green | colour.blue) <= CHANNEL_MAX);
    }
    return 0;
}
