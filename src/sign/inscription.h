/* The words and the clock of a sign. All that needs fonts lies behind this interface. */
#pragma once

#include <time.h>

#include "sign/text/glyph.h"
#include "vga/overlay.h"

struct inscription;

/* Each string may be NULL. It finds a font for every character, or logs why not and returns NULL.
 */
struct inscription *inscription_create(const char *text, const char *clock_format,
                                       const char *font);
void inscription_destroy(struct inscription *inscription);

/* Returns a box that holds the clock whatever it shows. It is empty if there is no clock. */
struct box inscription_clock_ink(const struct inscription *inscription);

/* Breaks the words into lines as line_wrap_to_fit() does, and returns their ink. */
struct box inscription_wrap(struct inscription *inscription, float width, float height,
                            float ample_em);

void inscription_place(struct inscription *inscription, struct pen words, struct pen clock);

/* Returns true if there is a clock and it now reads differently. */
bool inscription_set_time(struct inscription *inscription, time_t now);

/*
 * These add to the stencil. If they are given an overlay, the stencil must be empty, and they paint
 * what they have drawn there too.
 */
void inscription_draw_words(struct inscription *inscription, struct stencil *stencil,
                            struct overlay *overlay);
void inscription_draw_clock(struct inscription *inscription, struct stencil *stencil,
                            struct overlay *overlay);
