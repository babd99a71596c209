/* The fire in a terminal. */
#pragma once

#include "app/playback.h"

enum exit_code preview_run(struct player *player);
