/* Shows the fire wherever the options and the machine allow: a file, the display or a terminal. */
#pragma once

#include "app/exit_code.h"
#include "options/settings.h"

enum exit_code run_fire(struct settings *settings);
