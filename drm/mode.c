#include "drm/mode.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static_assert(sizeof "65535x65535i@-1.23457e+100" <= MODE_NAME_SIZE, "any mode's name must fit");

/* In hertz. It lets 60 stand for 59.94 where a monitor has only that. */
static const double RATE_TOLERANCE = 0.5;

static bool is_interlaced(const drmModeModeInfo *mode)
{
    return mode->flags & DRM_MODE_FLAG_INTERLACE;
}

/* In hertz. The mode's own vrefresh is rounded, and cannot tell 59.94 from 60. */
static double refresh_rate(const drmModeModeInfo *mode)
{
    double pixels = (double)mode->htotal * mode->vtotal;

    return pixels > 0 ? mode->clock * 1000.0 * (is_interlaced(mode) ? 2 : 1) / pixels : 0;
}

void mode_name(const drmModeModeInfo *mode, char name[MODE_NAME_SIZE])
{
    snprintf(name, MODE_NAME_SIZE, "%dx%d%s@%g", mode->hdisplay, mode->vdisplay,
             is_interlaced(mode) ? "i" : "", round(refresh_rate(mode) * 100) / 100);
}

static bool same_size(const drmModeModeInfo *a, const drmModeModeInfo *b)
{
    return a->hdisplay == b->hdisplay && a->vdisplay == b->vdisplay &&
           is_interlaced(a) == is_interlaced(b);
}

void mode_list(const drmModeConnector *connector, char *list, size_t size)
{
    size_t used = 0;

    list[0] = '\0';
    for (int i = 0; i < connector->count_modes && used + MODE_NAME_SIZE < size; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        char name[MODE_NAME_SIZE];

        /* A TV has dozens of modes, so further rates of one size are given as "/50". */
        mode_name(mode, name);
        if (i && same_size(mode, mode - 1))
            used += (size_t)snprintf(list + used, size - used, "/%s", strchr(name, '@') + 1);
        else
            used += (size_t)snprintf(list + used, size - used, "%s%s", i ? " " : "", name);
    }
}

bool mode_is_offered(const drmModeConnector *connector, const drmModeModeInfo *mode)
{
    for (int i = 0; i < connector->count_modes; i++) {
        const drmModeModeInfo *offered = &connector->modes[i];
        if (same_size(offered, mode) &&
            fabs(refresh_rate(offered) - refresh_rate(mode)) < RATE_TOLERANCE)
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
        double rate_error = request.hertz > 0 ? fabs(refresh_rate(mode) - request.hertz) : 0;
        double error = rate_error + (is_interlaced(mode) != request.interlaced);

        if (mode->hdisplay == request.width && mode->vdisplay == request.height &&
            rate_error < RATE_TOLERANCE && error < best_error) {
            best = mode;
            best_error = error;
        }
    }
    return best;
}

const drmModeModeInfo *mode_choose(const drmModeConnector *connector,
                                   const drmModeModeInfo *current, struct mode_request request)
{
    if (request.kind == MODE_EXACT)
        return find_exact(connector, request);
    if (request.kind == MODE_CURRENT && current && mode_is_offered(connector, current))
        return current;
    for (int i = 0; i < connector->count_modes; i++) {
        if (connector->modes[i].type & DRM_MODE_TYPE_PREFERRED)
            return &connector->modes[i];
    }
    return &connector->modes[0];
}
