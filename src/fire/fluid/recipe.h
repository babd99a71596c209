/* What tells one fluid scene from another, beside the defaults of its parameters. */
#pragma once

#include "fire/fluid/noise.h"
#include "fire/fluid/scenery.h"

/* Rates are for one step at a dt of 1. */
struct recipe {
    /* With `lettered`, a stencil is the main fuel and the scene must keep out of its way. */
    void (*build)(struct scenery *scenery, uint32_t seed, bool lettered);
    void (*lay_fuel)(struct layer *vents, float width, float height, bool lettered);

    struct bed_recipe {
        float match_x, match_y; /* where it is lit */
        float lull;             /* the fuel between two patches, against 1 in them */
        float flicker;          /* of narrow jets within a patch */
        float pace;             /* of both */
        float choking;          /* oxygen driven out by each unit of fuel */
        float blaze;            /* the burn rate, summed over the cells, of the usual fire */
        float ember_life;       /* steps */
        float smouldering;      /* smoke from embers without a flame */
    } bed;

    struct gas_recipe {
        float diffusion; /* in a burning fire; square pixels */
        float trace, cooling, airing, fuel_airing, fuel_loss;
        float sooting_fuel, sooting, soot_loss, soot_burning;
        float smoking, smoke_loss, smoke_burning;
    } gas;

    struct air_recipe {
        struct cloud eddies[2];
        float calm_row, wild_row; /* eddies grow from `calm` times their strength between these */
        float calm;
        float gustiness;   /* how unevenly they bring fresh air */
        float cold_eddies; /* added to their strength when nothing burns */
        float breeze;      /* the speed of a draught that comes and goes */
        float full_wind;   /* the speed of a wind of 1 */
    } air;

    /* What changes when a stencil burns, to keep its flames short. */
    struct letters_recipe {
        float letter_fuel; /* against 1 without */
        float letter_lull;
        float letter_drag;
    } letters;

    /* How opaque soot is; see shine() in draw_kernels.c. */
    struct look_recipe {
        float edge_soot, body_soot;
        float edge, rim, body, fold;
        float blue;
        float licking;   /* 0 to 1: how much it varies where flames pass in front of the scenery */
        float breathing; /* slow change in brightness */
    } look;
};
