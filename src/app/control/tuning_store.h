/*
 * Keeps the saved tuning in the state folder: the unit's, or else the user's. These functions log
 * what goes wrong.
 */
#pragma once

#include "options/command_line.h"

/* Merges the saved tuning into settings->options. A damaged file is reported and skipped. */
void tuning_store_restore(struct settings *settings);

/* `present` is what the show has now. A power cut leaves the old file or the new one. */
bool tuning_store_save(const struct settings *settings, const struct options *present);

bool tuning_store_forget(const struct settings *settings);
