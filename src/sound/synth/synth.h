/*
 * Turns what the fire does into sound. It does no I/O and reads no clock: the same seed and the
 * same calls give the same samples.
 *
 * Hearing and rendering are not tied together. The sound carries on from the last activity for as
 * long as samples are asked for, so a sound card can take them at its own pace.
 */
#pragma once

#include "sound/synth/crackle.h"
#include "sound/synth/flames.h"
#include "sound/volume.h"

struct synth {
    struct random random;
    const struct sound_character *character;
    struct fire_activity activity; /* The sound carries on from the fire's last report. */
    struct flame_sound flames;
    struct crackle crackle;
    float gain, target_gain;

    struct sample ready[BLOCK_SIZE];
    int ready_count; /* This many samples at the end of `ready` have not been taken yet. */
};

/* Starts with a cold fire, at volume 0. */
void synth_init(struct synth *synth, uint64_t seed);

/* Takes the fire's report after each step. Its events sound within the next 10 ms of samples. */
void synth_hear(struct synth *synth, const struct sound_character *character,
                const struct fire_activity *activity);

/* `fade` is the picture's brightness, 0 to 1. The sound glides to the new level. */
void synth_set_volume(struct synth *synth, int volume, float fade);

/* Returns false if the volume is 0 or the fire is cold. Any sound that is left soon dies away. */
bool synth_is_audible(const struct synth *synth);

/* Forgets the events so far and fades in from silence, as is needed after a gap in the sound. */
void synth_restart(struct synth *synth);

/* The samples are the same however they are split among calls. */
void synth_render(struct synth *synth, struct sample *samples, int count);

/* Fades the last samples before a stop linearly to silence. */
void samples_fade_out(struct sample *samples, int count);
