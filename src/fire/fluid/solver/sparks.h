/* Specks of glowing char that the fire throws up and the air carries off. */
#pragma once

#include "base/random.h"
#include "fire/fluid/solver/gas.h"

enum { SPARKS_MAX = 200 };

struct spark {
    float x, y, u, v;
    float heat; /* 0: this one is not flying */
    float cooling;
    float tumble, spin; /* it twinkles and swerves as it turns */
};

struct sparks {
    struct spark all[SPARKS_MAX];
};

/* Up to `count` fly, as long as the gas burns somewhere. */
void sparks_step(struct sparks *sparks, const struct gas *gas, int count, float dt,
                 struct random *random);

/* How bright the spark is just now, from 0 to 1. */
float spark_brightness(const struct spark *spark);
