/* Lays a sign over the fire's frame, lights it by the fire, and animates it. */
#pragma once

#include "fire/fire.h"
#include "vga/overlay.h"

enum { BLEND_CACHE_SIZE = 4096, EDGE_ALPHA_LEVELS = 16 };

/* Each channel runs from 0 to 1. */
struct light_colour {
    float red, green, blue;
};

/* Zero it to start with no sign. */
struct compositor {
    struct overlay old, new; /* Either may be empty. */
    float fade_left;         /* The cross-fade from old to new runs this from 1 down to 0. */
    bool has_drawn;          /* Before the first frame there is nothing to fade from. */
    double age;              /* The sign drifts with these seconds. */

    struct light_colour light_colour;
    float light;       /* The smoothed light is 0 for a cold fire, and about 1 for a usual one. */
    float shown_light; /* This follows the light in steps. */

    /* These hold the palette in usual light, and the results of searches in it. */
    int16_t reds[PALETTE_SIZE], greens[PALETTE_SIZE], blues[PALETTE_SIZE];
    uint32_t blend_cache[BLEND_CACHE_SIZE]; /* The key is the blended colour. */
    uint8_t edge_cache[OVERLAY_COLOURS][EDGE_ALPHA_LEVELS][PALETTE_SIZE];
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

/* Returns the rows that the flames should leave clear, or 0 if there is no sign. */
int compositor_headroom(const struct compositor *compositor);

/* Draws over a frame of that fire, and puts the sign's colours into its palette. */
void compositor_draw(struct compositor *compositor, const struct fire_model *model,
                     struct frame *frame, struct palette *palette);
