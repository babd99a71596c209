/* Prints what was tuned during a run, as options that are ready to paste, and --stats. */
#pragma once

#include "app/playback.h"

void exit_report_print(const struct playback *playback, const struct options *at_start);
