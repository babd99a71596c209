/* The logo, the words and the clock, drawn as a stencil that burns or as an overlay. */
#pragma once

#include <time.h>

#include "sign/sign_style.h"
#include "vga/overlay.h"
#include "vga/stencil.h"

/* Each string may be NULL. */
struct sign_setup {
    const char *text; /* In this UTF-8, a newline or a backslash and an n breaks the line. */
    const char *clock_format; /* The format is strftime's. */
    const char *font; /* It names a file or a fontconfig font, or else DejaVu Sans Bold is used. */
    const char *logo_path;
    enum sign_style style;
    int size_percent; /* 100, and also 0, gives the largest sign that fits. */
};

struct sign;

/*
 * Reads every file and finds a font for every character now. Neither the files nor the setup's
 * strings are needed afterwards. Logs the cause and returns NULL on failure.
 */
struct sign *sign_create(const struct sign_setup *setup);
void sign_destroy(struct sign *sign);

/*
 * Draws the sign for `now`. `pixel_aspect` is a frame pixel's width over its height. Returns false
 * if nothing has changed since the last call, which is cheap to find out.
 */
bool sign_update(struct sign *sign, time_t now, struct frame_size frame, float pixel_aspect);

/* Return what the last update drew, which the sign owns. The other style's function gives NULL. */
const struct stencil *sign_stencil(const struct sign *sign);
const struct overlay *sign_overlay(const struct sign *sign);
