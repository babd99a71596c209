/* Specks of glowing char that the fire throws up and the air carries off. */
#pragma once

#include "base/random.h"
#include "fire/fluid/params.h"
#include "fire/fluid/solver/gas.h"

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

void sparks_draw(const struct sparks *sparks, struct frame *frame);
