/* Lays out the logo, the words and the clock, and draws them as one stencil. */
#pragma once

#include <time.h>

#include "vga/stencil.h"

/* Each may be NULL. The strings must outlive the sign. */
struct sign_setup {
    const char *text;         /* UTF-8; a newline, or a backslash and an n, breaks the line */
    const char *clock_format; /* for strftime */
    const char *font_path;    /* NULL: a bold system font */
    const char *logo_path;
};

struct sign;

/* Reads every file and checks every glyph now. Logs the cause and returns NULL on failure. */
struct sign *sign_create(const struct sign_setup *setup);
void sign_destroy(struct sign *sign);

/*
 * Returns the shapes for `now` on frame pixels of that width over height, or NULL if they are the
 * same as last time, which is cheap to find out. The stencil stays the sign's.
 */
const struct stencil *sign_update(struct sign *sign, time_t now, float pixel_aspect);
