/* Prints what was tuned during a run, as options that are ready to paste. */
#pragma once

#include "options/options.h"

void exit_report_print(const struct options *at_start, const struct options *at_end);
