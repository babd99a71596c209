/* The scale of --volume: 0 is silence, and 1 to VOLUME_MAX are equal steps of loudness. */
#pragma once

enum { VOLUME_MAX = 100 };

#define VOLUME_STEP_DECIBELS 0.4f
