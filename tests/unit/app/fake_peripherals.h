/* Replaces the sound player and the CEC adapters at link time, and keeps what they are told. */
#pragma once

#include <stdbool.h>

struct fake_peripherals {
    bool uses_cec, switches_power;
    const char *cec_problem, *sound_problem; /* A test sets these. */
};

extern struct fake_peripherals fake_peripherals;
