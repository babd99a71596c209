/* The blaze's sparks. They wander upwards by themselves, and ignore the flames' flow. */
#pragma once

#include "base/random.h"
#include "vga/frame.h"

enum { BLAZE_SPARKS_MAX = 48 };

struct blaze_spark {
    float x, y;   /* The position is in pixels. */
    float dx, dy; /* The velocity is in pixels a step. */
    float heat;   /* A spark starts with a heat of up to 1, and is out at 0 or less. */
};

/* To start, zero the struct and seed `random`. */
struct blaze_sparks {
    struct random random;
    struct blaze_spark all[BLAZE_SPARKS_MAX];
};

/* Throws `count` sparks from one point, or as many as there is room for. */
void blaze_sparks_throw(struct blaze_sparks *sparks, float x, float y, int count);

/* `wind` is in pixels a step. A larger fire carries sparks faster and higher. */
void blaze_sparks_step(struct blaze_sparks *sparks, float speed, float wind, float size);

/* Indices from 0 to `brightest` must run from cold to hot. */
void blaze_sparks_draw(const struct blaze_sparks *sparks, int brightest, struct frame *frame);
