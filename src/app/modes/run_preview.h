/* Shows the fire in a terminal. */
#pragma once

#include "app/playback.h"

enum exit_code run_preview(struct playback *playback);
