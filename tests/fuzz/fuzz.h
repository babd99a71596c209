/* What the fuzzers share. A failed assert() counts as a crash, like a sanitizer's report. */
#pragma once

#undef NDEBUG
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "base/log.h"
#include "options/setting_key.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

struct capture {
    FILE *stream;
    char *text;
    size_t size;
};

static inline void capture_log(struct capture *log)
{
    log->stream = open_memstream(&log->text, &log->size);
    log_redirect(log->stream);
}

/* A reader accepts without a message, or refuses in exactly one line that names the file. */
static inline void check_log(struct capture *log, bool accepted, const char *file_name)
{
    log_redirect(NULL);
    fclose(log->stream);
    if (accepted) {
        assert(log->size == 0);
    } else {
        assert(strstr(log->text, file_name));
        assert(strchr(log->text, '\n') == log->text + log->size - 1);
    }
    free(log->text);
}

static inline void check_same_tuning(const struct options *a, const struct options *b)
{
    struct setting_key key;

    for (int cursor = 0; setting_key_next(&cursor, &key);) {
        if (setting_is_saved(key) && !(key.row && key.row->kind == OPTION_PALETTE))
            assert(!setting_differs(a, b, key));
    }
}

static inline void check_tuning(const struct options *options)
{
    assert(options->scene >= 0 && options->scene < SCENE_COUNT);
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        const struct fire_model *model = scenes[scene].model;

        for (int param = 0; param < model->param_count; param++)
            assert(param_accepts(&model->params[param], options->tuning.values[scene][param]));
    }
}
