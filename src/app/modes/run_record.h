/* --record: the fire in a file or on stdout, as fast as it can be made. */
#pragma once

#include "app/playback.h"

enum exit_code run_record(struct playback *playback);
