/* The fire on the real display: burning, --saver and --watch. */
#pragma once

#include "player.h"

enum exit_code console_run(struct player *player);
