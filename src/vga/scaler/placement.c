#include "vga/scaler/placement.h"

#include <math.h>

#define MONITOR_ASPECT (4.0f / 3.0f)

struct size {
    int width, height;
};

/* `shape` is the wanted width over height, counted in screen pixels. */
static struct size fit_aspect(struct size room, float shape)
{
    return (struct size){
        clamp_int((int)lroundf(room.height * shape), 1, room.width),
        clamp_int((int)lroundf(room.width / shape), 1, room.height),
    };
}

static float distortion(struct size size, float shape)
{
    return fabsf(logf(size.width / (size.height * shape)));
}

/* One axis keeps its largest factor; the other gives way for as long as that helps the shape. */
static struct size fit_integer(struct size room, float shape)
{
    struct size best = {room.width - room.width % FRAME_WIDTH,
                        room.height - room.height % FRAME_HEIGHT};

    if (!best.width || !best.height)
        return fit_aspect(room, shape);

    bool too_wide = best.width > best.height * shape;
    for (;;) {
        struct size next = too_wide ? (struct size){best.width - FRAME_WIDTH, best.height}
                                    : (struct size){best.width, best.height - FRAME_HEIGHT};

        if (!next.width || !next.height || distortion(next, shape) >= distortion(best, shape))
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
    struct size screen = {setup->width, setup->height};
    float screen_pixel = setup->pixel_aspect > 0 ? setup->pixel_aspect : 1;

    if (is_sideways(setup->rotation)) {
        screen = (struct size){setup->height, setup->width};
        screen_pixel = 1 / screen_pixel;
    }

    struct size size = {inside_margins(screen.width, setup->margin_percent),
                        inside_margins(screen.height, setup->margin_percent)};
    if (setup->mode == SCALE_ASPECT)
        size = fit_aspect(size, MONITOR_ASPECT / screen_pixel);
    else if (setup->mode == SCALE_INTEGER)
        size = fit_integer(size, MONITOR_ASPECT / screen_pixel);

    return (struct placement){
        .screen_width = screen.width,
        .screen_height = screen.height,
        .picture = {(screen.width - size.width) / 2, (screen.height - size.height) / 2, size.width,
                    size.height},
        .pixel_aspect = screen_pixel * (size.width * FRAME_HEIGHT) / (size.height * FRAME_WIDTH),
    };
}
