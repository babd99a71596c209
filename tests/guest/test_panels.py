"""Panels as a Pi has them: rotated by the kernel's command line, or with no DRM driver."""

import picture
from guest import ABS, CLASSIC, PROGRAM, tap
from test_hardware import BTN_TOUCH, TOUCH_ONLY, HardwareCase

RULE = "/run/udev/rules.d/90-touch.rules"


class Panels(HardwareCase):
    devices = "-device VGA,xres=480,yres=640"
    kernel_options = "video=Virtual-1:480x640,rotate=270"  # the kernel counts anticlockwise

    def test_the_fire_stands_as_the_rotated_console_does(self):
        self.assertEqual(self.guest.run("cat /sys/class/graphics/fbcon/rotate"), "1")
        self.burn()
        self.guest.pause()
        picture.assert_exact(picture.rotate_anticlockwise(self.guest.screen()), PROGRAM, CLASSIC)
        self.quit()

    def assert_upright_touch_is_not_turned(self, arguments, x, y):
        """The viewer touches 0.3 across and 0.8 down, and the panel reports x, y."""
        self.guest.type_command(f"kmsfire {TOUCH_ONLY} {arguments}")
        self.guest.wait_screen(picture.is_black, "a black screen")
        with self.guest.virtual("touch") as touch:
            self.assert_burns_at(lambda: touch((ABS, 0, x), (ABS, 1, y), *tap(BTN_TOUCH)),
                                 (0.21, 0.3))
        self.quit()

    def test_touch_that_the_device_tree_has_turned_is_not_turned_again(self):
        self.assert_upright_touch_is_not_turned("--touch-rotate 0", 300, 800)

    def test_touch_that_udevs_matrix_has_turned_is_not_turned_again(self):
        self.guest.run("mkdir -p /run/udev/rules.d")
        self.guest.write(RULE, 'ATTRS{name}=="virtual touch", '
                               'ENV{LIBINPUT_CALIBRATION_MATRIX}="0 -1 1 1 0 0"\n')
        self.addCleanup(self.guest.run, f"rm {RULE}; udevadm control --reload")
        self.guest.run("udevadm control --reload")
        self.assert_upright_touch_is_not_turned("", 800, 700)
