#include "drm/mode.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool is_interlaced(const drmModeModeInfo *mode)
{
    return mode->flags & DRM_MODE_FLAG_INTERLACE;
}

/* The mode's own vrefresh is rounded, and cannot tell 59.94 from 60. */
static double hertz_of(const drmModeModeInfo *mode)
{
    double pixels = (double)mode->htotal * mode->vtotal;

    return pixels > 0 ? mode->clock * 1000.0 * (is_interlaced(mode) ? 2 : 1) / pixels : 0;
}

void mode_name(const drmModeModeInfo *mode, char name[MODE_NAME_SIZE])
{
    snprintf(name, MODE_NAME_SIZE, "%dx%d%s@%g", mode->hdisplay, mode->vdisplay,
             is_interlaced(mode) ? "i" : "", round(hertz_of(mode) * 100) / 100);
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

        /* A TV has dozens, so further rates of one size are given as "/50". */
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
        if (same_size(offered, mode) && fabs(hertz_of(offered) - hertz_of(mode)) < 0.5)
            return true;
    }
    return false;
}

/* The kernel sorts the best mode first, so among equals the first wins. */
static const drmModeModeInfo *find_exact(const drmModeConnector *connector,
                                         struct mode_request wish)
{
    const drmModeModeInfo *best = NULL;
    double least = HUGE_VAL;

    for (int i = 0; i < connector->count_modes; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        double off = wish.hertz > 0 ? fabs(hertz_of(mode) - wish.hertz) : 0;
        double fault = off + (is_interlaced(mode) != wish.interlaced);

        if (mode->hdisplay == wish.width && mode->vdisplay == wish.height && off < 0.5 &&
            fault < least) {
            best = mode;
            least = fault;
        }
    }
    return best;
}

const drmModeModeInfo *mode_choose(const drmModeConnector *connector,
                                   const drmModeModeInfo *current, struct mode_request wish)
{
    if (wish.kind == MODE_EXACT)
        return find_exact(connector, wish);
    if (wish.kind == MODE_CURRENT && current && mode_is_offered(connector, current))
        return current;
    for (int i = 0; i < connector->count_modes; i++) {
        if (connector->modes[i].type & DRM_MODE_TYPE_PREFERRED)
            return &connector->modes[i];
    }
    return &connector->modes[0];
}
