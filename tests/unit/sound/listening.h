/* Measurements of a run of samples. Levels are in dB of full scale. */
#pragma once

#include <math.h>
#include <stdlib.h>

#include "sound/samples.h"

static inline double decibels(double power_ratio)
{
    return 10 * log10(power_ratio + 1e-30);
}

/* Returns the mean of both channels, from -1 to 1. */
static inline double mono(struct sample sample)
{
    return (sample.left + sample.right) / 65536.0;
}

static inline double rms_level(const struct sample *samples, int count)
{
    double sum = 0;

    for (int i = 0; i < count; i++)
        sum += mono(samples[i]) * mono(samples[i]);
    return decibels(sum / count);
}

static inline int magnitude(struct sample sample)
{
    return max_int(abs(sample.left), abs(sample.right));
}

/* Returns the index of the largest sample. */
static inline int find_peak(const struct sample *samples, int count)
{
    int peak = 0;

    for (int i = 1; i < count; i++)
        peak = magnitude(samples[i]) > magnitude(samples[peak]) ? i : peak;
    return peak;
}

static inline int peak_magnitude(const struct sample *samples, int count)
{
    return magnitude(samples[find_peak(samples, count)]);
}

/* The filter is a second-order Butterworth low-pass or high-pass. */
struct test_filter {
    double b0, b1, a1, a2, state[2];
};

static inline struct test_filter test_filter_at(double hertz, bool is_high_pass)
{
    double k = tan(M_PI * hertz / SAMPLE_RATE), scale = 1 / (1 + M_SQRT2 * k + k * k);
    double b0 = is_high_pass ? scale : k * k * scale;

    return (struct test_filter){b0, is_high_pass ? -2 * b0 : 2 * b0, 2 * (k * k - 1) * scale,
                                .a2 = (1 - M_SQRT2 * k + k * k) * scale};
}

static inline double test_filter_run(struct test_filter *filter, double in)
{
    double out = filter->b0 * in + filter->state[0];

    filter->state[0] = filter->b1 * in - filter->a1 * out + filter->state[1];
    filter->state[1] = filter->b0 * in - filter->a2 * out;
    return out;
}

static inline double band_level(const struct sample *samples, int count, double low, double high)
{
    struct test_filter above = test_filter_at(low, true), below = test_filter_at(high, false);
    double sum = 0;

    for (int i = 0; i < count; i++) {
        double value = test_filter_run(&below, test_filter_run(&above, mono(samples[i])));
        sum += value * value;
    }
    return decibels(sum / count);
}

static inline int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A snap is a millisecond 10 dB over the median above 1.5 kHz, at least 10 ms after the last. */
static inline double snaps_per_second(const struct sample *samples, int count)
{
    enum { PER_MS = SAMPLE_RATE / 1000 };
    struct test_filter above = test_filter_at(1500, true);
    int length = count / PER_MS, snaps = 0;
    double *powers = calloc(2 * (size_t)length, sizeof *powers), *sorted = powers + length;

    for (int i = 0; i < length * PER_MS; i++) {
        double value = test_filter_run(&above, mono(samples[i]));
        sorted[i / PER_MS] = powers[i / PER_MS] += value * value;
    }
    qsort(sorted, (size_t)length, sizeof *sorted, compare_doubles);
    for (int ms = 0; ms < length; ms++) {
        if (powers[ms] > 10 * sorted[length / 2] + 1e-8) {
            snaps++;
            ms += 9;
        }
    }
    free(powers);
    return snaps * 1000.0 / length;
}
