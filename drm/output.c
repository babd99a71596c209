#include "drm/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drm.h>

#include "base/log.h"
#include "drm/card.h"
#include "drm/mode.h"
#include "drm/property.h"

enum { MOST_FLIP_FAILURES = 3, MOST_FAILURES = 10, NO_PICTURE = -1 };

static const nanoseconds FLIP_LIMIT = SECOND;
static const nanoseconds REST = 100 * MILLISECOND; /* for each failure in a row */

static enum pixel_format format_of_card(int card)
{
    uint64_t depth = 0;

    drmGetCap(card, DRM_CAP_DUMB_PREFERRED_DEPTH, &depth);
    return depth == 16 ? PIXELS_RGB565 : PIXELS_XRGB8888;
}

static bool add_buffer(struct output *output, enum pixel_format format)
{
    if (!buffer_init(&output->buffers[output->buffer_count], output->card, output->mode.hdisplay,
                     output->mode.vdisplay, format))
        return false;
    output->buffer_count++;
    return true;
}

static bool add_buffers(struct output *output, int wish, enum pixel_format *format)
{
    *format = wish == FORMAT_AS_CARD ? format_of_card(output->card) : (enum pixel_format)wish;
    if (!add_buffer(output, *format)) {
        *format = *format == PIXELS_RGB565 ? PIXELS_XRGB8888 : PIXELS_RGB565;
        if (wish != FORMAT_AS_CARD || !add_buffer(output, *format))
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
        .rotation = style->rotation == ROTATE_AS_PANEL ? connector_rotation(output->card, connector)
                                                       : style->rotation,
        .margin_percent = style->margin_percent,
        .simd = simd_best_path(),
    };
    char name[MODE_NAME_SIZE];

    if (connector_is_analogue_tv(connector)) /* 4:3, however many pixels its mode has */
        setup.pixel_aspect = 4.0f * (float)setup.height / (3.0f * (float)setup.width);
    mode_name(&output->mode, name);
    log_verbose("%s: %s, %s, turned %d degrees", output->name, name,
                format == PIXELS_RGB565 ? "rgb565" : "xrgb8888", setup.rotation);
    output->scaler = scaler_create(&setup);
    return output->scaler != NULL;
}

struct output *output_create(int card, const struct connector *connector, uint32_t crtc_id,
                             const drmModeModeInfo *mode, const drmModeCrtc *before,
                             const struct output_style *style)
{
    struct output *output = calloc(1, sizeof *output);
    enum pixel_format format;

    if (!output)
        return NULL;
    output->card = card;
    output->connector_id = connector->state->connector_id;
    output->crtc_id = crtc_id;
    memcpy(output->name, connector->name, sizeof output->name);
    output->built_in = connector_is_built_in(connector);
    output->mode = *mode;
    output->serial = NO_PICTURE;
    if (before)
        output->before = *before;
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
    drmModeCrtc *before = &output->before;
    if (output->touched && before->mode_valid && before->buffer_id)
        drmModeSetCrtc(output->card, output->crtc_id, before->buffer_id, before->x, before->y,
                       &output->connector_id, 1, &before->mode);
    for (size_t i = 0; i < COUNT(output->buffers); i++)
        buffer_finish(&output->buffers[i], output->card);
    scaler_destroy(output->scaler);
    free(output);
}

bool output_is_ready(const struct output *output, nanoseconds now)
{
    return !output->flipping && now >= output->busy_until && !output_is_broken(output);
}

bool output_is_broken(const struct output *output)
{
    return output->failures >= MOST_FAILURES;
}

void output_relight(struct output *output)
{
    output->mode_is_set = false;
    output->serial = NO_PICTURE;
}

/* Goes on with the buffer that the card already holds: it may have no room for the other. */
static void forgo_flip(struct output *output, int error)
{
    output->back = !output->back;
    if (++output->flip_failures == MOST_FLIP_FAILURES) {
        log_notice("%s: page flips fail (%s); the picture may tear", output->name, strerror(error));
        output->buffer_count = 1;
    }
}

static void stumble(struct output *output, int error, nanoseconds now)
{
    log_verbose("%s: %s; setting the mode again", output->name, strerror(error));
    if (output->mode_is_set && output->buffer_count == 2)
        forgo_flip(output, error);
    output->last_error = error;
    output->flipping = false;
    output->busy_until = now + ++output->failures * REST;
    output_relight(output);
}

static int set_mode(struct output *output, uint32_t framebuffer_id)
{
    output->touched = true;
    if (drmModeSetCrtc(output->card, output->crtc_id, framebuffer_id, 0, 0, &output->connector_id,
                       1, &output->mode) != 0)
        return errno;
    card_clear_crtc(output->card, output->crtc_id);
    output->mode_is_set = true;
    return 0;
}

/* A flip to another buffer tells a copying driver that everything has changed. */
static int flip(struct output *output, uint32_t framebuffer_id, nanoseconds now)
{
    if (drmModePageFlip(output->card, output->crtc_id, framebuffer_id, DRM_MODE_PAGE_FLIP_EVENT,
                        output->flip_data) != 0)
        return errno;
    output->flipping = true;
    output->busy_until = now + FLIP_LIMIT;
    return 0;
}

static int report_damage(struct output *output, uint32_t framebuffer_id, struct rect box)
{
    drmModeClip clip = {box.x, box.y, box.x + box.width, box.y + box.height};

    /* ENOSYS: the driver scans the buffer out as it is. */
    if (box.width && drmModeDirtyFB(output->card, framebuffer_id, &clip, 1) != 0 && errno != ENOSYS)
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
        stumble(output, error, now);
    else if (output->buffer_count == 2)
        output->back = !output->back;
    return damage.bytes;
}

void output_flipped(struct output *output)
{
    if (!output->flipping)
        return;
    output->flipping = false;
    output->busy_until = 0;
    output->failures = output->flip_failures = 0;
}

void output_check(struct output *output, nanoseconds now)
{
    if (now < output->busy_until)
        return;
    output->busy_until = 0;
    if (output->flipping)
        stumble(output, ETIMEDOUT, now);
}

void output_power_down(struct output *output)
{
    if (!property_set(output->card, output->connector_id, DRM_MODE_OBJECT_CONNECTOR, "DPMS",
                      DRM_MODE_DPMS_OFF))
        log_verbose("%s: cannot be powered down, so it stays black", output->name);
}
