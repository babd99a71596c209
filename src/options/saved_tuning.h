/*
 * Reads and writes the file of `ctl save`.
 *
 * A saved value overrules the config file, until the operator edits that key there. To notice an
 * edit, the file also keeps what the config said about the key at the time of saving.
 */
#pragma once

#include <stdio.h>

#include "options/options.h"

/* In both sets of options, only the settings that are marked as given count. */
struct saved_tuning {
    /* The tuning belongs to this config file. The path is empty for the default one. */
    char config_path[TEXT_SIZE];
    struct options values;
    struct options configured;
};

/*
 * Takes the saved options and the parameters in which `present` differs from
 * `configured`, which holds the defaults and the config file alone.
 */
void saved_tuning_take(struct saved_tuning *saved, const struct options *present,
                       const struct options *configured);

/* Drops each value whose key has been edited, added or removed. Returns whether there was one. */
bool saved_tuning_drop_edited(struct saved_tuning *saved, const struct options *configured);

void saved_tuning_write(const struct saved_tuning *saved, FILE *file);

/* Refuses a file with any fault, or one that is cut short. `path` is for the message. */
bool saved_tuning_read(struct saved_tuning *saved, FILE *file, const char *path,
                       struct diagnostics *diagnostics);
