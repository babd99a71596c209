/* The fire on the real display: burning, --saver and --watch. */
#pragma once

#include "app/playback.h"
#include "options/command_line.h"

/* `settings` holds the playback's options, which `kmsfire ctl` may change. */
enum exit_code run_display(struct playback *playback, struct settings *settings);
