/* Translates the options into the terms of the display, the scaler and the touch panels. */
#pragma once

#include "display/display.h"
#include "input/touch_map.h"
#include "options/options.h"

struct display_setup display_setup_from_options(const struct options *options);
bool display_setups_differ(const struct display_setup *a, const struct display_setup *b);

/* Returns whether --output auto can have a display. If not, `reason` says why. */
bool display_is_available(const struct options *options, char reason[DISPLAY_PROBLEM_SIZE]);

struct touch_rotation touch_rotation_from_options(const struct options *options);
