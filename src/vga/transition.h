/*
 * Moves from one picture to the next when the scene or the palette changes, without passing through
 * black. A new palette is blended in entry by entry. Two scenes use the entries differently, so the
 * old frame is converted to the new palette and then dissolves pixel by pixel.
 */
#pragma once

#include "vga/frame.h"
#include "vga/palette.h"

/* A struct that is all zero means that no transition is under way. */
struct transition {
    float remaining; /* The old picture's share falls from 1 to 0. */
    enum { TRANSITION_BLEND, TRANSITION_DISSOLVE } kind;
    struct palette old_palette;
    struct frame old_frame;
    bool is_converted; /* The old frame is in the new palette. */
};

/* Both kinds of transition start from what was last shown. */
void transition_start_blend(struct transition *transition, const struct palette *palette);
void transition_start_dissolve(struct transition *transition, const struct frame *frame,
                               const struct palette *palette);

void transition_advance(struct transition *transition, float seconds);

/* Mixes what remains of the old picture into the new one. */
void transition_apply(struct transition *transition, struct frame *frame, struct palette *palette);
