#include "fire/coals/crackle.h"

#include "base/maths.h"

static const float CRACKS_PER_SECOND = 1.2f; /* At a vigour of 1. */

void crackle_start(struct crackle *crackle, uint64_t seed)
{
    struct random from_seed = {seed};

    *crackle = (struct crackle){.random = {random_next(&from_seed)}};
}

void crackle_step(struct crackle *crackle, float seconds, float vigour)
{
    crackle->count = random_unit(&crackle->random) < CRACKS_PER_SECOND * vigour * seconds;
    if (!crackle->count)
        return;

    /* Most cracks are faint, and most are near the middle. */
    float offset = random_unit(&crackle->random);
    crackle->crack.kind = FIRE_EVENT_CRACK;
    crackle->crack.position = 0.9f * (offset - random_unit(&crackle->random));
    crackle->crack.strength = lerp(0.1f, 1, squared(squared(random_unit(&crackle->random))));
}

void crackle_report(const struct crackle *crackle, struct fire_activity *activity)
{
    activity->event_count = crackle->count;
    activity->events[0] = crackle->crack;
}
