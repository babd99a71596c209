/* The folder for files that last only as long as the program runs. */
#pragma once

/* Those of the units and of root. Only root can create a folder that matches. */
#define TRUSTED_RUNTIME_FOLDERS "/run/kmsfire*"

/*
 * The unit's RuntimeDirectory, else /run/kmsfire-root for root, else kmsfire in the user's
 * XDG_RUNTIME_DIR. It is created if need be. NULL if there is none.
 */
const char *runtime_folder(void);
