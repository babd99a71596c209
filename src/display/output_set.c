#include "display/output_set.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool output_set_has_device(const struct output_set *set, const char *path)
{
    for (int i = 0; i < set->device_count; i++) {
        if (strcmp(set->devices[i].path, path) == 0)
            return true;
    }
    return false;
}

void output_set_add_device(struct output_set *set, const struct backend *backend, int fd,
                           const char *path)
{
    struct display_device *device = &set->devices[set->device_count++];

    device->backend = backend;
    device->fd = fd;
    snprintf(device->path, sizeof device->path, "%s", path);
}

void output_set_add_output(struct output_set *set, const struct backend *backend,
                           struct output *output)
{
    output->backend = backend;
    set->outputs[set->output_count++] = output;
}

void output_set_remove_output(struct output_set *set, int index)
{
    set->outputs[index]->backend->destroy(set->outputs[index]);
    set->output_count--;
    for (int i = index; i < set->output_count; i++)
        set->outputs[i] = set->outputs[i + 1];
}

void output_set_remove_device(struct output_set *set, int index)
{
    for (int i = set->output_count - 1; i >= 0; i--) {
        if (set->outputs[i]->device_fd == set->devices[index].fd)
            output_set_remove_output(set, i);
    }
    close(set->devices[index].fd); /* On a card, this also drops master. */
    set->devices[index] = set->devices[--set->device_count];
}
