/* The chemistry of the gas: fuel and oxygen give heat, and fuel that cannot burn gives smoke. */
#pragma once

#include "base/simd.h"
#include "fire/fluid/grid/noise_texture.h"
#include "fire/fluid/solver/gas.h"

/* The rates of one step. A loss is a share of what there is; a floor is subtracted besides. */
struct chemistry {
    q13 oxygen;         /* of undisturbed air */
    q13 energy_barrier; /* that oxygen * fuel * heat must pass before anything burns */
    q13 combustibility; /* the burn rate for each unit above that barrier */
    q13 max_burn_rate;
    q13 exothermicness; /* the heat from each unit that burns */
    q13 expansion;      /* the loss of fuel, by thinning, for each unit that burns */
    q15 radiation;      /* the loss of heat, for each unit of heat cubed */
    q15 cooling;        /* the loss of heat to the air around */
    q15 mixing;         /* the share of the spent oxygen that fresh air replaces */
    q13 fuel_mixing;    /* more of the same, for each unit of fuel */
    q15 fuel_loss;
    q13 floor;         /* lets every species reach zero, so that its tile can be skipped */
    q13 exhaust_floor; /* a larger one, where the gas is exhaust */
    q15 smoking;       /* the smoke from fuel that lacks both oxygen and heat */
    q15 smoke_loss;
    q13 smoke_burning; /* a further loss, for each unit of oxygen * heat */
    q13 smoke_floor;
    float gustiness; /* the RMS by which gusts vary the mixing, from 0 to 1 */
};

/* Means over each cell and over the sheets, for the air, the fuel bed and the light. */
struct gas_means {
    float heat[CELLS];      /* Smoke counts too, since it is warm. */
    float burn_rate[CELLS]; /* in a step */
};

struct burn_kernels {
    /* Burns one band of every sheet. Each sheet has its own view of `gusts`. */
    void (*burn)(struct gas sheets[SHEETS], int band, const struct chemistry *chemistry,
                 const struct noise_view gusts[SHEETS], struct gas_means *means);
};

SIMD_DECLARE(struct burn_kernels, burn_kernels);
