#include "fbdev/fbdev.h"

#include <errno.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"
#include "base/name_lookup.h"
#include "display/output_set.h"
#include "fbdev/fbdev_output.h"

/* A verdict keeps the highest status among some devices, and the problem of the one with it. */
struct verdict {
    enum framebuffer_status status;
    char problem[DISPLAY_PROBLEM_SIZE];
    bool any_is_busy;
};

static const struct verdict NO_DEVICE = {.problem = "there is no framebuffer device"};

static void note_device(struct verdict *verdict, const char *path, const struct framebuffer *device)
{
    verdict->any_is_busy |= device->status == FRAMEBUFFER_BUSY;
    if (device->status <= verdict->status || device->status == FRAMEBUFFER_OF_A_CARD)
        return;
    verdict->status = device->status;
    snprintf(verdict->problem, sizeof verdict->problem, "%.200s: %s", path, device->problem);
}

static struct verdict probe(const char *pattern, bool skip_cards)
{
    struct verdict verdict = NO_DEVICE;
    glob_t nodes = {0};

    glob(pattern, 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc; i++) {
        struct framebuffer device = framebuffer_open(nodes.gl_pathv[i], skip_cards);

        note_device(&verdict, nodes.gl_pathv[i], &device);
        if (device.fd >= 0)
            close(device.fd);
    }
    globfree(&nodes);
    return verdict;
}

enum framebuffer_status fbdev_probe(const struct display_source *source,
                                    char problem[DISPLAY_PROBLEM_SIZE])
{
    struct verdict verdict = probe(source->nodes, source->is_fallback);

    memcpy(problem, verdict.problem, sizeof verdict.problem);
    return verdict.status;
}

bool fbdev_any_is_busy(void)
{
    return probe(FRAMEBUFFER_NODES, false).any_is_busy;
}

/* A framebuffer device has only one output. */
static void remove_stale_devices(struct output_set *set)
{
    for (int i = set->device_count - 1; i >= 0; i--) {
        if (set->devices[i].backend != &fbdev_backend)
            continue;

        struct output *output = output_set_first_on(set, set->devices[i].fd);
        if (!output || !fbdev_output_is_valid(output)) {
            log_verbose("%s has gone or changed", set->devices[i].path);
            output_set_remove_device(set, i);
        }
    }
}

/* Takes over the descriptor of a usable device. On failure the device becomes undrawable. */
static void add_device(struct output_set *set, const char *path, struct framebuffer *device,
                       const struct display_setup *setup)
{
    bool has_room = set->device_count < DISPLAY_DEVICES_MAX && set->output_count < OUTPUTS_MAX;
    struct output *output = has_room ? fbdev_output_create(path, device, setup) : NULL;

    if (output) {
        output_set_add_device(set, &fbdev_backend, device->fd, path);
        output_set_add_output(set, &fbdev_backend, output);
        return;
    }
    device->status = FRAMEBUFFER_UNDRAWABLE;
    snprintf(device->problem, sizeof device->problem, "cannot map its memory (%s)",
             has_room ? strerror(errno) : "there are too many screens");
    close(device->fd);
}

/* We never set a mode, so a request is met only by a device that has that size already. */
static struct scan_result check_mode(const struct output_set *set, struct mode_request mode)
{
    struct scan_result result = {.state = DISPLAY_READY};

    for (int i = 0; mode.kind == MODE_EXACT && i < set->output_count; i++) {
        const struct monitor *monitor = &set->outputs[i]->monitor;

        if (monitor->width == mode.width && monitor->height == mode.height)
            return (struct scan_result){.state = DISPLAY_READY};
        result.request_unmet = true;
        snprintf(result.problem, sizeof result.problem, "--mode: %s has no such mode; it has %dx%d",
                 monitor->name, monitor->width, monitor->height);
    }
    return result;
}

static struct scan_result explain_absence(const struct verdict *verdict)
{
    struct scan_result result = {.state = DISPLAY_NO_CARD};

    if (verdict->status == FRAMEBUFFER_DENIED)
        result.state = DISPLAY_DENIED;
    if (verdict->status == FRAMEBUFFER_UNDRAWABLE)
        result.state = DISPLAY_BROKEN;
    memcpy(result.problem, verdict->problem, sizeof result.problem);
    return result;
}

static struct scan_result scan(struct output_set *set, const struct display_source *source,
                               const struct display_setup *setup, enum probing probing)
{
    struct verdict verdict = NO_DEVICE;
    char other_names[256] = "";
    glob_t nodes = {0};

    (void)probing;
    remove_stale_devices(set);
    glob(source->nodes, 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc; i++) {
        const char *path = nodes.gl_pathv[i];

        if (setup->connector[0] && strcasecmp(setup->connector, framebuffer_name(path)) != 0) {
            name_list_append(other_names, sizeof other_names, framebuffer_name(path));
        } else if (output_set_has_device(set, path)) {
            verdict.status = FRAMEBUFFER_USABLE;
        } else {
            struct framebuffer device = framebuffer_open(path, source->is_fallback);

            if (device.status == FRAMEBUFFER_USABLE)
                add_device(set, path, &device, setup);
            note_device(&verdict, path, &device);
        }
    }
    globfree(&nodes);

    /* A --mode is meant for the cards' monitors, if we only stand in for those. */
    struct mode_request mode = source->is_fallback ? (struct mode_request){0} : setup->mode;
    struct scan_result result =
        verdict.status == FRAMEBUFFER_USABLE ? check_mode(set, mode) : explain_absence(&verdict);

    result.card_was_busy = verdict.any_is_busy;
    if (verdict.status == FRAMEBUFFER_ABSENT && other_names[0]) {
        result.request_unmet = true;
        snprintf(result.problem, sizeof result.problem, NO_SUCH_CONNECTOR, setup->connector,
                 other_names);
    }
    return result;
}

static void list_connectors(const struct display_source *source, const char *node,
                            connector_visitor *visit, void *context)
{
    struct framebuffer device = framebuffer_open(node, source->is_fallback);

    if (device.fd >= 0)
        close(device.fd);
    if (device.status > FRAMEBUFFER_OF_A_CARD)
        visit(context, framebuffer_name(node), true);
}

const struct backend fbdev_backend = {
    .list_connectors = list_connectors,
    .scan = scan,
    .present = fbdev_output_present,
    .power_down = fbdev_output_power_down,
    .destroy = fbdev_output_destroy,
};
