#include "vga/scaler/placement.h"

#include <math.h>

#define VGA_ASPECT (4.0f / 3.0f)

struct size {
    int width, height;
};

/* The largest size that fits and has `aspect`: width over height, in the monitor's pixels. */
static struct size fit_aspect(struct size available, float aspect)
{
    return (struct size){
        clamp_int((int)lroundf(available.height * aspect), 1, available.width),
        clamp_int((int)lroundf(available.width / aspect), 1, available.height),
    };
}

/* Logarithmic, so that twice too wide is as bad as twice too tall. */
static float aspect_error(struct size size, float aspect)
{
    return fabsf(logf(size.width / (size.height * aspect)));
}

/*
 * Starts from the largest whole factor on each axis, then lowers the factor of the axis that is too
 * long for as long as that brings the size nearer to `aspect`.
 */
static struct size fit_integer(struct size available, float aspect)
{
    struct size best = {available.width - available.width % FRAME_WIDTH,
                        available.height - available.height % FRAME_HEIGHT};

    if (!best.width || !best.height)
        return fit_aspect(available, aspect);

    bool too_wide = best.width > best.height * aspect;
    for (;;) {
        struct size next = too_wide ? (struct size){best.width - FRAME_WIDTH, best.height}
                                    : (struct size){best.width, best.height - FRAME_HEIGHT};

        if (!next.width || !next.height || aspect_error(next, aspect) >= aspect_error(best, aspect))
            return best;
        best = next;
    }
}

static int inside_margins(int length, int percent)
{
    return length - 2 * (length * percent / 100);
}

struct placement place_picture(const struct scaler_setup *setup)
{
    struct size monitor = {setup->width, setup->height};
    float monitor_pixel_aspect = setup->pixel_aspect > 0 ? setup->pixel_aspect : 1;

    if (is_sideways(setup->rotation)) {
        monitor = (struct size){setup->height, setup->width};
        monitor_pixel_aspect = 1 / monitor_pixel_aspect;
    }

    struct size size = {inside_margins(monitor.width, setup->margin_percent),
                        inside_margins(monitor.height, setup->margin_percent)};
    if (setup->mode == SCALE_ASPECT)
        size = fit_aspect(size, VGA_ASPECT / monitor_pixel_aspect);
    else if (setup->mode == SCALE_INTEGER)
        size = fit_integer(size, VGA_ASPECT / monitor_pixel_aspect);

    return (struct placement){
        .monitor_width = monitor.width,
        .monitor_height = monitor.height,
        .picture = {(monitor.width - size.width) / 2, (monitor.height - size.height) / 2,
                    size.width, size.height},
        .pixel_aspect =
            monitor_pixel_aspect * (size.width * FRAME_HEIGHT) / (size.height * FRAME_WIDTH),
    };
}
