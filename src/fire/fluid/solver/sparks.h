/* Specks of glowing char that the fire throws up and the air carries off. */
#pragma once

#include "base/random.h"
#include "fire/fluid/solver/air.h"

/* Only some sparks may fly steadily, so that there is always room for a burst. */
enum { STEADY_SPARKS_MAX = 200, SPARKS_MAX = STEADY_SPARKS_MAX + 56 };

struct spark {
    float x, y;
    float u, v;    /* The velocity is in pixels a tick. */
    float heat;    /* The heat is at most 1, and is 0 while the spark is not flying. */
    float cooling; /* The spark loses this much heat in a tick. */
    float turns;   /* The spark twinkles and swerves as it tumbles. */
    float spin;    /* The spark makes this many turns in a tick. */
};

struct sparks {
    struct spark all[SPARKS_MAX];
};

/* Throws new sparks out of the cells that burn fast, until `count` fly. */
void sparks_throw(const struct grid *grid, struct sparks *sparks, const float *burn_rate, int count,
                  float dt, struct random *random);

/* Throws `count` sparks at once, as far as there is room, from within `radius` of x, y. */
void sparks_burst(struct sparks *sparks, float x, float y, float radius, int count,
                  struct random *random);

void sparks_fly(const struct grid *grid, struct sparks *sparks, const struct air *air, float dt);

/* Returns how bright the spark is just now, from 0 to 1. */
float spark_brightness(const struct spark *spark);
