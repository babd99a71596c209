/* --record */
#pragma once

#include "app/playback.h"

enum exit_code record_run(struct player *player);
