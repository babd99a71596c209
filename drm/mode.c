#include "drm/mode.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static_assert(sizeof "65535x65535i@-1.23457e+100" <= MODE_NAME_SIZE, "any mode's name must fit");

/* The tolerance lets 60 stand for 59.94 where a monitor has only that. */
static const double TOLERANCE_HERTZ = 0.5;

static bool is_interlaced(const drmModeModeInfo *mode)
{
    return mode->flags & DRM_MODE_FLAG_INTERLACE;
}

double mode_hertz(const drmModeModeInfo *mode)
{
    double pixels = (double)mode->htotal * mode->vtotal;

    return pixels > 0 ? mode->clock * 1000.0 * (is_interlaced(mode) ? 2 : 1) / pixels : 0;
}

void mode_name(const drmModeModeInfo *mode, char name[MODE_NAME_SIZE])
{
    snprintf(name, MODE_NAME_SIZE, "%dx%d%s@%g", mode->hdisplay, mode->vdisplay,
             is_interlaced(mode) ? "i" : "", round(mode_hertz(mode) * 100) / 100);
}

static bool same_size(const drmModeModeInfo *a, const drmModeModeInfo *b)
{
    return a->hdisplay == b->hdisplay && a->vdisplay == b->vdisplay &&
           is_interlaced(a) == is_interlaced(b);
}

/* The aspect ratio that a mode announces is ignored. */
static bool same_timings(const drmModeModeInfo *a, const drmModeModeInfo *b)
{
    bool same_lines = a->hdisplay == b->hdisplay && a->hsync_start == b->hsync_start &&
                      a->hsync_end == b->hsync_end && a->htotal == b->htotal &&
                      a->hskew == b->hskew;
    bool same_frames = a->vdisplay == b->vdisplay && a->vsync_start == b->vsync_start &&
                       a->vsync_end == b->vsync_end && a->vtotal == b->vtotal &&
                       a->vscan == b->vscan;
    bool same_flags = ((a->flags ^ b->flags) & ~DRM_MODE_FLAG_PIC_AR_MASK) == 0;

    return a->clock == b->clock && same_lines && same_frames && same_flags;
}

/* A TV offers the same timings once for each aspect ratio. */
static bool repeats_an_earlier_mode(const drmModeConnector *connector, int index)
{
    for (int i = 0; i < index; i++) {
        if (same_timings(&connector->modes[i], &connector->modes[index]))
            return true;
    }
    return false;
}

void mode_list(const drmModeConnector *connector, char *list, size_t size)
{
    const drmModeModeInfo *last = NULL;
    size_t used = 0;

    list[0] = '\0';
    for (int i = 0; i < connector->count_modes && used + MODE_NAME_SIZE < size; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        char name[MODE_NAME_SIZE];

        if (repeats_an_earlier_mode(connector, i))
            continue;
        /* A TV has dozens of modes, so further rates of one size are given as "/50". */
        mode_name(mode, name);
        if (last && same_size(mode, last))
            used += (size_t)snprintf(list + used, size - used, "/%s", strchr(name, '@') + 1);
        else
            used += (size_t)snprintf(list + used, size - used, "%s%s", last ? " " : "", name);
        last = mode;
    }
}

bool mode_is_offered(const drmModeConnector *connector, const drmModeModeInfo *mode)
{
    for (int i = 0; i < connector->count_modes; i++) {
        const drmModeModeInfo *offered = &connector->modes[i];
        if (same_size(offered, mode) &&
            fabs(mode_hertz(offered) - mode_hertz(mode)) < TOLERANCE_HERTZ)
            return true;
    }
    return false;
}

/*
 * Among the modes of the requested size, the right interlacing counts most, and then the nearest
 * rate. The kernel sorts the best mode first, so the first among equals wins.
 */
static const drmModeModeInfo *find_exact(const drmModeConnector *connector,
                                         struct mode_request request)
{
    const drmModeModeInfo *best = NULL;
    double best_error = HUGE_VAL;

    for (int i = 0; i < connector->count_modes; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        double rate_error = request.hertz > 0 ? fabs(mode_hertz(mode) - request.hertz) : 0;
        double error = rate_error + (is_interlaced(mode) != request.interlaced);

        if (mode->hdisplay == request.width && mode->vdisplay == request.height &&
            rate_error < TOLERANCE_HERTZ && error < best_error) {
            best = mode;
            best_error = error;
        }
    }
    return best;
}

static const drmModeModeInfo *find_preferred(const drmModeConnector *connector)
{
    for (int i = 0; i < connector->count_modes; i++) {
        if (connector->modes[i].type & DRM_MODE_TYPE_PREFERRED)
            return &connector->modes[i];
    }
    return &connector->modes[0];
}

bool mode_choose(const drmModeConnector *connector, const drmModeModeInfo *current,
                 struct mode_request request, drmModeModeInfo *chosen)
{
    const drmModeModeInfo *found;

    if (request.kind == MODE_EXACT)
        found = find_exact(connector, request);
    else if (request.kind == MODE_CURRENT && current && mode_is_offered(connector, current))
        found = current;
    else
        found = find_preferred(connector);
    if (!found)
        return false;

    /*
     * The timings that are set keep their aspect flag, because another would cost a full modeset.
     * New timings get none, so the kernel picks the usual one, whichever the TV has listed first.
     */
    if (current && same_timings(found, current)) {
        *chosen = *current;
    } else {
        *chosen = *found;
        chosen->flags &= ~DRM_MODE_FLAG_PIC_AR_MASK;
    }
    return true;
}
