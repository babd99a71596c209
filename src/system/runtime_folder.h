/* The folder for files that last only as long as the program runs. */
#pragma once

/* This matches the folders of the units and of root. Only root can create such a folder. */
#define TRUSTED_RUNTIME_FOLDERS "/run/kmsfire*"

/*
 * Returns the unit's RuntimeDirectory, else /run/kmsfire-root for root, else kmsfire in the user's
 * XDG_RUNTIME_DIR, else NULL. It creates the folder if need be.
 */
const char *runtime_folder(void);
