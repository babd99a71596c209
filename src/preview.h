/* The fire in a terminal. */
#pragma once

#include "player.h"

enum exit_code preview_run(struct player *player);
