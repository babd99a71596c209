/* --record */
#pragma once

#include "app/playback.h"

enum exit_code run_record(struct playback *playback);
