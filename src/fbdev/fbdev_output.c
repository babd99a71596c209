#include "fbdev/fbdev_output.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "display/console.h"
#include "fbdev/backup.h"

struct fbdev_output {
    struct output base;
    char path[PATH_MAX];
    struct framebuffer_layout layout;
    struct canvas canvas;

    int backup_fd;   /* The descriptor is borrowed from the set-up. */
    bool has_drawn;  /* We have replaced the old picture. */
    int backup_slot; /* The slot is -1 if the old picture could not be saved. */
};

static struct fbdev_output *fbdev_output_of(struct output *output)
{
    return (struct fbdev_output *)output;
}

static struct monitor describe_monitor(const char *path, const struct framebuffer *device)
{
    struct monitor monitor = {
        .is_built_in = true,
        .width = device->layout.width,
        .height = device->layout.height,
        .upright_degrees = console_is_on_framebuffer(device->fd) ? console_rotation() : 0,
        .pitch = device->layout.pitch,
        .format = device->layout.format,
    };

    snprintf(monitor.name, sizeof monitor.name, "%s", framebuffer_name(path));
    return monitor;
}

struct output *fbdev_output_create(const char *path, const struct framebuffer *device,
                                   const struct display_setup *setup)
{
    struct monitor monitor = describe_monitor(path, device);
    struct fbdev_output *output = calloc(1, sizeof *output);

    if (!output)
        return NULL;
    output->base.device_fd = device->fd;
    snprintf(output->path, sizeof output->path, "%s", path);
    output->layout = device->layout;
    output->backup_fd = setup->backup_fd;
    output->canvas.pixels = framebuffer_map(device->fd, &output->layout);
    if (!output->canvas.pixels || !output_init(&output->base, &monitor, &setup->style)) {
        int cause = errno;
        fbdev_output_destroy(&output->base);
        errno = cause;
        return NULL;
    }
    if (setup->style.scaler == SCALER_PLANE)
        output->base.plane_problem = "a framebuffer device has no plane";
    log_verbose("%s: %s, %dx%d, %d bits, rotated by %d degrees", path, output->layout.driver,
                monitor.width, monitor.height, 8 * monitor.format.bytes,
                output->base.scaling.rotation);
    return &output->base;
}

static void clear(struct fbdev_output *output)
{
    const struct framebuffer_layout *layout = &output->layout;

    for (int y = 0; y < layout->height; y++)
        memset((uint8_t *)output->canvas.pixels + y * layout->pitch, 0,
               (size_t)layout->width * layout->format.bytes);
}

void fbdev_output_destroy(struct output *base)
{
    struct fbdev_output *output = fbdev_output_of(base);

    if (output->has_drawn && output->backup_slot >= 0) {
        backup_restore(output->backup_fd, output->backup_slot);
    } else if (output->has_drawn && fbdev_output_is_valid(base)) {
        clear(output);
        framebuffer_set_power(base->device_fd, true);
    }
    if (output->canvas.pixels)
        framebuffer_unmap(base->device_fd, &output->layout, output->canvas.pixels);
    output_finish(base);
    free(output);
}

bool fbdev_output_is_valid(struct output *base)
{
    return framebuffer_has_layout(base->device_fd, &fbdev_output_of(base)->layout);
}

/* Runs at the first picture: until our VT is in graphics mode, the console may draw and pan. */
static bool start(struct fbdev_output *output)
{
    if (!fbdev_output_is_valid(&output->base))
        return false;
    if (!output->has_drawn) {
        output->backup_slot =
            backup_save(output->backup_fd, output->path, &output->layout, output->canvas.pixels);
        if (output->backup_slot < 0)
            log_notice("%s: cannot save its picture (%s), so it will be left black", output->path,
                       strerror(errno));
    }
    output->has_drawn = true;
    output->canvas.drawn = false;
    framebuffer_set_power(output->base.device_fd, true);
    return true;
}

struct presentation fbdev_output_present(struct output *base, const struct picture *picture)
{
    struct fbdev_output *output = fbdev_output_of(base);

    if (!base->is_started && !start(output))
        return (struct presentation){.error = ENODEV};

    struct damage damage = scaler_draw(base->scaler, picture, &output->canvas);
    return (struct presentation){.bytes = damage.bytes};
}

/* Many drivers cannot blank, so the panel is also painted black. */
bool fbdev_output_power_down(struct output *base)
{
    if (!base->is_started)
        return false;
    clear(fbdev_output_of(base));
    return framebuffer_set_power(base->device_fd, false);
}
