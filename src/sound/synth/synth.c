#include "sound/synth/synth.h"

#include <string.h>

static const float GLIDE_SECONDS = 0.008f;

/* Samples stop at -1 dB, because a sound card's interpolation overshoots on a sharp click. */
static const float CEILING = 0.89f * INT16_MAX;

/* A fire sounds no larger than this, however its parameters are set. */
static const float BURN_RATE_MAX = 3;

/* A fire that dies away may take long to reach 0. Below this it is cold, and frees the card. */
static const float COLD_LIMIT = 0.005f;

void synth_init(struct synth *synth, uint64_t seed)
{
    /* The fire draws from the same seed, so the sound takes another sequence. */
    *synth = (struct synth){.random = {~seed}, .character = sound_character_of("hearth")};
}

static float zero_if_cold(float value)
{
    return value >= COLD_LIMIT ? value : 0;
}

void synth_hear(struct synth *synth, const struct sound_character *character,
                const struct fire_activity *activity)
{
    synth->character = character;
    synth->activity = *activity;
    synth->activity.burn_rate = min_float(zero_if_cold(activity->burn_rate), BURN_RATE_MAX);
    synth->activity.embers = zero_if_cold(activity->embers);
    synth->activity.flare = zero_if_cold(activity->flare);
    for (int i = 0; i < activity->event_count; i++)
        crackle_add_event(&synth->crackle, &activity->events[i], &synth->random);
}

void synth_set_volume(struct synth *synth, int volume, float fade)
{
    float decibels = VOLUME_STEP_DECIBELS * (float)(volume - VOLUME_MAX);

    /* The light of a monitor also goes with about the square of the DAC's level. */
    synth->target_gain = volume ? powf(10, decibels / 20) * squared(fade) : 0;
}

bool synth_is_audible(const struct synth *synth)
{
    const struct fire_activity *fire = &synth->activity;

    return synth->target_gain > 0 &&
           (fire->burn_rate > 0 || fire->embers > 0 || fire->flare > 0 || fire->event_count);
}

void synth_restart(struct synth *synth)
{
    synth->crackle = (struct crackle){0};
    synth->gain = 0;
    synth->ready_count = 0;
}

/* The limiter is a cubic that has a slope of 1 at 0, and levels off at 1 for an input of 1.5. */
static inline float soft_limit(float value)
{
    /* The clamp to ±1.5 has no branch, so that the caller's loop is vectorised. */
    value = (fabsf(value + 1.5f) - fabsf(value - 1.5f)) / 2;
    return value - 4.0f / 27 * value * value * value;
}

static void render_block(struct synth *synth)
{
    struct block block;
    float gain = CEILING * synth->gain;

    flame_sound_render(&synth->flames, synth->character, &synth->activity, &synth->random, &block);
    crackle_render(&synth->crackle, synth->character, &synth->activity, &synth->random, &block);
    synth->gain = approach(synth->gain, synth->target_gain, GLIDE_SECONDS);

    float slope = (CEILING * synth->gain - gain) / BLOCK_SIZE;
    for (int i = 0; i < BLOCK_SIZE; i++) {
        float scale = gain + slope * (float)i;

        synth->ready[i].left = (int16_t)(soft_limit(block.left[i]) * scale);
        synth->ready[i].right = (int16_t)(soft_limit(block.right[i]) * scale);
    }
    synth->ready_count = BLOCK_SIZE;
}

void synth_render(struct synth *synth, struct sample *samples, int count)
{
    while (count > 0) {
        if (!synth->ready_count)
            render_block(synth);

        int taken = min_int(count, synth->ready_count);
        memcpy(samples, &synth->ready[BLOCK_SIZE - synth->ready_count],
               (size_t)taken * sizeof *samples);
        synth->ready_count -= taken;
        samples += taken;
        count -= taken;
    }
}

void samples_fade_out(struct sample *samples, int count)
{
    for (int i = 0; i < count; i++) {
        samples[i].left = (int16_t)(samples[i].left * (count - 1 - i) / count);
        samples[i].right = (int16_t)(samples[i].right * (count - 1 - i) / count);
    }
}
