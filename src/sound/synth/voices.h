/* Short sounds, from a tick to a thud: each is a burst of noise through a resonance. */
#pragma once

#include "sound/synth/dsp.h"

enum { VOICES_MAX = 12 };

/* The noise starts at full level, falls quickly to its tail, and then dies away. */
struct strike {
    float level;                        /* The level is the RMS amplitude at the start. */
    float position;                     /* Positions run from -1, left, to 1, right. */
    float hertz, q;                     /* The resonance has this frequency and quality factor. */
    float attack_seconds, tail_seconds; /* The two decays have these time constants. */
    float tail_share;                   /* The tail starts at this share of the level. */
    float delay_seconds;
};

struct voice {
    int delay_samples;
    struct band_pass filter;
    float state[2];
    float attack, tail;             /* The envelope is the sum of these two parts. */
    float attack_decay, tail_decay; /* Each sample multiplies the parts by these. */
    float left_gain, right_gain;
};

/* A set of voices that is all zero is silent. */
struct voices {
    struct voice all[VOICES_MAX];
    int count;
};

/* If all voices are in use, the strike replaces the quietest, or is dropped if it is quieter. */
void voices_strike(struct voices *voices, const struct strike *strike);

/* Adds their sound to what the block holds. */
void voices_render(struct voices *voices, struct random *random, struct block *block);
