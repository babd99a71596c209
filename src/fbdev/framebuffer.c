#include "fbdev/framebuffer.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <linux/fb.h>
#include <linux/major.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/log.h"

/* The scaler counts a line's bytes in an int, and multiplies lengths by the frame's size. */
enum { SIDE_PIXELS_MAX = 16384 };

struct screen_info {
    struct fb_fix_screeninfo fixed;
    struct fb_var_screeninfo variable;
};

bool is_framebuffer_path(const char *path)
{
    struct stat node;

    if (stat(path, &node) != 0)
        return fnmatch("/dev/fb*", path, 0) == 0;
    return S_ISCHR(node.st_mode) && major(node.st_rdev) == FB_MAJOR;
}

const char *framebuffer_name(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

static bool read_info(int fd, struct screen_info *info)
{
    return ioctl(fd, FBIOGET_FSCREENINFO, &info->fixed) == 0 &&
           ioctl(fd, FBIOGET_VSCREENINFO, &info->variable) == 0;
}

static struct channel_bits bits_of(struct fb_bitfield field)
{
    return (struct channel_bits){field.length ? (int)field.offset : 0, (int)field.length};
}

static struct framebuffer_layout layout_of(const struct screen_info *info)
{
    const struct fb_fix_screeninfo *fixed = &info->fixed;
    const struct fb_var_screeninfo *variable = &info->variable;
    size_t bytes = variable->bits_per_pixel / 8;
    struct framebuffer_layout layout = {
        .width = (int)variable->xres,
        .height = (int)variable->yres,
        .pitch = fixed->line_length ? fixed->line_length : variable->xres_virtual * bytes,
        .format = {(int)bytes, bits_of(variable->red), bits_of(variable->green),
                   bits_of(variable->blue), bits_of(variable->transp)},
    };

    /* A mapping starts at a page, and the device's memory need not. */
    layout.start = fixed->smem_start % (size_t)getpagesize() + variable->yoffset * layout.pitch +
                   variable->xoffset * bytes;
    layout.size = (variable->yres - 1) * layout.pitch + variable->xres * bytes;
    memcpy(layout.driver, fixed->id, sizeof fixed->id);
    make_printable(layout.driver);
    return layout;
}

static bool channel_fits(struct fb_bitfield field, uint32_t bits_per_pixel)
{
    return field.length >= 1 && field.length <= CHANNEL_BITS_MAX && !field.msb_right &&
           field.offset <= bits_per_pixel - field.length;
}

/* `nonstd` is not looked at, because fbtft sets it for plain RGB565. */
static bool is_true_colour(const struct screen_info *info)
{
    const struct fb_var_screeninfo *variable = &info->variable;
    uint32_t bits = variable->bits_per_pixel;

    return info->fixed.type == FB_TYPE_PACKED_PIXELS && info->fixed.visual == FB_VISUAL_TRUECOLOR &&
           !variable->grayscale && (bits == 16 || bits == 24 || bits == 32) &&
           channel_fits(variable->red, bits) && channel_fits(variable->green, bits) &&
           channel_fits(variable->blue, bits) &&
           (!variable->transp.length || channel_fits(variable->transp, bits));
}

static bool fits_in_memory(const struct screen_info *info, const struct framebuffer_layout *layout)
{
    const struct fb_var_screeninfo *variable = &info->variable;
    uint64_t line_end = ((uint64_t)variable->xoffset + variable->xres) * layout->format.bytes;
    uint64_t last_line = (uint64_t)variable->yoffset + variable->yres - 1;

    return layout->width >= 1 && layout->width <= SIDE_PIXELS_MAX && layout->height >= 1 &&
           layout->height <= SIDE_PIXELS_MAX && line_end <= layout->pitch &&
           last_line * layout->pitch + line_end <= info->fixed.smem_len;
}

/*
 * DRM names its emulation after the driver, with "drmfb" at the end. A long name loses that ending,
 * but then sysfs still shows a card on the same parent device.
 */
static bool belongs_to_card(const struct framebuffer *device)
{
    char path[64];
    struct stat node;

    if (fnmatch("*drmfb", device->layout.driver, 0) == 0)
        return true;
    if (fstat(device->fd, &node) != 0)
        return false;
    snprintf(path, sizeof path, "/sys/dev/char/%u:%u/device/drm", major(node.st_rdev),
             minor(node.st_rdev));
    return access(path, F_OK) == 0;
}

/* Writes the problem too, unless the device is usable. */
static enum framebuffer_status examine(struct framebuffer *device, bool skip_cards)
{
    char *problem = device->problem;
    size_t size = sizeof device->problem;
    struct screen_info info;

    if (device->fd < 0 && (errno == EACCES || errno == EPERM)) {
        snprintf(problem, size, "no permission: join the group video and log in again");
        return FRAMEBUFFER_DENIED;
    }
    if (device->fd < 0 || !read_info(device->fd, &info)) {
        snprintf(problem, size, "not a framebuffer device (%s)", strerror(errno));
        return FRAMEBUFFER_ABSENT;
    }
    device->layout = layout_of(&info);
    if (skip_cards && belongs_to_card(device)) {
        snprintf(problem, size, "it belongs to a graphics card");
        return FRAMEBUFFER_OF_A_CARD;
    }
    if (!is_true_colour(&info)) {
        snprintf(problem, size,
                 "cannot draw its %u-bit format; it must be true colour with 16, 24 or 32 bits "
                 "(see fbset -depth)",
                 info.variable.bits_per_pixel);
        return FRAMEBUFFER_UNDRAWABLE;
    }
    if (!fits_in_memory(&info, &device->layout)) {
        snprintf(problem, size, "its %ux%u pixels do not fit in its %u bytes of memory",
                 info.variable.xres, info.variable.yres, info.fixed.smem_len);
        return FRAMEBUFFER_UNDRAWABLE;
    }
    /* fbdev has no master. A second kmsfire would save our fire as the picture to put back. */
    if (flock(device->fd, LOCK_EX | LOCK_NB) != 0) {
        snprintf(problem, size, "another program holds it");
        return FRAMEBUFFER_BUSY;
    }
    return FRAMEBUFFER_USABLE;
}

struct framebuffer framebuffer_open(const char *path, bool skip_cards)
{
    struct framebuffer device = {.fd = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)};

    device.status = examine(&device, skip_cards);
    if (device.status != FRAMEBUFFER_USABLE && device.fd >= 0) {
        close(device.fd);
        device.fd = -1;
    }
    return device;
}

bool framebuffer_has_layout(int fd, const struct framebuffer_layout *layout)
{
    struct screen_info info;

    if (!read_info(fd, &info))
        return false;

    struct framebuffer_layout now = layout_of(&info);
    return strcmp(now.driver, layout->driver) == 0 && now.width == layout->width &&
           now.height == layout->height && now.pitch == layout->pitch &&
           now.start == layout->start &&
           memcmp(&now.format, &layout->format, sizeof now.format) == 0;
}

uint8_t *framebuffer_map(int fd, const struct framebuffer_layout *layout)
{
    uint8_t *memory =
        mmap(NULL, layout->start + layout->size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

    return memory == MAP_FAILED ? NULL : memory + layout->start;
}

void framebuffer_unmap(int fd, const struct framebuffer_layout *layout, uint8_t *pixels)
{
    fsync(fd);
    munmap(pixels - layout->start, layout->start + layout->size);
}

bool framebuffer_set_power(int fd, bool on)
{
    return ioctl(fd, FBIOBLANK, (unsigned long)(on ? FB_BLANK_UNBLANK : FB_BLANK_POWERDOWN)) == 0;
}
