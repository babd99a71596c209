/*
 * Finds out whether there is a monitor to burn on, without taking the display from its owner. A
 * screensaver asks this before it hides the kiosk.
 */
#pragma once

#include "display/display_types.h"

struct survey {
    bool has_monitor;                   /* A monitor is on a connector that the set-up allows. */
    bool has_other_monitor;             /* A monitor is on a connector that it rules out. */
    bool lacks_connector;               /* It names a connector that none of the devices has. */
    char problem[DISPLAY_PROBLEM_SIZE]; /* One line for the user, unless there is a monitor. */
};

struct survey survey_monitors(const struct display_setup *setup);
