/* --list: tab-separated rows on stdout. It sets no mode and takes no grab. */
#pragma once

#include "options/options.h"

void run_list(const struct options *options);
