/* Records the classic fire into the scratch folder. */
#pragma once

#include <string.h>

#include "app/modes/modes.h"
#include "system/signals.h"
#include "tests/unit/app/app_rig.h"
#include "tests/unit/support/support.h"

enum { PIXEL_BYTES = VGA_WIDTH * VGA_HEIGHT * 3 };

static const char PPM_HEADER[] = "P6\n320 200\n255\n";

static struct options options;

static inline void set_up(void)
{
    options_init(&options);
    options.scene = 3;
    options.seed.given = true;
    options.frames = 3;
    options.skip = 40;
    signals_block();
}

static inline enum exit_code record(const char *name)
{
    snprintf(options.record, sizeof options.record, "%s", scratch_path(name));
    enum exit_code code = start_app(&options);
    if (code == EXIT_DONE)
        code = run_record(&playback);
    app_finish(&app);
    return code;
}

static inline const char *recorded_ppm(void)
{
    size_t size;

    ck_assert_int_eq(record("fire.ppm"), EXIT_DONE);
    const char *ppm = read_whole_file(scratch_path("fire.ppm"), &size);
    ck_assert_uint_eq(size, strlen(PPM_HEADER) + PIXEL_BYTES);
    ck_assert_mem_eq(ppm, PPM_HEADER, strlen(PPM_HEADER));
    ck_assert_msg(memchr(ppm, UINT8_MAX, size), "something burns brightly");
    return ppm + strlen(PPM_HEADER);
}
