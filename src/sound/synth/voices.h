/* Short sounds, from a tick to a thud: each is a burst of noise through a resonance. */
#pragma once

#include "sound/synth/dsp.h"

enum { VOICES_MAX = 12 };

/* The noise starts at full level, falls quickly to its tail, and then dies away. */
struct strike {
    float level;                        /* The RMS amplitude at the start. */
    float position;                     /* It runs from -1, left, to 1, right. */
    float hertz, q;                     /* The resonance's frequency and quality factor. */
    float attack_seconds, tail_seconds; /* The time constants of the two decays. */
    float tail_share;                   /* The tail's level, against `level`. */
    float delay_seconds;
};

struct voice {
    int delay; /* The voice starts after this many samples. */
    struct band_pass filter;
    float state[2];
    float attack, tail;             /* The two parts of the envelope. */
    float attack_decay, tail_decay; /* Each sample multiplies the parts by these. */
    float left, right;              /* The gain in each channel. */
};

/* All zero is silence. */
struct voices {
    struct voice all[VOICES_MAX];
    int count;
};

/* If all voices are in use, this replaces the quietest, or is dropped if it is quieter still. */
void voices_strike(struct voices *voices, const struct strike *strike);

/* Adds to the block. */
void voices_render(struct voices *voices, struct random *random, struct block *block);
