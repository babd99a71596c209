/*
 * In a recorded fire, a snap is a broadband click of well under a millisecond, then an echo from
 * the back of the fireplace, then a faint tail of a few milliseconds. Their sizes follow a power
 * law, and they come in clusters. The fine crackle made here stays weaker than a strong pop, so
 * that whatever makes a listener look up has sparks to go with it.
 */
#include "sound/synth/crackle.h"

/* Rates are in events a second, for the hearth with its burn rate and its embers at 1. */
static const float LONE_SNAP_RATE = 10, BURST_RATE = 1.1f;
static const float TICK_RATE = 3.5f;

static const float BURST_SECONDS = 0.13f; /* A burst dies away with this time constant. */
static const float SMALLEST_SNAP = 0.034f, SMALLEST_TICK = 0.07f;

/* Sizes follow a Pareto distribution: a quarter of them exceed 2, and none exceeds `largest`. */
static float random_size(struct random *random, float largest)
{
    return 1 / sqrtf(random_in(random, 1 / squared(largest), 1));
}

/* A snap's pitch lies between 2.2 and 11 kHz. */
static float random_snap_hertz(struct random *random)
{
    return 2200 * exp2f(2.3f * sqrtf(random_unit(random)));
}

static void strike_with_echo(struct crackle *crackle, struct strike strike, struct random *random)
{
    voices_strike(&crackle->voices, &strike);
    strike.level *= random_in(random, 0.3f, 0.6f);
    strike.position *= 0.5f;
    strike.tail_share = 0;
    strike.delay_seconds += random_in(random, 0.0006f, 0.0016f);
    voices_strike(&crackle->voices, &strike);
}

static void snap(struct crackle *crackle, float level, float position, float hertz,
                 struct random *random)
{
    struct strike strike = {.position = position, .hertz = hertz, .attack_seconds = 0.0003f};

    strike.level = level * SMALLEST_SNAP * random_size(random, 9);
    strike.q = random_in(random, 0.5f, 1.8f);
    strike.tail_seconds = random_in(random, 0.002f, 0.005f);
    strike.tail_share = 0.2f;
    strike.delay_seconds = random_in(random, 0, BLOCK_SECONDS);
    strike_with_echo(crackle, strike, random);
}

/* Charcoal is brittle, and rings like glass. */
static void tick(struct crackle *crackle, float level, struct random *random)
{
    struct strike strike = {.attack_seconds = 0.0002f, .tail_seconds = 0.004f, .tail_share = 0.06f};

    strike.level = level * SMALLEST_TICK * random_size(random, 5);
    strike.position = random_in(random, -0.5f, 0.5f);
    strike.hertz = random_in(random, 3000, 8000);
    strike.q = random_in(random, 5, 14);
    voices_strike(&crackle->voices, &strike);
}

static void start_burst(struct crackle *crackle, float rate, float position, struct random *random)
{
    crackle->burst_rate = max_float(crackle->burst_rate, rate);
    crackle->burst_position = position;
    crackle->burst_hertz = random_snap_hertz(random);
}

/* Under a sharp crack lies the knock of the log, which is deeper for a stronger one. */
static void pop(struct crackle *crackle, const struct fire_event *event, float delay_seconds,
                struct random *random)
{
    struct strike crack = {
        .level = lerp(0.17f, 0.85f, event->strength),
        .position = event->position,
        .hertz = random_in(random, 3500, 7500),
        .q = 0.45f,
        .attack_seconds = 0.0004f,
        .tail_seconds = lerp(0.003f, 0.006f, event->strength),
        .tail_share = 0.18f,
        .delay_seconds = delay_seconds,
    };
    struct strike knock = crack;

    knock.level *= lerp(0.2f, 0.45f, event->strength);
    knock.hertz = lerp(2000, 950, event->strength) * random_in(random, 0.75f, 1.3f);
    knock.q = random_in(random, 2, 4);
    knock.attack_seconds = 0.001f;
    knock.tail_seconds = 0.022f; /* The tail stands for the room's echo. */
    knock.tail_share = 0.07f;
    strike_with_echo(crackle, crack, random);
    voices_strike(&crackle->voices, &knock);
    start_burst(crackle, lerp(15, 110, event->strength), event->position, random);
}

/* The log lands, bounces once, and crushes the coals. */
static void thud(struct crackle *crackle, const struct fire_event *event, float delay_seconds,
                 struct random *random)
{
    struct strike weight = {
        .level = lerp(0.12f, 0.3f, event->strength),
        .position = event->position,
        .hertz = random_in(random, 95, 135),
        .q = 2.5f,
        .attack_seconds = 0.025f,
        .tail_seconds = 0.07f,
        .tail_share = 0.2f,
        .delay_seconds = delay_seconds,
    };
    struct strike knock = weight; /* Small speakers play only the knock. */

    knock.hertz = random_in(random, 300, 430);
    knock.attack_seconds = 0.006f;
    knock.tail_seconds = 0.03f;
    voices_strike(&crackle->voices, &weight);
    voices_strike(&crackle->voices, &knock);
    knock.level *= 0.4f;
    knock.hertz *= 1.25f;
    knock.delay_seconds += random_in(random, 0.07f, 0.14f);
    voices_strike(&crackle->voices, &knock);
    start_burst(crackle, lerp(90, 220, event->strength), event->position, random);
}

void crackle_add_event(struct crackle *crackle, const struct fire_event *event,
                       struct random *random)
{
    /* The events of one frame arrive together, and should not merge into one. */
    float delay_seconds = random_in(random, 0, 0.008f);

    if (event->kind == FIRE_EVENT_CRACK)
        pop(crackle, event, delay_seconds, random);
    else
        thud(crackle, event, delay_seconds, random);
}

void crackle_render(struct crackle *crackle, const struct sound_character *character,
                    const struct fire_activity *activity, struct random *random,
                    struct block *block)
{
    float liveliness = 0.3f + 2.2f * squared(wander_advance(&crackle->liveliness, random, 0.6f));
    float vigour = character->snap_rate * (activity->burn_rate * liveliness + 2 * activity->flare);

    if (happens(random, BURST_RATE * vigour)) {
        float rate = 45 * random_size(random, 6);
        start_burst(crackle, rate, random_in(random, -0.6f, 0.6f), random);
    }
    if (happens(random, crackle->burst_rate))
        snap(crackle, character->snap_level, crackle->burst_position,
             crackle->burst_hertz * random_in(random, 0.75f, 1.3f), random);
    crackle->burst_rate = approach(crackle->burst_rate, 0, BURST_SECONDS);

    if (happens(random, LONE_SNAP_RATE * vigour)) {
        float position = random_in(random, -0.6f, 0.6f);
        snap(crackle, character->snap_level, position, random_snap_hertz(random), random);
    }
    if (happens(random, TICK_RATE * character->snap_rate * activity->embers))
        tick(crackle, character->snap_level, random);
    voices_render(&crackle->voices, random, block);
}
