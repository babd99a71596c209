#include "display/console.h"

#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <linux/fb.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

int console_rotation(void)
{
    FILE *file = fopen("/sys/class/graphics/fbcon/rotate", "re");

    if (!file)
        return 0;

    int quarter_turns = fgetc(file) - '0';
    fclose(file);
    return quarter_turns >= FB_ROTATE_CW && quarter_turns <= FB_ROTATE_CCW ? 90 * quarter_turns : 0;
}

/* Each VT could be mapped to another device. The first stands for them all. */
bool console_is_on_framebuffer(int framebuffer_fd)
{
    struct fb_con2fbmap map = {.console = 1};
    struct stat node;

    return fstat(framebuffer_fd, &node) == 0 &&
           ioctl(framebuffer_fd, FBIOGET_CON2FBMAP, &map) == 0 &&
           map.framebuffer == minor(node.st_rdev);
}

/* A card shows the console through a framebuffer device that has the same parent in sysfs. */
bool console_is_on_card(int card_fd)
{
    char path[PATH_MAX];
    struct stat node;
    glob_t found = {0};
    int framebuffer_fd = -1;

    if (fstat(card_fd, &node) != 0)
        return false;
    snprintf(path, sizeof path, "/sys/dev/char/%u:%u/device/graphics/fb*", major(node.st_rdev),
             minor(node.st_rdev));
    if (glob(path, 0, NULL, &found) == 0) {
        snprintf(path, sizeof path, "/dev%s", strrchr(found.gl_pathv[0], '/'));
        framebuffer_fd = open(path, O_RDONLY | O_CLOEXEC);
    }
    globfree(&found);
    if (framebuffer_fd < 0)
        return false;

    bool has_console = console_is_on_framebuffer(framebuffer_fd);
    close(framebuffer_fd);
    return has_console;
}
