/*
 * What the framebuffer devices showed before we drew on them. The kernel puts nothing back, so the
 * pictures are kept in a file that outlives a crash: the guardian inherits it, and a unit's
 * `--restore` finds it in the runtime folder.
 */
#pragma once

#include "fbdev/framebuffer.h"

/*
 * Opens the file in `folder`. If that is NULL or will not do, it makes one in memory. Returns -1 if
 * that fails too; the other functions then do nothing.
 */
int backup_open(const char *folder);

/* Keeps a copy of the mapped pixels. Returns its slot, or -1 with the cause in errno. */
int backup_save(int backup_fd, const char *path, const struct framebuffer_layout *layout,
                const uint8_t *pixels);

/* Powers the device up, puts the picture back unless the mode has changed, and frees the slot. */
void backup_restore(int backup_fd, int slot);
void backup_restore_all(int backup_fd);
