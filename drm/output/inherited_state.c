#include "drm/output/inherited_state.h"

#include <assert.h>
#include <stdlib.h>

#include "drm/plane.h"
#include "drm/property.h"

static const struct inherited_property {
    const char *name;
    uint32_t object_type;
    bool is_blob;            /* The property's value is the id of a blob, or 0 for none. */
    bool must_fit_the_plane; /* The kernel checks it against the framebuffer on the plane. */
    uint64_t neutral;        /* With this value our pixels are shown as they are. */
} properties[] = {
    {"rotation", DRM_MODE_OBJECT_PLANE, .neutral = DRM_MODE_ROTATE_0, .must_fit_the_plane = true},
    {"alpha", DRM_MODE_OBJECT_PLANE, .neutral = UINT16_MAX},
    {"DEGAMMA_LUT", DRM_MODE_OBJECT_CRTC, .is_blob = true},
    {"CTM", DRM_MODE_OBJECT_CRTC, .is_blob = true},
    {"GAMMA_LUT", DRM_MODE_OBJECT_CRTC, .is_blob = true},
    {"Colorspace", DRM_MODE_OBJECT_CONNECTOR, .neutral = 0}, /* Colorspace 0 is "Default". */
    {"HDR_OUTPUT_METADATA", DRM_MODE_OBJECT_CONNECTOR, .is_blob = true},
};

static_assert(COUNT(properties) == INHERITED_PROPERTY_COUNT, "each property has a place in saved");

static uint32_t object_of(const struct inherited_state *state, const struct inherited_property *row)
{
    if (row->object_type == DRM_MODE_OBJECT_PLANE)
        return state->plane_id;
    return row->object_type == DRM_MODE_OBJECT_CRTC ? state->crtc_id : state->connector_id;
}

static bool try_to_set(const struct inherited_state *state, const struct inherited_property *row,
                       uint64_t value)
{
    return property_set(state->card_fd, object_of(state, row), row->object_type, row->name, value);
}

/*
 * A quarter turn swaps width and height, so the framebuffer on the plane no longer fits and the
 * kernel refuses. An empty plane takes any rotation. Where the driver will not empty it while the
 * CRTC is on, we switch the CRTC off too. That comes last, because the monitor loses its signal.
 */
static bool set(const struct inherited_state *state, const struct inherited_property *row,
                uint64_t value)
{
    if (try_to_set(state, row, value))
        return true;
    if (!row->must_fit_the_plane)
        return false;

    plane_disable(state->card_fd, state->plane_id);
    if (try_to_set(state, row, value))
        return true;
    drmModeSetCrtc(state->card_fd, state->crtc_id, 0, 0, 0, NULL, 0, NULL);
    return try_to_set(state, row, value);
}

static void reset_property(const struct inherited_state *state,
                           const struct inherited_property *row, struct saved_property *saved)
{
    struct property found =
        property_get(state->card_fd, object_of(state, row), row->object_type, row->name);

    if (!found.id || found.value == row->neutral)
        return;

    /* A blob is copied first, because the kernel frees it once nothing refers to it. */
    drmModePropertyBlobRes *blob =
        row->is_blob ? drmModeGetPropertyBlob(state->card_fd, (uint32_t)found.value) : NULL;
    if (set(state, row, row->neutral) && !saved->is_saved)
        *saved = (struct saved_property){.is_saved = true, .value = found.value, .blob = blob};
    else
        drmModeFreePropertyBlob(blob);
}

void inherited_state_reset(struct inherited_state *state)
{
    if (!state->plane_id)
        state->plane_id = plane_find_primary(state->card_fd, state->crtc_id);
    for (size_t i = 0; i < COUNT(properties); i++)
        reset_property(state, &properties[i], &state->saved[i]);
}

static void restore_property(const struct inherited_state *state,
                             const struct inherited_property *row,
                             const struct saved_property *saved)
{
    const drmModePropertyBlobRes *blob = saved->blob;
    uint32_t blob_id;

    if (!blob) {
        set(state, row, saved->value);
    } else if (drmModeCreatePropertyBlob(state->card_fd, blob->data, blob->length, &blob_id) == 0) {
        set(state, row, blob_id);
        drmModeDestroyPropertyBlob(state->card_fd, blob_id); /* The property keeps it alive. */
    }
}

void inherited_state_restore(struct inherited_state *state)
{
    for (size_t i = 0; i < COUNT(properties); i++) {
        if (state->saved[i].is_saved)
            restore_property(state, &properties[i], &state->saved[i]);
        drmModeFreePropertyBlob(state->saved[i].blob);
        state->saved[i] = (struct saved_property){0};
    }
}

static void set_linear_legacy_gamma(int card_fd, uint32_t crtc_id)
{
    drmModeCrtc *crtc = drmModeGetCrtc(card_fd, crtc_id);
    uint32_t size = crtc ? (uint32_t)crtc->gamma_size : 0;
    uint16_t *linear = size > 1 ? calloc(size, sizeof *linear) : NULL;

    if (linear) {
        for (uint32_t i = 0; i < size; i++)
            linear[i] = (uint16_t)(i * UINT16_MAX / (size - 1));
        drmModeCrtcSetGamma(card_fd, crtc_id, size, linear, linear, linear);
    }
    free(linear);
    drmModeFreeCrtc(crtc);
}

void inherited_state_clear_layers(const struct inherited_state *state)
{
    struct property gamma =
        property_get(state->card_fd, state->crtc_id, DRM_MODE_OBJECT_CRTC, "GAMMA_LUT");

    drmModeSetCursor(state->card_fd, state->crtc_id, 0, 0, 0);
    plane_disable_all_but_primary(state->card_fd, state->crtc_id);
    if (!gamma.id || gamma.value)
        set_linear_legacy_gamma(state->card_fd, state->crtc_id);
}
