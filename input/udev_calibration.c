/* Asks udev for a touch panel's calibration. */
#include <libudev.h>
#include <sys/stat.h>

#include "base/log.h"
#include "input/touch_map.h"

struct touch_map touch_map_from_udev(int device_fd)
{
    struct touch_map map = TOUCH_MAP_IDENTITY;
    struct stat node;

    if (fstat(device_fd, &node) != 0)
        return map;

    struct udev *udev = udev_new();
    struct udev_device *device = udev_device_new_from_devnum(udev, 'c', node.st_rdev);
    const char *text =
        device ? udev_device_get_property_value(device, "LIBINPUT_CALIBRATION_MATRIX") : NULL;

    if (text && !touch_map_parse(text, &map))
        log_notice("%s: LIBINPUT_CALIBRATION_MATRIX is not six numbers, and is ignored",
                   udev_device_get_sysname(device));
    udev_device_unref(device);
    udev_unref(udev);
    return map;
}
