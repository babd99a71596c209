/* Lays a sign over the fire's frame, lights it by the fire, and animates it. */
#pragma once

#include "fire/fire.h"
#include "vga/overlay.h"

enum { BLEND_CACHE_SIZE = 4096, EDGE_ALPHA_LEVELS = 16 };

/* The colour of the fire's light. Each channel is from 0 to 1. */
struct light_colour {
    float red, green, blue;
};

/* Zero it to start with no sign. */
struct compositor {
    struct overlay old, new; /* Either may be empty. */
    float fade_left;         /* Of the cross-fade between them, from 1 down to 0. */
    bool has_drawn;          /* Before the first frame there is nothing to fade from. */
    double age;              /* In seconds, for the drift. */

    struct light_colour light_colour;
    float light;       /* Smoothed. 0 for a cold fire, about 1 for a usual one. */
    float shown_light; /* Follows it in steps. */

    /* The palette in usual light, by channel, and what has been looked up in it. */
    int16_t reds[PALETTE_SIZE], greens[PALETTE_SIZE], blues[PALETTE_SIZE];
    uint32_t blend_cache[BLEND_CACHE_SIZE];                               /* By colour. */
    uint8_t edge_cache[OVERLAY_COLOURS][EDGE_ALPHA_LEVELS][PALETTE_SIZE]; /* By the entry behind. */
    bool cache_is_current;
};

/* Copies the overlay and cross-fades to it. NULL fades the sign away. */
void compositor_set(struct compositor *compositor, const struct overlay *overlay);

/* Shows the last overlay that was set, at once. */
void compositor_end_fade(struct compositor *compositor);

/* Call whenever the fire's palette has changed. `ramp` is as for fire_model.build_palette(). */
void compositor_set_ramp(struct compositor *compositor, const struct fire_model *model,
                         const struct palette *ramp);

void compositor_advance(struct compositor *compositor, float seconds,
                        const struct fire_activity *activity);

/* The rows that the flames should leave clear, or 0 if there is no sign. */
int compositor_headroom(const struct compositor *compositor);

/* Draws over a frame of that fire, and puts the sign's colours into its palette. */
void compositor_draw(struct compositor *compositor, const struct fire_model *model,
                     struct frame *frame, struct palette *palette);
