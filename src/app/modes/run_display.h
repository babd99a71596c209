/* Shows the fire on the real display, as a plain fire or as a screensaver. */
#pragma once

#include "app/playback.h"

enum exit_code run_display(struct playback *playback);
