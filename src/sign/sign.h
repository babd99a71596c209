/* The logo, the words and the clock, drawn as a stencil that burns or as an overlay. */
#pragma once

#include <time.h>

#include "sign/sign_style.h"
#include "vga/overlay.h"
#include "vga/stencil.h"

/* Each string may be NULL. */
struct sign_setup {
    const char *text;         /* UTF-8. A newline, or a backslash and an n, breaks the line. */
    const char *clock_format; /* For strftime. */
    const char *font;         /* A file or a fontconfig name. The default is DejaVu Sans Bold. */
    const char *logo_path;
    enum sign_style style;
    int size_percent; /* Of the largest size that fits. 0 counts as 100. */
};

struct sign;

/*
 * Reads every file and finds a font for every character now. Neither the files nor the setup's
 * strings are needed afterwards. Logs the cause and returns NULL on failure.
 */
struct sign *sign_create(const struct sign_setup *setup);
void sign_destroy(struct sign *sign);

/*
 * Draws the sign for `now`, in a frame whose pixels have that ratio of width to height. Returns
 * false if nothing has changed since the last call, which is cheap to find out.
 */
bool sign_update(struct sign *sign, time_t now, struct frame_size frame, float pixel_aspect);

/* What the last update drew, which stays the sign's. One of the two is NULL, by its style. */
const struct stencil *sign_stencil(const struct sign *sign);
const struct overlay *sign_overlay(const struct sign *sign);
