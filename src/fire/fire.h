/*
 * What every fire offers to the show. A fire lives in one block of memory that the caller owns,
 * does no I/O and reads no clock: the same seed and the same calls give the same frames.
 */
#pragma once

#include "base/simd.h"
#include "vga/frame.h"
#include "vga/palette.h"
#include "vga/stencil.h"

enum { PARAMS_MAX = 32, FIRE_EVENTS_MAX = 8, FIRE_ALIGNMENT = 64 };

/* One row drives --set, the config file, --list, the keys and the readout. */
struct param {
    const char *name;
    float min, max;
    float step;       /* The change that one key press makes. */
    bool is_discrete; /* Only min + n * step is valid. */
    const char *help;
};

/* The first two parameters of a scene. Both are 1 by default. */
#define FIRE_SIZE_PARAM                                                                            \
    {                                                                                              \
        .name = "size", .max = 2, .step = 0.1f,                                                    \
        .help = "0 is embers, 1 the usual fire, 2 a roaring one"                                   \
    }
#define FIRE_SPEED_PARAM                                                                           \
    {                                                                                              \
        .name = "speed", .min = 0.25f, .max = 1.5f, .step = 0.05f,                                 \
        .help = "1 is real time, 0.25 slow motion"                                                 \
    }

enum fire_quality { QUALITY_HIGH, QUALITY_LOW };

enum fire_view { VIEW_PICTURE, VIEW_HEAT, VIEW_OXYGEN, VIEW_FUEL, VIEW_COUNT };

/* All of this may change between any two calls. */
struct fire_controls {
    const float *values; /* One for each parameter, within its range. */
    enum fire_quality quality;
    enum fire_view view;
    const struct stencil *stencil; /* The shapes that burn, or NULL. */
    int headroom; /* Rows at the top of the frame that the flames should mostly leave clear. */
};

struct fire_setup {
    const struct fire_model *model;
    uint64_t seed;
    bool lit;
    enum simd_path simd;
    int width, height; /* Of the frame: one of the sizes in frame_shape.h. */
};

/* A finger or the pointer at x, y in the frame, which has just moved by dx, dy. */
struct fire_touch {
    float x, y, dx, dy;
};

enum fire_event_kind {
    FIRE_EVENT_CRACK,  /* Wood cracks, and throws a burst of sparks. */
    FIRE_EVENT_SETTLE, /* A log drops, or a fresh one lands on the pile. */
};

struct fire_event {
    enum fire_event_kind kind;
    float position; /* From -1 at the frame's left edge to 1 at its right. */
    float strength; /* 0 to 1. */
};

/* What the fire did in its last step. All of it is 0 for a cold fire. */
struct fire_activity {
    float burn_rate; /* Follows the flames as they flicker. About 1 at the scene's defaults. */
    float embers;    /* How brightly the coals glow, 0 to 1. */
    float flare;     /* Jumps to 1 when the fire is ignited, and then decays. */
    int event_count;
    struct fire_event events[FIRE_EVENTS_MAX];
};

struct fire_model {
    const struct param *params;
    const float *defaults;
    int param_count;
    int view_count; /* How many of enum fire_view it has, from the first. */
    int steps_per_second;
    int white_index;    /* The entry at which a built-in palette should reach its last colour. */
    bool fills_palette; /* It uses all 256 entries, as one ramp. Others leave room for a sign. */
    size_t state_size;  /* Of its block of memory, which is aligned to FIRE_ALIGNMENT. */
    const void *recipe; /* What sets a scene apart from others that share these functions. */

    /* Sets up the whole block, whatever it held. */
    void (*start)(void *fire, const struct fire_setup *setup, const struct fire_controls *controls);
    void (*step)(void *fire, const struct fire_controls *controls);

    /*
     * Writes every pixel of a frame, to which the caller has given the size in the set-up. Later
     * steps do not depend on whether or how often this is called.
     */
    void (*draw)(void *fire, const struct fire_controls *controls, struct frame *frame);

    /* The colours for draw's indices. `ramp` runs from cold to hot; NULL means the fire's own. */
    void (*build_palette)(const struct fire_model *model, const struct fire_controls *controls,
                          const struct palette *ramp, struct palette *palette);

    void (*report)(const void *fire, struct fire_activity *activity);

    void (*ignite)(void *fire); /* A fire that is lit already flares up. */
    void (*extinguish)(void *fire);
    void (*touch)(void *fire, struct fire_touch touch);
};

extern const struct fire_model classic_model, blaze_model, hearth_model, bonfire_model,
    candle_model;
