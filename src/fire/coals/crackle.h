/* The cracks of a cellular fire, which has no wood to make them: they come at random. */
#pragma once

#include "base/random.h"
#include "fire/fire.h"

struct crackle {
    struct random random; /* Its own, so that the flames do not depend on the cracks. */
    int count;            /* Of the cracks in the last step: 0 or 1. */
    struct fire_event crack;
};

void crackle_start(struct crackle *crackle, uint64_t seed);

/* `vigour` is 0 for a cold fire and 1 for the usual one. */
void crackle_step(struct crackle *crackle, float seconds, float vigour);

/* Fills in the events of the last step. */
void crackle_report(const struct crackle *crackle, struct fire_activity *activity);
