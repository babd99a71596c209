/* The chemistry of the gas: fuel and oxygen give heat, and fuel that cannot burn gives smoke. */
#pragma once

#include "base/simd.h"
#include "fire/fluid/grid/noise_texture.h"
#include "fire/fluid/solver/gas.h"

/* These are one step's rates. A loss is a share of what there is, and a floor is taken off too. */
struct chemistry {
    q13 oxygen;         /* Undisturbed air holds this much oxygen. */
    q13 energy_barrier; /* Nothing burns until oxygen * fuel * heat passes this. */
    q13 combustibility; /* This much burns for each unit above the energy barrier. */
    q13 max_burn_rate;
    q13 exothermicness; /* Each unit that burns releases this much heat. */
    q13 expansion;      /* Each unit that burns thins the fuel by this share. */
    q15 radiation;      /* This share of the heat is lost for each unit of heat cubed. */
    q15 cooling;        /* This share of the heat is lost to the air around. */
    q15 mixing;         /* Fresh air replaces this share of the spent oxygen. */
    q13 fuel_mixing;    /* Each unit of fuel adds this to the mixing. */
    q15 fuel_loss;
    q13 floor;         /* The floor lets the gas reach zero, so that its tile can be skipped. */
    q13 exhaust_floor; /* This larger floor applies where no visible fuel is left. */
    q15 smoking;       /* Fuel that lacks both oxygen and heat gives this share as smoke. */
    q15 smoke_loss;
    q13 smoke_burning; /* Each unit of oxygen * heat adds this to the loss of smoke. */
    q13 smoke_floor;
    float gustiness; /* Gusts vary the mixing with this RMS, from 0 to 1. */
};

/* The air, the fuel bed and the light see only the gas's means over each cell and both sheets. */
struct gas_means {
    float heat[CELLS];      /* Smoke counts too, since it is warm. */
    float burn_rate[CELLS]; /* The burn rate is for one step, not one tick. */
};

struct burn_kernels {
    /* Burns one band of every sheet. Each sheet has its own view of `gusts`. */
    void (*burn)(struct gas sheets[SHEETS], int band, const struct chemistry *chemistry,
                 const struct noise_view gusts[SHEETS], struct gas_means *means);
};

SIMD_DECLARE(struct burn_kernels, burn_kernels);
