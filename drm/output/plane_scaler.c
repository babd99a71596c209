#include "drm/output/plane_scaler.h"

#include <stdlib.h>

#include "drm/property.h"
#include "vga/frame_shape.h"

struct plane_scaler {
    struct atomic_plane plane;
    uint64_t nearest_filter, previous_filter; /* Both are values of SCALING_FILTER. */
    struct scaler_setup screen;

    /* The buffers fit every shape of frame, so that one on the screen never has to be freed. */
    struct buffer buffers[2];
    int back_index; /* The next picture is drawn into this buffer. */

    /* The remaining fields hold for the size of frame that has passed the test commit. */
    struct frame_size frame;
    struct scaler *lookup; /* This software scaler has a factor of 1. */
    struct rect in_buffer;
    struct rect on_crtc;
};

static const char FILTER[] = "SCALING_FILTER";

/* Returns the frame's size as it is scanned out. */
static struct rect source_for(struct frame_size frame, int rotation)
{
    if (is_sideways(rotation))
        return (struct rect){.width = frame.height, .height = frame.width};
    return (struct rect){.width = frame.width, .height = frame.height};
}

/* Turns the picture's upright place on the monitor into scan-out coordinates. */
static struct rect target_for(struct placement placement)
{
    struct rect box = placement.picture;

    for (int turned = 0; turned < placement.rotation; turned += 90) {
        int height = is_sideways(turned) ? placement.monitor_width : placement.monitor_height;

        box = (struct rect){height - box.y - box.height, box.x, box.height, box.width};
    }
    return box;
}

/* Returns the problem, or NULL. */
static const char *set_up(struct plane_scaler *scaler, int card_fd, uint32_t crtc_id,
                          const struct kms_format *format)
{
    struct rect room =
        source_for((struct frame_size){FRAME_WIDTH_MAX, FRAME_HEIGHT_MAX}, scaler->screen.rotation);

    if (!atomic_plane_init(&scaler->plane, card_fd, crtc_id))
        return "the driver has no atomic interface";

    struct property filter = property_get(card_fd, scaler->plane.id, DRM_MODE_OBJECT_PLANE, FILTER);
    if (!property_find_enum(card_fd, filter.id, "Nearest Neighbor", &scaler->nearest_filter))
        return "the plane has no nearest-neighbour filter";
    scaler->previous_filter = filter.value;
    for (size_t i = 0; i < COUNT(scaler->buffers); i++) {
        if (!buffer_init(&scaler->buffers[i], card_fd, room.width, room.height, format))
            return "the card refuses the plane's buffers";
    }
    return NULL;
}

struct plane_scaler *plane_scaler_create(int card_fd, uint32_t crtc_id,
                                         const struct scaler_setup *screen,
                                         const struct kms_format *format, const char **problem)
{
    struct plane_scaler *scaler = calloc(1, sizeof *scaler);

    if (!scaler) {
        *problem = "memory is short";
        return NULL;
    }
    scaler->screen = *screen;
    *problem = set_up(scaler, card_fd, crtc_id, format);
    if (!*problem)
        return scaler;
    plane_scaler_destroy(scaler);
    return NULL;
}

void plane_scaler_destroy(struct plane_scaler *scaler)
{
    if (!scaler)
        return;

    int card_fd = scaler->plane.card_fd;
    /* The filter would outlive us, and the next master may not know that there is one. */
    if (scaler->lookup)
        property_set(card_fd, scaler->plane.id, DRM_MODE_OBJECT_PLANE, FILTER,
                     scaler->previous_filter);
    for (size_t i = 0; i < COUNT(scaler->buffers); i++)
        buffer_finish(&scaler->buffers[i], card_fd);
    scaler_destroy(scaler->lookup);
    free(scaler);
}

/* Every commit states the whole plane, because a legacy modeset resets its rectangles. */
static int commit(const struct plane_scaler *scaler, uint32_t flags, void *flip_data)
{
    const struct plane_change changes[] = {
        {PLANE_FB_ID, scaler->buffers[scaler->back_index].framebuffer_id},
        {PLANE_CRTC_ID, scaler->plane.crtc_id},
        {PLANE_SRC_X, 0},
        {PLANE_SRC_Y, 0},
        {PLANE_SRC_W, (uint64_t)scaler->in_buffer.width << 16},
        {PLANE_SRC_H, (uint64_t)scaler->in_buffer.height << 16},
        {PLANE_CRTC_X, scaler->on_crtc.x},
        {PLANE_CRTC_Y, scaler->on_crtc.y},
        {PLANE_CRTC_W, scaler->on_crtc.width},
        {PLANE_CRTC_H, scaler->on_crtc.height},
        {PLANE_SCALING_FILTER, scaler->nearest_filter},
    };

    return atomic_plane_commit(&scaler->plane, changes, COUNT(changes), flags, flip_data);
}

bool plane_scaler_prepare(struct plane_scaler *scaler, struct frame_size frame, int margin_percent)
{
    if (frame_size_equal(frame, scaler->frame) && margin_percent == scaler->screen.margin_percent)
        return true;

    scaler->frame = (struct frame_size){0};
    scaler->screen.margin_percent = margin_percent;
    scaler->in_buffer = source_for(frame, scaler->screen.rotation);
    scaler->on_crtc = target_for(place_picture(&scaler->screen, frame));
    if (commit(scaler, DRM_MODE_ATOMIC_TEST_ONLY, NULL) != 0)
        return false;

    struct scaler *lookup = scaler_create(&(struct scaler_setup){
        .width = scaler->in_buffer.width,
        .height = scaler->in_buffer.height,
        .pitch = scaler->buffers[0].pitch,
        .format = scaler->screen.format,
        .mode = SCALE_INTEGER,
        .rotation = scaler->screen.rotation,
        .simd = scaler->screen.simd,
    });
    if (!lookup)
        return false;
    scaler_destroy(scaler->lookup);
    scaler->lookup = lookup;
    scaler->frame = frame;
    return true;
}

struct presentation plane_scaler_present(struct plane_scaler *scaler, const struct picture *picture,
                                         void *flip_data)
{
    struct canvas *canvas = &scaler->buffers[scaler->back_index].canvas;
    size_t bytes = scaler_draw(scaler->lookup, picture, canvas).bytes;
    int error = commit(scaler, COMMIT_AS_FLIP, flip_data);

    if (!error)
        scaler->back_index = !scaler->back_index;
    return (struct presentation){.bytes = bytes, .error = error, .is_pending = true};
}
