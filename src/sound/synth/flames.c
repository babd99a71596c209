/*
 * Four bands of filtered noise are computed side by side in one vector. Their levels are applied
 * before the filters, so a level may jump from block to block without a click.
 */
#include "sound/synth/flames.h"

enum { ROAR, FLUTTER, HISS_LEFT, HISS_RIGHT, BAND_COUNT };

enum { BLOCKS_PER_TUNING = 16 };

typedef uint32_t band_bits __attribute__((vector_size(16)));
typedef int32_t band_integers __attribute__((vector_size(16)));

/* Levels are RMS amplitudes, for the hearth with its burn rate and its flare at 1. */
static const float ROAR_LEVEL = 0.017f, FLUTTER_LEVEL = 0.005f, HISS_LEVEL = 0.0105f;
static const float WHOOSH_LEVEL = 0.075f;

/* Larger flames flutter at a higher pitch, and a flare sweeps that band up and down: the whoosh. */
static void tune(struct flame_sound *sound)
{
    const struct band_pass filters[BAND_COUNT] = {
        [ROAR] = band_pass_at(88, 0.8f),
        [FLUTTER] = band_pass_at(220 + 90 * sound->burn_rate + 520 * sound->flare, 0.45f),
        [HISS_LEFT] = band_pass_at(8800, 0.3f),
        [HISS_RIGHT] = band_pass_at(9400, 0.3f),
    };

    for (int band = 0; band < BAND_COUNT; band++) {
        sound->b0[band] = filters[band].b0;
        sound->a1[band] = filters[band].a1;
        sound->a2[band] = filters[band].a2;
        /* The second pass through the filter takes away about half of the power that is left. */
        sound->level[band] = NOISE_TO_UNIT_RMS * sqrtf(2 / filters[band].b0);
    }
}

/*
 * The hiss of wood is a swarm of bursting bubbles, too many to tell apart. Smooth noise would sound
 * like a radio, so its level jumps with every block, and now and then far.
 */
static float hiss_level(struct wander *sizzle, struct random *random)
{
    float grain = 0.45f / sqrtf(random_unit(random) + 0.04f);

    return grain * (0.7f + 1.1f * squared(wander_advance(sizzle, random, 9)));
}

static bands choose_levels(struct flame_sound *sound, const struct sound_character *character,
                           struct random *random)
{
    float burn = sound->burn_rate, whoosh = WHOOSH_LEVEL * character->whoosh * sound->flare;
    float gust = 0.7f + 0.6f * wander_advance(&sound->gust, random, 3);
    float flutter = 0.35f + 2 * squared(wander_advance(&sound->flutter, random, 18));
    float hiss = HISS_LEVEL * character->hiss * min_float(burn, 0.5f + 0.5f * burn) + whoosh / 10;
    bands levels = {0};

    levels[ROAR] = ROAR_LEVEL * character->roar * burn * gust + whoosh * 0.7f;
    levels[FLUTTER] = FLUTTER_LEVEL * character->flutter * burn * flutter + whoosh;
    levels[HISS_LEFT] = hiss * hiss_level(&sound->sizzle[0], random);
    levels[HISS_RIGHT] = hiss * hiss_level(&sound->sizzle[1], random);
    return levels * sound->level;
}

/* Runs the filters for one sample, in transposed direct form II. */
static inline bands filter(const struct flame_sound *sound, bands state[2], bands in)
{
    bands scaled = sound->b0 * in, out = scaled + state[0];

    state[0] = state[1] - sound->a1 * out;
    state[1] = -scaled - sound->a2 * out;
    return out;
}

/* Keeps the state of a band that has fallen silent from decaying into slow denormals. */
static void flush_denormals(struct flame_sound *sound)
{
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < 2; i++)
            sound->state[pass][i] = (sound->state[pass][i] + 0x1p-10f) - 0x1p-10f;
    }
}

void flame_sound_render(struct flame_sound *restrict sound, const struct sound_character *character,
                        const struct fire_activity *activity, struct random *random,
                        struct block *restrict block)
{
    sound->burn_rate = approach(sound->burn_rate, activity->burn_rate, 0.03f);
    sound->flare = approach(sound->flare, activity->flare, 0.08f);
    if (sound->blocks_until_tuning-- == 0) {
        sound->blocks_until_tuning = BLOCKS_PER_TUNING - 1;
        tune(sound);
    }

    bands levels = choose_levels(sound, character, random);
    uint64_t first = random_next(random), second = random_next(random);
    band_bits noise = {(uint32_t)first, (uint32_t)(first >> 32), (uint32_t)second,
                       (uint32_t)(second >> 32)};

    for (int i = 0; i < BLOCK_SIZE; i++) {
        noise = NOISE_NEXT(noise);
        bands white = __builtin_convertvector((band_integers)noise, bands) * levels;
        bands out = filter(sound, sound->state[1], filter(sound, sound->state[0], white));
        float centre = out[ROAR] + out[FLUTTER];

        block->left[i] = centre + out[HISS_LEFT];
        block->right[i] = centre + out[HISS_RIGHT];
    }
    flush_denormals(sound);
}
