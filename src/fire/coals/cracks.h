/* The cracks of a cellular fire, which has no wood to make them: they come at random. */
#pragma once

#include "base/random.h"
#include "fire/fire.h"

struct cracks {
    struct random random; /* Its own, so that the flames do not depend on the cracks. */
    int count;            /* Of the cracks in the last step: 0 or 1. */
    struct fire_event latest;
};

void cracks_start(struct cracks *cracks, uint64_t seed);

/* `vigour` is 0 for a cold fire and 1 for the usual one. */
void cracks_step(struct cracks *cracks, float seconds, float vigour);

/* Fills in the events of the last step. */
void cracks_report(const struct cracks *cracks, struct fire_activity *activity);
