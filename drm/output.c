#include "drm/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drm.h>

#include "base/log.h"
#include "drm/mode.h"
#include "drm/property.h"

enum { FLIP_FAILURES_MAX = 3, FAILURES_MAX = 10, NO_PICTURE = -1 };

static const nanoseconds FLIP_TIMEOUT = SECOND;
static const nanoseconds RETRY_DELAY = 100 * MILLISECOND; /* Times the failures in a row. */

static enum pixel_format preferred_format(int card_fd)
{
    uint64_t depth = 0;

    drmGetCap(card_fd, DRM_CAP_DUMB_PREFERRED_DEPTH, &depth);
    return depth == 16 ? PIXELS_RGB565 : PIXELS_XRGB8888;
}

static bool add_buffer(struct output *output, enum pixel_format format)
{
    if (!buffer_init(&output->buffers[output->buffer_count], output->card_fd, output->mode.hdisplay,
                     output->mode.vdisplay, format))
        return false;
    output->buffer_count++;
    return true;
}

/* Sets *format to the one in use. FORMAT_AS_CARD falls back to the other if the card refuses. */
static bool add_buffers(struct output *output, int requested, enum pixel_format *format)
{
    *format = requested == FORMAT_AS_CARD ? preferred_format(output->card_fd)
                                          : (enum pixel_format)requested;
    if (!add_buffer(output, *format)) {
        *format = *format == PIXELS_RGB565 ? PIXELS_XRGB8888 : PIXELS_RGB565;
        if (requested != FORMAT_AS_CARD || !add_buffer(output, *format))
            return false;
    }
    if (!add_buffer(output, *format))
        log_notice("%s: no memory for a second buffer; the picture may tear", output->name);
    return true;
}

static bool add_scaler(struct output *output, const struct connector *connector,
                       const struct output_style *style, enum pixel_format format)
{
    struct scaler_setup setup = {
        .width = output->mode.hdisplay,
        .height = output->mode.vdisplay,
        .pitch = output->buffers[0].pitch,
        .format = format,
        .mode = style->scale,
        .rotation = style->rotation == ROTATE_AS_PANEL
                        ? connector_rotation(output->card_fd, connector)
                        : style->rotation,
        .margin_percent = style->margin_percent,
        .simd = simd_best_path(),
    };
    char name[MODE_NAME_SIZE];

    /* An analogue TV is 4:3, however many pixels its mode has. */
    if (connector_is_analogue_tv(connector))
        setup.pixel_aspect = 4.0f * (float)setup.height / (3.0f * (float)setup.width);
    mode_name(&output->mode, name);
    log_verbose("%s: %s, %s, rotated by %d degrees", output->name, name,
                format == PIXELS_RGB565 ? "rgb565" : "xrgb8888", setup.rotation);
    output->scaler = scaler_create(&setup);
    return output->scaler != NULL;
}

struct output *output_create(int card_fd, const struct connector *connector, uint32_t crtc_id,
                             const drmModeModeInfo *mode, const drmModeCrtc *previous,
                             const struct output_style *style)
{
    struct output *output = calloc(1, sizeof *output);
    enum pixel_format format;

    if (!output)
        return NULL;
    output->card_fd = card_fd;
    output->connector_id = connector->state->connector_id;
    output->crtc_id = crtc_id;
    memcpy(output->name, connector->name, sizeof output->name);
    output->is_built_in = connector_is_built_in(connector);
    output->mode = *mode;
    output->serial = NO_PICTURE;
    output->inherited = (struct inherited_state){
        .card_fd = card_fd,
        .connector_id = output->connector_id,
        .crtc_id = crtc_id,
    };
    if (previous)
        output->previous = *previous;
    if (add_buffers(output, style->format, &format) && add_scaler(output, connector, style, format))
        return output;

    int cause = errno;
    output_destroy(output);
    errno = cause;
    return NULL;
}

void output_destroy(struct output *output)
{
    if (!output)
        return;
    inherited_state_restore(&output->inherited);

    drmModeCrtc *previous = &output->previous;
    if (output->needs_restore && previous->mode_valid && previous->buffer_id)
        drmModeSetCrtc(output->card_fd, output->crtc_id, previous->buffer_id, previous->x,
                       previous->y, &output->connector_id, 1, &previous->mode);
    for (size_t i = 0; i < COUNT(output->buffers); i++)
        buffer_finish(&output->buffers[i], output->card_fd);
    scaler_destroy(output->scaler);
    free(output);
}

bool output_is_ready(const struct output *output, nanoseconds now)
{
    return !output->flip_pending && now >= output->busy_until && !output_is_broken(output);
}

bool output_is_showing(const struct output *output, int64_t serial)
{
    return output->serial == serial && !output->flip_pending;
}

bool output_is_broken(const struct output *output)
{
    return output->failures >= FAILURES_MAX;
}

void output_request_modeset(struct output *output)
{
    output->mode_is_set = false;
    output->serial = NO_PICTURE;
}

/* Goes on with the buffer that is in video memory already: there may be no room for the other. */
static void count_failed_flip(struct output *output, int error)
{
    output->back = !output->back;
    if (++output->flip_failures == FLIP_FAILURES_MAX) {
        log_notice("%s: page flips fail (%s); the picture may tear", output->name, strerror(error));
        output->buffer_count = 1;
    }
}

static void retry_after_error(struct output *output, int error, nanoseconds now)
{
    log_verbose("%s: %s; setting the mode again", output->name, strerror(error));
    if (output->mode_is_set && output->buffer_count == 2)
        count_failed_flip(output, error);
    output->last_error = error;
    output->flip_pending = false;
    output->failures++;
    output->busy_until = now + output->failures * RETRY_DELAY;
    output_request_modeset(output);
}

static int set_mode(struct output *output, uint32_t framebuffer_id)
{
    output->needs_restore = true;
    inherited_state_reset(&output->inherited);
    if (drmModeSetCrtc(output->card_fd, output->crtc_id, framebuffer_id, 0, 0,
                       &output->connector_id, 1, &output->mode) != 0)
        return errno;
    inherited_state_clear_layers(&output->inherited);
    output->mode_is_set = true;
    return 0;
}

/* No damage report is needed: a driver that copies the buffer copies all of it at a flip. */
static int flip(struct output *output, uint32_t framebuffer_id, nanoseconds now)
{
    if (drmModePageFlip(output->card_fd, output->crtc_id, framebuffer_id, DRM_MODE_PAGE_FLIP_EVENT,
                        output->flip_data) != 0)
        return errno;
    output->flip_pending = true;
    output->busy_until = now + FLIP_TIMEOUT;
    return 0;
}

static int report_damage(struct output *output, uint32_t framebuffer_id, struct rect box)
{
    drmModeClip clip = {box.x, box.y, box.x + box.width, box.y + box.height};

    /* ENOSYS means that the driver scans the buffer out directly, and needs no report. */
    if (box.width && drmModeDirtyFB(output->card_fd, framebuffer_id, &clip, 1) != 0 &&
        errno != ENOSYS)
        return errno;
    output->failures = 0;
    return 0;
}

size_t output_present(struct output *output, const struct picture *picture, int64_t serial,
                      nanoseconds now)
{
    if (output->serial == serial || !output_is_ready(output, now))
        return 0;

    struct buffer *buffer = &output->buffers[output->back];
    struct damage damage = scaler_draw(output->scaler, picture, &buffer->canvas);
    int error;

    if (!output->mode_is_set)
        error = set_mode(output, buffer->framebuffer_id);
    else if (output->buffer_count == 2)
        error = flip(output, buffer->framebuffer_id, now);
    else
        error = report_damage(output, buffer->framebuffer_id, damage.bounds);

    output->serial = serial;
    if (error)
        retry_after_error(output, error, now);
    else if (output->buffer_count == 2)
        output->back = !output->back;
    return damage.bytes;
}

void output_flip_done(struct output *output)
{
    if (!output->flip_pending)
        return;
    output->flip_pending = false;
    output->busy_until = 0;
    output->failures = output->flip_failures = 0;
}

void output_update(struct output *output, nanoseconds now)
{
    if (now < output->busy_until)
        return;
    output->busy_until = 0;
    if (output->flip_pending)
        retry_after_error(output, ETIMEDOUT, now);
}

nanoseconds output_deadline(const struct output *output)
{
    return output->busy_until ? output->busy_until : NEVER;
}

void output_power_down(struct output *output)
{
    if (!property_set(output->card_fd, output->connector_id, DRM_MODE_OBJECT_CONNECTOR, "DPMS",
                      DRM_MODE_DPMS_OFF))
        log_verbose("%s: cannot be powered down, so it stays black", output->name);
}
