#include "tests/unit/input/fake_evdev.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "input/devices.h"
#include "tests/unit/support/support.h"

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

static struct fake_node nodes[FAKE_NODES_MAX];
static int node_count;

void fake_evdev_reset(void)
{
    ck_assert_int_eq(chdir(scratch_path("")), 0);
    memset(nodes, 0, sizeof nodes);
    node_count = 0;
}

static bool is_taken(const char *path)
{
    for (int i = 0; i < node_count; i++) {
        if (!nodes[i].is_gone && strcmp(nodes[i].path, path) == 0)
            return true;
    }
    return false;
}

struct fake_node *fake_plug(const struct fake_model *model)
{
    struct fake_node node = {.model = model, .fd = -1};
    struct stat status;
    int number = 0;

    do {
        snprintf(node.path, sizeof node.path, "event%d", number++ % FAKE_NODES_MAX);
    } while (is_taken(node.path));
    ck_assert_int_eq(stat(scratch_file(node.path, "", 0), &status), 0);
    node.inode = status.st_ino;

    ck_assert_int_lt(node_count, FAKE_NODES_MAX);
    nodes[node_count] = node;
    return &nodes[node_count++];
}

/* The file is kept under another name, so that no later node gets its inode. */
void fake_unplug(struct fake_node *node)
{
    char name[32];

    snprintf(name, sizeof name, "gone%d", (int)(node - nodes));
    ck_assert_int_eq(rename(node->path, name), 0);
    node->is_gone = true;
}

void fake_queue(struct fake_node *node, unsigned type, unsigned code, int value)
{
    node->queue[node->queued++ % FAKE_QUEUE_SIZE] =
        (struct input_event){.type = type, .code = code, .value = value};
}

static bool refers_to(int fd, const struct fake_node *node)
{
    struct stat status;

    return fstat(fd, &status) == 0 && status.st_ino == node->inode;
}

bool fake_is_open(const struct fake_node *node)
{
    return refers_to(node->fd, node);
}

int glob(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *found)
{
    static char *paths[FAKE_NODES_MAX];

    (void)flags, (void)on_error;
    *found = (glob_t){.gl_pathv = paths};
    /* Any other pattern matches only a file of exactly that name, such as a fake card. */
    if (strcmp(pattern, DEVICE_NODES) != 0) {
        static char name[PATH_MAX];

        snprintf(name, sizeof name, "%s", pattern);
        paths[0] = name;
        found->gl_pathc = access(name, F_OK) == 0;
        return found->gl_pathc ? 0 : GLOB_NOMATCH;
    }
    for (int i = 0; i < node_count; i++) {
        if (!nodes[i].is_gone)
            paths[found->gl_pathc++] = nodes[i].path;
    }
    return found->gl_pathc ? 0 : GLOB_NOMATCH;
}

void globfree(glob_t *found)
{
    (void)found;
}

static struct libevdev *create_evdev(const struct fake_model *model)
{
    const struct input_absinfo range = {.maximum = 1000};
    struct libevdev *evdev = libevdev_new();

    libevdev_set_id_bustype(evdev, model->bus);
    for (const unsigned *key = model->keys; *key; key++)
        libevdev_enable_event_code(evdev, EV_KEY, *key, NULL);
    for (unsigned axis = 0; axis < 2; axis++) {
        if (model->has_relative_axes)
            libevdev_enable_event_code(evdev, EV_REL, axis, NULL);
        if (model->has_absolute_axes)
            libevdev_enable_event_code(evdev, EV_ABS, axis, &range);
    }
    return evdev;
}

/* The open error is given here and not by open(), because root may open any file. */
int libevdev_new_from_fd(int fd, struct libevdev **evdev)
{
    struct fake_node *node = nodes;

    while (!refers_to(fd, node))
        node++;
    node->fd = fd;
    if (node->open_error)
        return -node->open_error;

    *evdev = create_evdev(node->model);
    if (node->key_down)
        libevdev_set_event_value(*evdev, EV_KEY, node->key_down, 1);
    /* A device that has been freed may have had the same address. */
    for (int i = 0; i < node_count; i++) {
        if (nodes[i].evdev == *evdev)
            nodes[i].evdev = NULL;
    }
    node->evdev = *evdev;
    node->opens++;
    return 0;
}

static struct fake_node *node_of(const struct libevdev *evdev)
{
    struct fake_node *node = nodes;

    while (node->evdev != evdev)
        node++;
    return node;
}

int libevdev_has_event_pending(struct libevdev *evdev)
{
    return node_of(evdev)->read < node_of(evdev)->queued;
}

int libevdev_next_event(struct libevdev *evdev, unsigned flags, struct input_event *event)
{
    struct fake_node *node = node_of(evdev);
    bool wants_sync = flags & LIBEVDEV_READ_FLAG_SYNC;

    if (node->is_gone)
        return -ENODEV;
    if (node->read == node->queued || (wants_sync && !node->is_syncing))
        return -EAGAIN;
    ck_assert_msg(wants_sync || !node->is_syncing, "libevdev would discard the synthesised events");

    *event = node->queue[node->read++ % FAKE_QUEUE_SIZE];
    libevdev_set_event_value(evdev, event->type, event->code, event->value);
    if (event->type == EV_SYN)
        node->is_syncing = event->code == SYN_DROPPED;
    return wants_sync || node->is_syncing ? LIBEVDEV_READ_STATUS_SYNC
                                          : LIBEVDEV_READ_STATUS_SUCCESS;
}

int libevdev_grab(struct libevdev *evdev, enum libevdev_grab_mode mode)
{
    struct fake_node *node = node_of(evdev);

    if (node->grabbed_by_other)
        return -EBUSY;
    node->is_grabbed = mode == LIBEVDEV_GRAB;
    if (!node->is_grabbed)
        node->size_at_ungrab = lseek(node->fd, 0, SEEK_END);
    return 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
