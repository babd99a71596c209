#include "fbdev/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/log.h"
#include "display/output_set.h"

/* The file is sparse. Each slot holds a header and then the pixels, or is a hole. */
enum { SLOT_COUNT = DISPLAY_DEVICES_MAX, SLOT_SIZE = 1 << 28 };

struct header {
    char path[PATH_MAX]; /* A free slot has an empty path. */
    struct framebuffer_layout layout;
};

int backup_open(const char *folder)
{
    char path[PATH_MAX];
    int fd = -1;

    if (folder) {
        snprintf(path, sizeof path, "%s/framebuffers", folder);
        fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    }
    return fd >= 0 ? fd : memfd_create("framebuffers", MFD_CLOEXEC);
}

static off_t header_offset(int slot)
{
    return (off_t)slot * SLOT_SIZE;
}

static off_t pixels_offset(int slot)
{
    return header_offset(slot) + (off_t)sizeof(struct header);
}

/* Returns false if the slot is free. */
static bool read_header(int backup_fd, int slot, struct header *header)
{
    return pread(backup_fd, header, sizeof *header, header_offset(slot)) == sizeof *header &&
           header->path[0];
}

static void free_slot(int backup_fd, int slot)
{
    fallocate(backup_fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, header_offset(slot),
              SLOT_SIZE);
}

int backup_save(int backup_fd, const char *path, const struct framebuffer_layout *layout,
                const uint8_t *pixels)
{
    struct header header;
    int slot = 0;

    while (read_header(backup_fd, slot, &header))
        slot++;
    header = (struct header){.layout = *layout};
    snprintf(header.path, sizeof header.path, "%s", path);

    /* The header goes last, so that a crash in between leaves a free slot. */
    errno = ENOSPC; /* A short write sets no errno. */
    if (slot < SLOT_COUNT && layout->size <= SLOT_SIZE - sizeof header &&
        pwrite(backup_fd, pixels, layout->size, pixels_offset(slot)) == (ssize_t)layout->size &&
        pwrite(backup_fd, &header, sizeof header, header_offset(slot)) == sizeof header)
        return slot;

    int cause = errno;
    free_slot(backup_fd, slot);
    errno = cause;
    return -1;
}

static bool put_back(int backup_fd, int slot, int device_fd,
                     const struct framebuffer_layout *layout)
{
    uint8_t *pixels = framebuffer_map(device_fd, layout);

    if (!pixels)
        return false;

    ssize_t copied = pread(backup_fd, pixels, layout->size, pixels_offset(slot));
    framebuffer_unmap(device_fd, layout, pixels);
    return copied == (ssize_t)layout->size;
}

void backup_restore(int backup_fd, int slot)
{
    struct header header;

    if (!read_header(backup_fd, slot, &header))
        return;

    int device_fd = open(header.path, O_RDWR | O_CLOEXEC);
    if (device_fd >= 0) {
        framebuffer_set_power(device_fd, true);
        if (!framebuffer_has_layout(device_fd, &header.layout) ||
            !put_back(backup_fd, slot, device_fd, &header.layout))
            log_verbose("%s has changed, so its old picture is not put back", header.path);
        close(device_fd);
    }
    free_slot(backup_fd, slot);
}

void backup_restore_all(int backup_fd)
{
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        backup_restore(backup_fd, slot);
}
