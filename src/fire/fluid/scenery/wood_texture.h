/* What wood looks like from close by: bark, charcoal and a sawn end. */
#pragma once

#include "base/base.h"

/* A point on a log, before it is lit. */
struct grain {
    float tilt_along, tilt_around; /* of the surface, against a smooth cylinder */
    float lightness;               /* how much light it gives back */
    float ashen;                   /* the part of that which is grey */
    float glow;
};

/* `along` and `around` are in pixels on the surface. `heat`, from 0 to 1, chars it. */
struct grain wood_side(uint32_t seed, float along, float around, float heat);

/* `u` and `v` lie in the unit circle, which is `radius` pixels large. */
struct grain wood_end(uint32_t seed, float u, float v, float radius, float heat);
