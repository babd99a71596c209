/* Translates the options into the terms of the display and the scaler. */
#pragma once

#include "display/display.h"
#include "options/options.h"

/* The result points into `options`, which must outlive it. */
struct display_setup display_setup_from_options(const struct options *options);
