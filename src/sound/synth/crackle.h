/* Decides when the wood snaps, ticks, pops and thuds, and how each of these sounds. */
#pragma once

#include "fire/fire.h"
#include "sound/synth/character.h"
#include "sound/synth/voices.h"

/* A crackle that is all zero is silent. */
struct crackle {
    struct voices voices;
    struct wander liveliness;

    /* A burst is a run of snaps from one spot in the wood. */
    float burst_rate; /* The rate is in snaps a second, and dies away. */
    float burst_position;
    float burst_hertz;
};

/* Starts the sound of something that the picture shows. */
void crackle_add_event(struct crackle *crackle, const struct fire_event *event,
                       struct random *random);

/* Adds its sound to what the block holds. */
void crackle_render(struct crackle *crackle, const struct sound_character *character,
                    const struct fire_activity *activity, struct random *random,
                    struct block *block);
