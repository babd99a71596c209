/* The running show: one scene's fire, its palette, the fades and the readout, driven by actions. */
#pragma once

#include "show/action.h"
#include "show/readout.h"
#include "show/tuning.h"
#include "vga/frame_shape.h"
#include "vga/overlay.h"

struct show_setup {
    int scene; /* An index into scenes. */
    struct tuning tuning;
    int builtin_palette;                /* Used unless there is a file_palette. */
    const struct palette *file_palette; /* May be NULL. The show keeps a copy. */
    enum frame_shape shape;
    uint64_t seed;
    bool unlit; /* Start every scene cold. */
    int volume; /* 0 to VOLUME_MAX. */
};

struct show;

/* Returns NULL when out of memory. */
struct show *show_create(const struct show_setup *setup);
void show_destroy(struct show *show);

/* Pointer actions must be in frame pixels. Saving, quitting and VT switches are the caller's. */
void show_act(struct show *show, struct action action);

/* A new scene or palette fades in over the last picture. The palette is as in struct show_setup. */
void show_set_scene(struct show *show, int scene);
void show_set_palette(struct show *show, int builtin_palette, const struct palette *file_palette);
void show_set_tuning(struct show *show, const struct tuning *tuning);
void show_unpause(struct show *show);
bool show_is_paused(const struct show *show);

/* False from a cold start, X or the end of a burn-down, until it is ignited or touched. */
bool show_is_lit(const struct show *show);

/* An index into builtin_palettes, or -1 while the file's palette is chosen. */
int show_builtin_palette(const struct show *show);

/* Shows one line in the readout for a few seconds. */
void show_set_caption(struct show *show, const char *text);

/* A new shape starts the scene again, unpaused, and drops the sign, which no longer fits. */
void show_set_shape(struct show *show, enum frame_shape shape);
enum frame_shape show_shape(const struct show *show);
struct frame_size show_frame_size(const struct show *show);

/* A sign that burns, and one above the fire. Each is copied and cross-faded to. NULL removes it. */
void show_set_stencil(struct show *show, const struct stencil *stencil);
void show_set_overlay(struct show *show, const struct overlay *overlay);

void show_set_quality(struct show *show, enum fire_quality quality);

/* Keeps the readout out of the frame, for a caller that prints show_readout() itself. */
void show_omit_readout(struct show *show);

/* Each starts a fade that takes about a second of steps. Fading in starts from black. */
void show_fade_in(struct show *show);
void show_fade_out(struct show *show);
void show_black_out(struct show *show);

/*
 * Scales the fire's size by 0 to 1, and leaves the tuning alone. At 0 the fire goes out. When the
 * level rises, the fire is kindled and grows back over a few seconds.
 */
void show_set_fire_level(struct show *show, float level);

/* Advances by 1 / show_steps_per_second() seconds. The rate depends on the scene. */
void show_step(struct show *show);
int show_steps_per_second(const struct show *show);

/* True if steps would change nothing until the next action. */
bool show_is_still(const struct show *show);

/* The scene whose fire burns now. */
int show_burning_scene(const struct show *show);

/* What the fire did in the last step. It has no events while the show is paused. */
const struct fire_activity *show_activity(const struct show *show);

/* From 0 to VOLUME_MAX. Setting it ends muting, and reading it gives 0 while muted. */
void show_set_volume(struct show *show, int volume);
int show_volume(const struct show *show);

/* The share of the sound to be heard: the picture's brightness from 0 to 1, or 0 while paused. */
float show_sound_fade(const struct show *show);

/* The show owns what these return. The readout is NULL while there is none to show. */
const struct picture *show_draw(struct show *show);
const struct readout *show_readout(const struct show *show);
const struct tuning *show_tuning(const struct show *show);
