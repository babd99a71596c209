/* --record */
#pragma once

#include "player.h"

enum exit_code record_run(struct player *player);
