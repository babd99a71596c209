/* --restore: repairs the VT of a kmsfire that died together with its guardian. */
#pragma once

#include "app/exit_code.h"
#include "options/options.h"

enum exit_code run_restore(const struct options *options);
