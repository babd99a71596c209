#include "drm/output/kms_output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drm.h>

#include "base/log.h"
#include "drm/mode.h"
#include "drm/property.h"

enum { FLIP_FAILURES_MAX = 3 };

static enum pixel_format preferred_format(int card_fd)
{
    uint64_t depth = 0;

    drmGetCap(card_fd, DRM_CAP_DUMB_PREFERRED_DEPTH, &depth);
    return depth == 16 ? PIXELS_RGB565 : PIXELS_XRGB8888;
}

static bool add_buffer(struct kms_output *output, enum pixel_format format)
{
    if (!buffer_init(&output->buffers[output->buffer_count], output->base.device_fd,
                     output->mode.hdisplay, output->mode.vdisplay, format))
        return false;
    output->buffer_count++;
    return true;
}

/* Fills in the monitor's format and pitch. FORMAT_AS_CARD tries the other if the card refuses. */
static bool add_buffers(struct kms_output *output, int requested, struct monitor *monitor)
{
    enum pixel_format format = requested == FORMAT_AS_CARD
                                   ? preferred_format(output->base.device_fd)
                                   : (enum pixel_format)requested;

    if (!add_buffer(output, format)) {
        format = format == PIXELS_RGB565 ? PIXELS_XRGB8888 : PIXELS_RGB565;
        if (requested != FORMAT_AS_CARD || !add_buffer(output, format))
            return false;
    }
    if (!add_buffer(output, format))
        log_notice("%s: no memory for a second buffer; the picture may tear", monitor->name);
    monitor->format = format;
    monitor->pitch = output->buffers[0].pitch;
    return true;
}

static struct monitor describe_monitor(const struct kms_route *route)
{
    struct monitor monitor = {
        .is_built_in = connector_is_built_in(route->connector),
        .width = route->mode.hdisplay,
        .height = route->mode.vdisplay,
        .rotation = route->rotation,
    };

    snprintf(monitor.name, sizeof monitor.name, "%s", route->connector->name);
    /* An analogue TV is 4:3, however many pixels its mode has. */
    if (connector_is_analogue_tv(route->connector))
        monitor.pixel_aspect = 4.0f * (float)monitor.height / (3.0f * (float)monitor.width);
    return monitor;
}

struct output *kms_output_create(struct output_set *set, const struct kms_route *route,
                                 const struct output_style *style)
{
    struct monitor monitor = describe_monitor(route);
    struct kms_output *output = calloc(1, sizeof *output);
    char mode[MODE_NAME_SIZE];

    if (!output)
        return NULL;
    output->base.device_fd = route->card_fd;
    output->set = set;
    output->connector_id = route->connector->state->connector_id;
    output->crtc_id = route->crtc_id;
    output->mode = route->mode;
    output->inherited = (struct inherited_state){
        .card_fd = route->card_fd,
        .connector_id = output->connector_id,
        .crtc_id = output->crtc_id,
    };
    if (route->previous)
        output->previous = *route->previous;
    if (!add_buffers(output, style->format, &monitor) ||
        !output_init(&output->base, &monitor, style)) {
        int cause = errno;
        kms_output_destroy(&output->base);
        errno = cause;
        return NULL;
    }
    mode_name(&output->mode, mode);
    log_verbose("%s: %s, %s, rotated by %d degrees", monitor.name, mode,
                monitor.format == PIXELS_RGB565 ? "rgb565" : "xrgb8888",
                output->base.scaling.rotation);
    return &output->base;
}

/* The old picture goes back before our buffers go, so that the monitor does not lose its signal. */
void kms_output_destroy(struct output *base)
{
    struct kms_output *output = kms_output_of(base);
    drmModeCrtc *previous = &output->previous;

    inherited_state_restore(&output->inherited);
    if (output->needs_restore && previous->mode_valid && previous->buffer_id)
        drmModeSetCrtc(base->device_fd, output->crtc_id, previous->buffer_id, previous->x,
                       previous->y, &output->connector_id, 1, &previous->mode);
    for (size_t i = 0; i < COUNT(output->buffers); i++)
        buffer_finish(&output->buffers[i], base->device_fd);
    output_finish(base);
    free(output);
}

/* These three return 0 or an errno value. */

static int set_mode(struct kms_output *output, uint32_t framebuffer_id)
{
    output->needs_restore = true;
    inherited_state_reset(&output->inherited);
    if (drmModeSetCrtc(output->base.device_fd, output->crtc_id, framebuffer_id, 0, 0,
                       &output->connector_id, 1, &output->mode) != 0)
        return errno;
    inherited_state_clear_layers(&output->inherited);
    return 0;
}

/* No damage report is needed: a driver that copies the buffer copies all of it at a flip. */
static int flip(struct kms_output *output, uint32_t framebuffer_id)
{
    if (drmModePageFlip(output->base.device_fd, output->crtc_id, framebuffer_id,
                        DRM_MODE_PAGE_FLIP_EVENT, output->set) != 0)
        return errno;
    return 0;
}

static int report_damage(int card_fd, uint32_t framebuffer_id, struct rect box)
{
    drmModeClip clip = {box.x, box.y, box.x + box.width, box.y + box.height};

    /* ENOSYS means that the driver scans the buffer out directly, and needs no report. */
    if (box.width && drmModeDirtyFB(card_fd, framebuffer_id, &clip, 1) != 0 && errno != ENOSYS)
        return errno;
    return 0;
}

struct presentation kms_output_present(struct output *base, const struct picture *picture)
{
    struct kms_output *output = kms_output_of(base);
    struct buffer *buffer = &output->buffers[output->back];
    struct damage damage = scaler_draw(base->scaler, picture, &buffer->canvas);
    struct presentation result = {.bytes = damage.bytes};

    if (!base->is_started) {
        result.error = set_mode(output, buffer->framebuffer_id);
    } else if (output->buffer_count == 2) {
        result.error = flip(output, buffer->framebuffer_id);
        result.is_pending = true;
    } else {
        result.error = report_damage(base->device_fd, buffer->framebuffer_id, damage.bounds);
    }
    if (!result.error && output->buffer_count == 2)
        output->back = !output->back;
    return result;
}

/* Goes on with the buffer that is in video memory already: there may be no room for the other. */
void kms_output_note_failure(struct output *base, int error)
{
    struct kms_output *output = kms_output_of(base);

    if (!base->is_started || output->buffer_count != 2)
        return;
    output->back = !output->back;
    if (++output->flip_failures == FLIP_FAILURES_MAX) {
        log_notice("%s: page flips fail (%s); the picture may tear", base->monitor.name,
                   strerror(error));
        output->buffer_count = 1;
    }
}

/* The output is looked up by its CRTC, because an event may arrive after its output has gone. */
static void handle_flip(int card_fd, unsigned sequence, unsigned seconds, unsigned microseconds,
                        unsigned crtc_id, void *flip_data)
{
    struct output_set *set = flip_data;

    (void)sequence, (void)seconds, (void)microseconds;
    for (int i = 0; i < set->output_count; i++) {
        struct output *base = set->outputs[i];
        if (base->device_fd != card_fd || kms_output_of(base)->crtc_id != crtc_id ||
            !base->is_pending)
            continue;
        kms_output_of(base)->flip_failures = 0;
        output_confirm(base);
    }
}

void kms_read_flip_events(int card_fd)
{
    drmEventContext context = {.version = 3, .page_flip_handler2 = handle_flip};

    drmHandleEvent(card_fd, &context);
}

bool kms_output_power_down(struct output *base)
{
    return property_set(base->device_fd, kms_output_of(base)->connector_id,
                        DRM_MODE_OBJECT_CONNECTOR, "DPMS", DRM_MODE_DPMS_OFF);
}
