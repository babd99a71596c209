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

struct output *output_set_first_on(const struct output_set *set, int device_fd)
{
    for (int i = 0; i < set->output_count; i++) {
        if (set->outputs[i]->device_fd == device_fd)
            return set->outputs[i];
    }
    return NULL;
}

void output_set_add_device(struct output_set *set, const struct backend *backend, int fd,
                           const char *path)
{
    struct display_device *device = &set->devices[set->device_count++];

    device->backend = backend;
    device->fd = fd;
    snprintf(device->path, sizeof device->path, "%s", path);
}

static const char *device_path(const struct output_set *set, const struct output *output)
{
    for (int i = 0; i < set->device_count; i++) {
        if (set->devices[i].fd == output->device_fd)
            return set->devices[i].path;
    }
    return "";
}

static bool comes_before(const struct output_set *set, const struct output *a,
                         const struct output *b)
{
    int order = strcmp(device_path(set, a), device_path(set, b));

    return order ? order < 0 : a->monitor.rank < b->monitor.rank;
}

/* The order is not that of arrival, so that a main monitor that was off is the main one again. */
void output_set_add_output(struct output_set *set, const struct backend *backend,
                           struct output *output)
{
    int index = set->output_count++;

    output->backend = backend;
    for (; index > 0 && comes_before(set, output, set->outputs[index - 1]); index--)
        set->outputs[index] = set->outputs[index - 1];
    set->outputs[index] = output;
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
