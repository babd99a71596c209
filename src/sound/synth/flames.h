/* The steady part of the sound: the roar, the flutter of the flames, and the hiss of the wood. */
#pragma once

#include "fire/fire.h"
#include "sound/synth/character.h"
#include "sound/synth/dsp.h"

/* Each band of noise has one lane. */
typedef float bands __attribute__((vector_size(16), aligned(4)));

/* A flame sound that is all zero is silent. */
struct flame_sound {
    float burn_rate, flare; /* Both follow the fire's values smoothly. */
    struct wander gust, flutter, sizzle[2];

    bands b0, a1, a2; /* Each lane holds a struct band_pass. */
    bands level;      /* The level scales the noise so that each band has an RMS of about 1. */
    bands state[2][2];
    int blocks_until_tuning;
};

/* Overwrites the block. */
void flame_sound_render(struct flame_sound *sound, const struct sound_character *character,
                        const struct fire_activity *activity, struct random *random,
                        struct block *block);
