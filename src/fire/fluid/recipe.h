/* What tells one fluid scene from another, beside the defaults of its parameters. */
#pragma once

#include "fire/fluid/grid/noise.h"
#include "fire/fluid/scenery/scenery.h"

struct bed_recipe {
    float match_x, match_y; /* where it is lit */
    float lull;             /* the fuel between two tongues of flame, against 1 in them */
    float flicker;          /* the strength of narrow jets within a tongue; below 1 */
    float pace;             /* at which both change */
    float choking;          /* the oxygen driven out by each unit of fuel */
    float blaze;            /* the burn rate, summed over the cells, that counts as a full fire */
    float ember_life;       /* in steps */
    float smouldering;      /* the smoke from embers without a flame */
    float smoking_core;     /* how open a vent must be to smoke: near 1 leaves a thread */
};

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
    struct cloud eddies[2];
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
    float lull;
    float drag;
};

struct look_recipe {
    float edge_soot, body_soot;  /* the soot at which a flame's edge and its body are complete */
    float edge, rim, body, fold; /* what each adds to the opacity; see shine() */
    float blue;                  /* the light of the reaction itself */
    float licking;   /* 0 to 1: how much it varies where flames pass in front of the scenery */
    float breathing; /* a slow change in all light, so that no pixel burns into a screen */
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
