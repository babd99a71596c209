/*
 * What tells one fluid scene from another, beside the defaults of its parameters.
 *
 * Time is in ticks. A tick is the step of the article, at a `dt` of 1. A loss is the share of what
 * there is that goes in one tick.
 */
#pragma once

#include "fire/fluid/grid/noise.h"
#include "fire/fluid/render/flames.h"
#include "fire/fluid/render/palette_layout.h"
#include "fire/fluid/solver/fuel_bed.h"

struct gas_recipe {
    float diffusion;   /* in square pixels a tick, while the fire burns */
    float cooling;     /* the loss of heat to the air around */
    float mixing;      /* the loss of spent oxygen to fresh air, which sets the flames' height */
    float fuel_mixing; /* more of the same, for each unit of fuel */
    float gustiness;   /* the RMS by which gusts vary both, which tears the flames */
    float fuel_loss;
    float smoking; /* the smoke from fuel that lacks both oxygen and heat */
    float smoke_loss;
    float smoke_burning; /* a further loss, for each unit of oxygen * heat */
    float floor;         /* lost besides, so that all reaches zero and its tile can be skipped */
    float exhaust_floor; /* the same, where no visible fuel is left */
};

/* Speeds are in pixels a tick. */
struct air_recipe {
    float draught;      /* of the chimney or the plume, added to `updraught` */
    float damping;      /* added to the parameter of that name */
    float lift;         /* scales `convection` */
    float entrainment;  /* the share by which a unit of heat swells the gas, with air from outside
                           the sheet */
    float drag;         /* the loss of speed in the fire's heart */
    float boiling;      /* the share by which the gas swells there */
    float stencil_drag; /* the loss of speed everywhere, which keeps a stencil's flames short */

    struct noise_octave eddies; /* the stream function of the large ones */
    float fine_eddies;          /* the RMS speed of the small ones */
    float calm;                 /* the strength of both at the fire's heart, against 1 above it */
    float cold_eddies;          /* added to that strength when nothing burns */
    float breeze;               /* the speed of a draught that comes and goes */
    float full_wind;            /* the speed of a `wind` of 1 */
};

struct vapour_recipe {
    float fuel;         /* scales the parameter of that name */
    float heat;         /* scales `warming` */
    float tongue_cover; /* see struct fuel_source, as for the next */
    float min_fuel_share;

    /* Short steps top up a vent's gas more often, so they get less fuel, by up to this share. */
    float short_step_excess;
};

struct recipe {
    float pace;   /* the ticks in one step, in real time */
    float cracks; /* of the wood, in a second */

    /* The least share of its size that the fire keeps under a sign. With less it would gutter. */
    float min_share_under_sign;

    struct scenery_recipe scenery;
    struct bed_recipe bed;
    struct vapour_recipe vapour;
    struct gas_recipe gas;
    struct air_recipe air;
    struct optics optics;
    struct light_recipe light;
    const struct material_colours *colours; /* for each material */
};
