/* The fire on the real display: burning, --saver and --watch. */
#pragma once

#include "app/playback.h"

enum exit_code run_display(struct playback *playback);
