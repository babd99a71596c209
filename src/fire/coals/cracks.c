#include "fire/coals/cracks.h"

#include "base/maths.h"

static const float CRACKS_PER_SECOND = 1.2f; /* At a vigour of 1. */

void cracks_start(struct cracks *cracks, uint64_t seed)
{
    struct random from_seed = {seed};

    *cracks = (struct cracks){.random = {random_next(&from_seed)}};
}

void cracks_step(struct cracks *cracks, float seconds, float vigour)
{
    cracks->count = random_unit(&cracks->random) < CRACKS_PER_SECOND * vigour * seconds;
    if (!cracks->count)
        return;

    /* Most cracks are faint, and most are near the middle. */
    float offset = random_unit(&cracks->random);
    cracks->latest.kind = FIRE_EVENT_CRACK;
    cracks->latest.position = 0.9f * (offset - random_unit(&cracks->random));
    cracks->latest.strength = lerp(0.1f, 1, squared(squared(random_unit(&cracks->random))));
}

void cracks_report(const struct cracks *cracks, struct fire_activity *activity)
{
    activity->event_count = cracks->count;
    activity->events[0] = cracks->latest;
}
