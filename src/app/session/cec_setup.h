/* Translates the options into the terms of HDMI-CEC, and matches its adapters with the display. */
#pragma once

#include "display/display.h"
#include "input/cec.h"
#include "options/options.h"

/* The result points into both arguments, which must outlive it. */
struct cec_setup cec_setup_from_options(const struct options *options,
                                        const struct display *display);
