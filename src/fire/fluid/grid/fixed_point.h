/*
 * 16-bit fixed-point arithmetic on as many pixels as one register holds. Every instruction set
 * gives the same bits as the plain C for two lanes, which says what each operation means.
 */
#pragma once

#include <string.h>

#include "fire/fluid/grid/grid.h"

#if defined(__AVX2__)
#include <immintrin.h>
enum { LANES = 16 };
#elif defined(__SSE2__)
#include <emmintrin.h>
enum { LANES = 8 };
#elif defined(__ARM_NEON)
#include <arm_neon.h>
enum { LANES = 8 };
#else
enum { LANES = 2 };
#endif

/* A comparison of lanes gives -1 where it holds and 0 elsewhere. */
typedef int16_t lanes __attribute__((vector_size(2 * LANES)));
typedef int16_t unaligned_lanes __attribute__((vector_size(2 * LANES), aligned(2)));

INLINE lanes splat(int16_t value)
{
    return (lanes){0} + value;
}

INLINE lanes load(const int16_t *from)
{
    return *(const unaligned_lanes *)from;
}

INLINE void store(int16_t *to, lanes value)
{
    *(unaligned_lanes *)to = value;
}

/* The lanes must hold 0 to 255. */
INLINE void store_bytes(uint8_t *to, lanes value)
{
    typedef uint8_t bytes __attribute__((vector_size(LANES)));
    bytes narrow = __builtin_convertvector(value, bytes);

    memcpy(to, &narrow, sizeof narrow);
}

INLINE lanes select_lanes(lanes condition, lanes yes, lanes no)
{
    return (yes & condition) | (no & ~condition);
}

/* NOLINTBEGIN(portability-simd-intrinsics) */
#if defined(__AVX2__)

#define vmin(a, b) ((lanes)_mm256_min_epi16((__m256i)(a), (__m256i)(b)))
#define vmax(a, b) ((lanes)_mm256_max_epi16((__m256i)(a), (__m256i)(b)))
#define add_sat(a, b) ((lanes)_mm256_adds_epi16((__m256i)(a), (__m256i)(b)))
#define sub_or_zero(a, b) ((lanes)_mm256_subs_epu16((__m256i)(a), (__m256i)(b)))
#define mul_q15(a, b) ((lanes)_mm256_mulhrs_epi16((__m256i)(a), (__m256i)(b)))

#elif defined(__SSE2__)

#define vmin(a, b) ((lanes)_mm_min_epi16((__m128i)(a), (__m128i)(b)))
#define vmax(a, b) ((lanes)_mm_max_epi16((__m128i)(a), (__m128i)(b)))
#define add_sat(a, b) ((lanes)_mm_adds_epi16((__m128i)(a), (__m128i)(b)))
#define sub_or_zero(a, b) ((lanes)_mm_subs_epu16((__m128i)(a), (__m128i)(b)))

INLINE lanes mul_q15(lanes value, lanes to_q15)
{
    __m128i high = _mm_mulhi_epi16((__m128i)value, (__m128i)to_q15);
    __m128i low = _mm_mullo_epi16((__m128i)value, (__m128i)to_q15);
    __m128i rounding = _mm_avg_epu16(_mm_srli_epi16(low, 14), _mm_setzero_si128());

    return (lanes)_mm_add_epi16(_mm_add_epi16(high, high), rounding);
}

#elif defined(__ARM_NEON)

#define vmin(a, b) ((lanes)vminq_s16((int16x8_t)(a), (int16x8_t)(b)))
#define vmax(a, b) ((lanes)vmaxq_s16((int16x8_t)(a), (int16x8_t)(b)))
#define add_sat(a, b) ((lanes)vqaddq_s16((int16x8_t)(a), (int16x8_t)(b)))
#define sub_or_zero(a, b) ((lanes)vqsubq_u16((uint16x8_t)(a), (uint16x8_t)(b)))
#define mul_q15(a, b) ((lanes)vqrdmulhq_s16((int16x8_t)(a), (int16x8_t)(b)))

#else

INLINE lanes vmin(lanes a, lanes b)
{
    return (lanes){min_int(a[0], b[0]), min_int(a[1], b[1])};
}

INLINE lanes vmax(lanes a, lanes b)
{
    return (lanes){max_int(a[0], b[0]), max_int(a[1], b[1])};
}

/* a + b, saturating. */
INLINE lanes add_sat(lanes a, lanes b)
{
    return (lanes){clamp_int(a[0] + b[0], INT16_MIN, INT16_MAX),
                   clamp_int(a[1] + b[1], INT16_MIN, INT16_MAX)};
}

/* a - b, but not below 0. Neither may be negative. */
INLINE lanes sub_or_zero(lanes a, lanes b)
{
    return (lanes){max_int(a[0] - b[0], 0), max_int(a[1] - b[1], 0)};
}

/* value * fraction / WHOLE, rounded. */
INLINE lanes mul_q15(lanes value, lanes to_q15)
{
    return (lanes){(value[0] * to_q15[0] + Q15_ONE / 2) >> 15,
                   (value[1] * to_q15[1] + Q15_ONE / 2) >> 15};
}

#endif

INLINE int lowest_lane(lanes value)
{
#if defined(__AVX2__)
    __m256i biased = (__m256i)(value ^ INT16_MIN); /* the instruction takes unsigned numbers */
    __m128i half =
        _mm_min_epu16(_mm256_castsi256_si128(biased), _mm256_extracti128_si256(biased, 1));

    return _mm_extract_epi16(_mm_minpos_epu16(half), 0) + INT16_MIN;
#elif defined(__aarch64__)
    return vminvq_s16((int16x8_t)value);
#else
    int lowest = value[0];

    for (int lane = 1; lane < LANES; lane++)
        lowest = min_int(lowest, value[lane]);
    return lowest;
#endif
}
/* NOLINTEND(portability-simd-intrinsics) */

INLINE bool any(lanes value)
{
    return lowest_lane(value != 0) < 0;
}

/* An amount as a fraction: amounts from 1 up become (almost) the whole. */
INLINE lanes q13_to_q15(lanes to_q13)
{
#ifdef __ARM_NEON
    return (lanes)vqshlq_n_s16((int16x8_t)to_q13, 2);
#else
    lanes twice = add_sat(to_q13, to_q13);

    return add_sat(twice, twice);
#endif
}

/* a * b / ONE, saturating. */
INLINE lanes mul_q13(lanes a, lanes b)
{
    return q13_to_q15(mul_q15(a, b));
}

INLINE lanes square(lanes to_q15)
{
    return mul_q15(to_q15, to_q15);
}

/* The value on row `row` of a band, between those at the band's upper and lower edge. */
INLINE lanes lerp_down_band(lanes upper, lanes lower, int row)
{
    return upper + mul_q15(lower - upper, splat((2 * row + 1) * Q15_ONE / (2 * CELL)));
}
