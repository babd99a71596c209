/*
 * Finds out whether there is a monitor to burn on, without taking the display from its owner. A
 * screensaver asks this before it hides the kiosk.
 */
#pragma once

#include "display/display_types.h"

struct survey {
    bool has_monitor;                   /* A monitor is on a connector that the set-up allows. */
    bool has_other_monitor;             /* A monitor is on a connector that the set-up rules out. */
    bool lacks_connector;               /* The set-up names a connector that no device has. */
    char problem[DISPLAY_PROBLEM_SIZE]; /* Without a monitor, one line tells the user why. */
};

struct survey survey_monitors(const struct display_setup *setup);
