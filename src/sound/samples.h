/* The one format of all sound here: 48 kHz, 16 bits, stereo. */
#pragma once

#include "base/base.h"

enum { SAMPLE_RATE = 48000 };

/* A sample is one instant in both channels. ALSA calls it a frame, which here means pixels. */
struct sample {
    int16_t left, right;
};

static inline int samples_in(nanoseconds span)
{
    return (int)(span * SAMPLE_RATE / SECOND);
}

static inline nanoseconds span_of_samples(int count)
{
    return count * SECOND / SAMPLE_RATE;
}
