/*
 * What the painters of a scene share.
 *
 * A scene is laid out on a stage. Its unit is the pixel, its origin is the middle of the frame's
 * bottom edge, and y runs up. So each shape of frame shows more or less of a scene, and never
 * stretches it.
 */
#pragma once

#include "base/maths.h"

enum stage_shape { STAGE_VGA, STAGE_PORTRAIT, STAGE_WIDE, STAGE_SHAPES };

/* Each has its own ramp in the palette. The last three mean what the scene makes of them. */
enum material {
    MATERIAL_FLAME,
    MATERIAL_EMBER,
    MATERIAL_ASH,    /* also smoke and iron */
    MATERIAL_FUEL,   /* wood or wax */
    MATERIAL_WALL,   /* or the sky */
    MATERIAL_FLOOR,  /* also mortar */
    MATERIAL_ACCENT, /* a second kind of brick, stones, or the blue of a candle's flame */
    MATERIALS,
};

struct point {
    float x, y;
};

struct ellipse {
    float x, y, half_width, half_height;
};

/* 1 in the middle, 0 on the outline and negative outside. */
static inline float depth_in(struct ellipse ellipse, float x, float y)
{
    return 1 - squared((x - ellipse.x) / ellipse.half_width) -
           squared((y - ellipse.y) / ellipse.half_height);
}

/* Where a fresh log is laid, give or take a little. */
struct log_slot {
    struct point far_end, near_end; /* The near end shows its cut face. */
    float radius;
    float first_burnt; /* how much of the slot's first log is gone at the start, from 0 to 1 */
};

/* A scene's composition for one shape of frame. */
struct stage_layout {
    struct ellipse base;  /* holds what stays under the fire for good: the coals, or the candle */
    struct ellipse heart; /* where the fire is hottest */
    const struct log_slot *slots; /* from back to front */
    int slot_count;
    float flame_height; /* above the heart's middle, in a usual fire */
    float vigour;       /* scales the size of the flames */
    float bed_scale;    /* scales the width of the fuel bed, and the heat expected from it */
    float wall;         /* the half width of the back wall */
    float horizon;      /* the height at which the floor ends */
};

struct stage {
    const struct stage_layout *layout;
    int width, height; /* of the frame */
    uint32_t seed;
    double minutes; /* since the start */
    float drift; /* by which the surround and a candle have crept to the right, against burn-in */
    bool has_stencil;              /* A stencil is the fuel, and the scene keeps out of its way. */
    float fuel_width, fuel_height; /* the parameters of these names */
};

/* A point of the surround. Its numbers run from 0 to 1. */
struct surface {
    enum material material;
    float reflectance; /* of the firelight, with the shading of its relief */
    float ambient;     /* the level that it has without any fire, up to AMBIENT_MAX */
    float foreground;  /* how far it stands in front of the fuel and the flames */
};

#define AMBIENT_MAX 0.5f

/* The vapour of a vent rises behind the solid fuel, or in front of it. */
enum sheet { BACK_SHEET, FRONT_SHEET, SHEETS };

/* A point of solid fuel. Its numbers run from 0 to 1. */
struct texel {
    enum material material;
    float reflectance;   /* as in a surface */
    float emission;      /* the level at which it glows when the embers are at their usual heat */
    float cover;         /* how much of what is behind it hides */
    float vents[SHEETS]; /* how freely it gives off vapour */
};

/* How much of the fuel at x lies within `fuel-width`, from 0 to 1. */
static inline float within_fuel_bed(const struct stage *stage, float x)
{
    float half_width = 0.5f * stage->fuel_width * stage->layout->bed_scale;

    return smoothstep(half_width + 2, 0.6f * half_width, x < 0 ? -x : x);
}
