#include "sound/synth/voices.h"

/* A voice ends below this amplitude, -74 dB. */
static const float INAUDIBLE = 2e-4f;

/* No sound is in one speaker alone, which would be tiring in headphones. */
static const float STEREO_WIDTH = 0.85f;

static float loudness(const struct voice *voice)
{
    return voice->attack + voice->tail + fabsf(voice->state[0]) + fabsf(voice->state[1]);
}

static float decay_per_sample(float seconds)
{
    return expf(-1 / (seconds * SAMPLE_RATE));
}

static struct voice *find_quietest(struct voices *voices)
{
    struct voice *quietest = voices->all;

    for (int i = 1; i < voices->count; i++) {
        if (loudness(&voices->all[i]) < loudness(quietest))
            quietest = &voices->all[i];
    }
    return quietest;
}

void voices_strike(struct voices *voices, const struct strike *strike)
{
    float pan = STEREO_WIDTH * clamp_float(strike->position, -1, 1);
    struct voice voice = {
        .delay_samples = (int)(strike->delay_seconds * SAMPLE_RATE),
        .filter = band_pass_at(strike->hertz, strike->q),
        .attack = strike->level * (1 - strike->tail_share),
        .tail = strike->level * strike->tail_share,
        .attack_decay = decay_per_sample(strike->attack_seconds),
        .tail_decay = decay_per_sample(strike->tail_seconds),
        .left_gain = sqrtf(1 - pan), /* The power is the same in any position. */
        .right_gain = sqrtf(1 + pan),
    };

    if (voices->count < VOICES_MAX)
        voices->all[voices->count++] = voice;
    else if (loudness(find_quietest(voices)) < strike->level)
        *find_quietest(voices) = voice;
}

static void render_voice(struct voice *restrict voice, uint32_t noise, struct block *restrict block)
{
    /* The gain is the filter's b0, times 1 / sqrt(b0) to make up for the power that it loses. */
    float gain = sqrtf(voice->filter.b0);
    int start = min_int(voice->delay_samples, BLOCK_SIZE);

    voice->delay_samples -= start;
    for (int i = start; i < BLOCK_SIZE; i++) {
        /* Only the sign is random, so that a burst of a few samples has the strength asked for. */
        noise = NOISE_NEXT(noise);
        float in = ((int32_t)noise < 0 ? -gain : gain) * (voice->attack + voice->tail);
        float out = in + voice->state[0];

        voice->state[0] = voice->state[1] - voice->filter.a1 * out;
        voice->state[1] = -in - voice->filter.a2 * out;
        voice->attack *= voice->attack_decay;
        voice->tail *= voice->tail_decay;
        block->left[i] += out * voice->left_gain;
        block->right[i] += out * voice->right_gain;
    }
    voice->attack = flush_denormal(voice->attack);
}

void voices_render(struct voices *voices, struct random *random, struct block *block)
{
    for (int i = voices->count - 1; i >= 0; i--) {
        render_voice(&voices->all[i], (uint32_t)random_next(random), block);
        if (loudness(&voices->all[i]) < INAUDIBLE)
            voices->all[i] = voices->all[--voices->count];
    }
}
