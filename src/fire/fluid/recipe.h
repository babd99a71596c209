/* What tells one fluid scene from another, beside the defaults of its parameters. */
#pragma once

#include "fire/fluid/grid/noise.h"
#include "fire/fluid/render/render.h"

/* Rates are for one step at a dt of 1. A loss is a part of what there is. */
struct gas_recipe {
    float diffusion;   /* in square pixels, while the fire burns */
    float cooling;     /* the loss of heat to the air around */
    float airing;      /* the part of the spent oxygen that is replaced */
    float fuel_airing; /* more of the same, for each unit of fuel */
    float fuel_loss;
    float sooting_fuel; /* more fuel than this makes no more soot or smoke */
    float sooting;      /* from fuel that lacks oxygen, for each unit of heat */
    float soot_loss;
    float soot_burning; /* a further loss, for each unit of oxygen * heat */
    float smoking;      /* from fuel that lacks both oxygen and heat */
    float smoke_loss;
    float smoke_burning; /* as soot_burning */
    float trace;         /* lost besides, so that all reaches zero and its tile can be skipped */
};

struct air_recipe {
    struct noise_octave eddies[2];
    float calm;               /* their strength near the bed, against 1 further up */
    float calm_row, wild_row; /* between which it grows */
    float cold_eddies;        /* added to that strength when nothing burns */
    float gustiness;          /* how unevenly they bring fresh air, which tears the flames */
    float breeze;             /* the speed of a draught that comes and goes */
    float full_wind;          /* the speed of a wind of 1 */
};

/* What changes when a stencil burns, to keep its flames short. */
struct letters_recipe {
    float fuel; /* against 1 without */
    float min_fuel_share;
    float drag;
};

struct recipe {
    /* With `lettered`, a stencil is the main fuel and the scene must keep out of its way. */
    void (*build)(struct scenery *scenery, uint32_t seed, bool lettered);
    void (*lay_fuel)(struct layer *vents, float width, float height, bool lettered);

    struct bed_recipe bed;
    struct gas_recipe gas;
    struct air_recipe air;
    struct letters_recipe letters;
    struct look_recipe look;
};
