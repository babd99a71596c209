/*
 * Semi-Lagrangian advection: each sample takes the heat from the place that the flow brings it
 * from, by bilinear interpolation, and loses what the cooling takes.
 *
 * This loop is most of the blaze's cost, and it is written for a CPU with no vector unit. Both
 * sheets share a word and the same weights, so the second is free: 11 bits of heat times 5 bits of
 * weight just fill a half. The flow is interpolated across a block by additions alone, and a block
 * whose heat would come only from cold blocks is skipped.
 */
#include "fire/blaze/heat_field.h"

#include <string.h>

/* Interpolating over a block multiplies by its area, so that it is exact. */
enum { BLOCK_BITS = 5 };

static_assert(BLOCK_COLUMNS * BLOCK_ROWS == 1 << BLOCK_BITS, "BLOCK_BITS is the area's logarithm");
static_assert(HEAT_MAX * WHOLE_SAMPLE <= UINT16_MAX, "a weighted heat must fit half a word");

/* A borrow between the halves of the difference is paid back by the sum. */
static inline pair lerp_pair(pair from, pair to, unsigned weight)
{
    return (from * WHOLE_SAMPLE + (to - from) * weight) >> SUBSAMPLE_BITS & HEAT_MAX * BOTH_HALVES;
}

/* The top bit of each half survives the subtraction only if the result is not negative. */
static inline pair subtract_or_zero(pair heat, pair loss)
{
    pair difference = (heat | 0x8000 * BOTH_HALVES) - loss;

    return difference & (difference >> 15 & BOTH_HALVES) * HEAT_MAX;
}

/* A block is interpolated bilinearly by forward differences, modulo 2^32. */
struct bilinear {
    uint32_t start;  /* The present row begins with this value. */
    uint32_t across; /* Each sample adds this to the one before. */
    uint32_t down;   /* Each row adds this to `start`. */
    uint32_t twist;  /* Each row adds this to `across`. */
};

static inline struct bilinear bilinear_between(uint32_t top_left, uint32_t top_right,
                                               uint32_t bottom_left, uint32_t bottom_right)
{
    return (struct bilinear){
        .start = top_left << BLOCK_BITS,
        .across = (top_right - top_left) * BLOCK_ROWS,
        .down = (bottom_left - top_left) * BLOCK_COLUMNS,
        .twist = bottom_right - bottom_left - top_right + top_left,
    };
}

static inline void bilinear_next_row(struct bilinear *values)
{
    values->start += values->down;
    values->across += values->twist;
}

/* Positions are measured from the border's corner here, so that they are never negative. */
static inline pair sample_at(const struct heat_field *field, uint32_t x, uint32_t y)
{
    enum { FRACTION_BITS = SUBSAMPLE_BITS + BLOCK_BITS };
    const pair *above =
        &field->samples[0][0] + (y >> FRACTION_BITS) * FIELD_PITCH + (x >> FRACTION_BITS);
    unsigned right = (x >> BLOCK_BITS) % WHOLE_SAMPLE, down = (y >> BLOCK_BITS) % WHOLE_SAMPLE;

    return lerp_pair(lerp_pair(above[0], above[1], right),
                     lerp_pair(above[FIELD_PITCH], above[FIELD_PITCH + 1], right), down);
}

/*
 * The two loops over a row of a block each just fit ARM's registers. Inlined or fused, they spill
 * to the stack, and take twice the instructions.
 */
__attribute__((noinline)) static void advect_row(const struct heat_field *now,
                                                 const struct bilinear *xs,
                                                 const struct bilinear *ys, pair *restrict out)
{
    uint32_t x = xs->start, y = ys->start, dx = xs->across, dy = ys->across;

    for (int i = 0; i < BLOCK_COLUMNS; i++, x += dx, y += dy)
        out[i] = sample_at(now, x, y);
}

/* Returns 0 only if no heat is left. */
__attribute__((noinline)) static pair cool_row(pair *restrict heat, const struct bilinear *coarse,
                                               const pair *fine, unsigned fine_gain)
{
    uint32_t loss = coarse->start;
    pair left = 0;

#pragma GCC unroll 8
    for (int i = 0; i < BLOCK_COLUMNS; i++, loss += coarse->across) {
        heat[i] = subtract_or_zero(heat[i], (loss + fine[i] * fine_gain) >> BLOCK_BITS &
                                                HEAT_MAX * BOTH_HALVES);
        left |= heat[i];
    }
    return left;
}

/* Returns whether any heat is left in the block. */
static bool advect_block(const struct heat_field *now, const struct flow *flow, int block_x,
                         int block_y, struct heat_field *next)
{
    const struct flow_node *top = &flow->nodes[block_y][block_x];
    const struct flow_node *bottom = &flow->nodes[block_y + 1][block_x];
    struct bilinear xs =
        bilinear_between(top[0].from_x, top[1].from_x, bottom[0].from_x, bottom[1].from_x);
    struct bilinear ys =
        bilinear_between(top[0].from_y, top[1].from_y, bottom[0].from_y, bottom[1].from_y);
    struct bilinear losses =
        bilinear_between(top[0].cooling, top[1].cooling, bottom[0].cooling, bottom[1].cooling);
    unsigned left = block_x * BLOCK_COLUMNS, fine_gain = flow->fine_gain;
    pair any_heat = 0;

    xs.start += WHOLE_SAMPLE << BLOCK_BITS;
    ys.start += WHOLE_SAMPLE << BLOCK_BITS;
    for (int row = block_y * BLOCK_ROWS; row < (block_y + 1) * BLOCK_ROWS; row++) {
        const pair *fine = flow->fine_cooling[row] + left % COOLING_MAP_SIZE;
        pair *out = heat_row(next, row) + left;

        advect_row(now, &xs, &ys, out);
        any_heat |= cool_row(out, &losses, fine, fine_gain);
        bilinear_next_row(&xs);
        bilinear_next_row(&ys);
        bilinear_next_row(&losses);
    }
    return any_heat != 0;
}

/* A range of blocks along one axis includes both its ends. */
struct block_range {
    int first, last;
};

/* Returns the blocks that interpolation between four positions can read. */
static inline struct block_range blocks_read(int a, int b, int c, int d, int block_size,
                                             int block_count)
{
    int low = min_int(min_int(a, b), min_int(c, d));
    int high = max_int(max_int(a, b), max_int(c, d)) + WHOLE_SAMPLE;

    return (struct block_range){
        .first = max_int(low, 0) / (block_size * WHOLE_SAMPLE),
        .last = min_int(high / (block_size * WHOLE_SAMPLE), block_count - 1),
    };
}

static bool draws_on_heat(const struct heat_field *now, const struct flow *flow, int block_x,
                          int block_y)
{
    const struct flow_node *top = &flow->nodes[block_y][block_x];
    const struct flow_node *bottom = &flow->nodes[block_y + 1][block_x];
    struct block_range xs = blocks_read(top[0].from_x, top[1].from_x, bottom[0].from_x,
                                        bottom[1].from_x, BLOCK_COLUMNS, flow->blocks_across);
    struct block_range ys = blocks_read(top[0].from_y, top[1].from_y, bottom[0].from_y,
                                        bottom[1].from_y, BLOCK_ROWS, flow->blocks_down);

    for (int y = ys.first; y <= ys.last; y++) {
        for (int x = xs.first; x <= xs.last; x++) {
            if (now->is_warm[y][x])
                return true;
        }
    }
    return false;
}

static void clear_block(struct heat_field *field, int block_x, int block_y)
{
    for (int row = block_y * BLOCK_ROWS; row < (block_y + 1) * BLOCK_ROWS; row++)
        memset(&heat_row(field, row)[block_x * BLOCK_COLUMNS], 0, sizeof(pair[BLOCK_COLUMNS]));
    field->is_warm[block_y][block_x] = false;
}

void heat_field_advect(const struct heat_field *now, const struct flow *flow,
                       struct heat_field *next)
{
    for (int y = 0; y < flow->blocks_down - FED_BLOCKS; y++) {
        for (int x = 0; x < flow->blocks_across; x++) {
            if (now->is_warm[y][x] || draws_on_heat(now, flow, x, y))
                next->is_warm[y][x] = advect_block(now, flow, x, y, next);
            else if (next->is_warm[y][x])
                clear_block(next, x, y);
        }
    }
}

void heat_field_feed(struct heat_field *field, const pair *heat, int width, int height)
{
    int rows = height / ROW_PIXELS;

    for (int row = rows - FED_BLOCKS * BLOCK_ROWS; row < rows; row++) {
        memcpy(heat_row(field, row), heat, (size_t)width * sizeof *heat);
        memset(field->is_warm[row / BLOCK_ROWS], true, sizeof field->is_warm[0]);
    }
}
