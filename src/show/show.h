/* The running show: one scene's fire, its palette, the fades and the readout, driven by actions. */
#pragma once

#include "show/action.h"
#include "show/readout.h"
#include "show/tuning.h"

struct show_setup {
    int scene;
    struct tuning tuning;
    int builtin_palette;                /* a built-in palette, unless there is an file_palette */
    const struct palette *file_palette; /* copied; may be NULL */
    uint64_t seed;
    bool unlit;
};

struct show;

/* NULL when out of memory. */
struct show *show_create(const struct show_setup *setup);
void show_destroy(struct show *show);

void show_act(struct show *show, struct action action);
void show_set_stencil(struct show *show, const struct stencil *shapes);
void show_set_quality(struct show *show, enum fire_quality quality);
void show_omit_readout(struct show *show); /* the caller shows show_readout() itself */
void show_fade_in(struct show *show);      /* from black */
void show_fade_out(struct show *show);

/* Moves on by 1 / show_steps_per_second() seconds. */
void show_step(struct show *show);
int show_steps_per_second(const struct show *show);

/* True if steps would change nothing until the next action. */
bool show_is_still(const struct show *show);

/* These stay the show's. The readout is NULL while there is nothing to say. */
const struct picture *show_draw(struct show *show);
const struct readout *show_readout(const struct show *show);
const struct tuning *show_tuning(const struct show *show);
