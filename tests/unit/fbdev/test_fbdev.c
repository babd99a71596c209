/* The device is a scratch file, and its ioctls are answered here. */
#include "tests/unit/support/support.h"

#include <errno.h>
#include <linux/fb.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "fbdev/backup.h"
#include "fbdev/fbdev.h"
#include "tests/unit/drm/display_rig.h"

enum { WIDTH = 80, HEIGHT = 50, MEMORY = 1 << 16, OLD_BYTE = 0x5a };

static struct {
    struct fb_fix_screeninfo fixed;
    struct fb_var_screeninfo variable;
    char path[PATH_MAX];
    bool is_gone, cannot_blank;
    unsigned long blank;
} panel;

/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __wrap_ioctl(int fd, unsigned long request, ...);
int __wrap___ioctl_time64(int fd, unsigned long request, ...)
    __attribute__((alias("__wrap_ioctl")));

int __wrap_ioctl(int fd, unsigned long request, ...)
{
    va_list arguments;

    (void)fd;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    errno = panel.is_gone ? ENODEV : EINVAL;
    if (panel.is_gone || (request == FBIOBLANK && panel.cannot_blank))
        return -1;
    if (request == FBIOBLANK)
        panel.blank = (unsigned long)argument;
    else if (request == FBIOGET_FSCREENINFO)
        memcpy(argument, &panel.fixed, sizeof panel.fixed);
    else if (request == FBIOGET_VSCREENINFO)
        memcpy(argument, &panel.variable, sizeof panel.variable);
    else
        ck_abort_msg("ioctl %lx", request);
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* An fbtft panel, which shows some other program's picture. */
static void set_up_panel(void)
{
    static uint8_t old_picture[MEMORY];

    set_up();
    memset(&panel, 0, sizeof panel);
    memset(old_picture, OLD_BYTE, MEMORY);
    snprintf(panel.path, sizeof panel.path, "%s", scratch_file("fb1", old_picture, MEMORY));
    panel.fixed = (struct fb_fix_screeninfo){
        "fb_ili9341", .smem_len = MEMORY, .visual = FB_VISUAL_TRUECOLOR, .line_length = 2 * WIDTH};
    panel.variable = (struct fb_var_screeninfo){WIDTH,
                                                HEIGHT,
                                                WIDTH,
                                                HEIGHT,
                                                .bits_per_pixel = 16,
                                                .red = {11, 5, 0},
                                                .green = {5, 6, 0},
                                                .blue = {0, 5, 0},
                                                .nonstd = 1};
    setup.source.backend = &fbdev_backend;
    snprintf(setup.source.nodes, sizeof setup.source.nodes, "%s", panel.path);
    setup.backup_fd = backup_open(NULL);
}

static void tear_down_panel(void)
{
    tear_down();
    close(setup.backup_fd);
}

static void use_panel_as_fallback(void)
{
    setup.fallback = setup.source;
    setup.fallback.is_fallback = true;
    setup.source.backend = &kms_backend;
    memcpy(setup.source.nodes, nodes, sizeof nodes);
}

static uint32_t pixel_at(int x, int y)
{
    size_t bytes = panel.variable.bits_per_pixel / 8;
    size_t at = panel.fixed.smem_start % 4096 +
                (y + panel.variable.yoffset) * panel.fixed.line_length +
                (x + panel.variable.xoffset) * bytes;
    uint32_t pixel = 0;

    memcpy(&pixel, read_whole_file(panel.path, NULL) + at, bytes);
    return pixel;
}

static size_t count_new_bytes(void)
{
    const char *memory = read_whole_file(panel.path, NULL);
    size_t count = 0;

    for (size_t i = 0; i < MEMORY; i++)
        count += memory[i] != OLD_BYTE;
    return count;
}

static const struct {
    struct fb_bitfield red, green, blue, alpha;
    uint32_t bits, red_pixel, blue_pixel, black_pixel;
} formats[] = {
    {{11, 5, 0}, {5, 6, 0}, {0, 5, 0}, {0}, 16, 0xf800, 0x001f, 0},
    {{0, 5, 0}, {5, 5, 0}, {10, 5, 0}, {15, 1, 0}, 16, 0x801f, 0xfc00, 0x8000},
    {{0, 8, 0}, {8, 8, 0}, {16, 8, 0}, {0}, 24, 0x0000ff, 0xff0000, 0},
    {{16, 8, 0}, {8, 8, 0}, {0, 8, 0}, {24, 8, 0}, 32, 0xffff0000, 0xff0000ff, 0xff000000},
    {{8, 8, 0}, {16, 8, 0}, {24, 8, 0}, {0}, 32, 0x0000ff00, 0xff000000, 0},
};

START_TEST(draws_each_format_in_the_visible_part_only_and_puts_the_old_picture_back)
{
    panel.variable.bits_per_pixel = formats[_i].bits;
    panel.variable.red = formats[_i].red;
    panel.variable.green = formats[_i].green;
    panel.variable.blue = formats[_i].blue;
    panel.variable.transp = formats[_i].alpha;
    panel.variable.xoffset = 3;
    panel.variable.yoffset = 7;
    panel.fixed.line_length = 4 * WIDTH + 28;
    panel.fixed.smem_start = 0x10000000 + 64;
    setup.style.margin_percent = 10;
    start();
    ck_assert_int_eq(display.state, DISPLAY_READY);
    ck_assert_uint_eq(pixel_at(0, 0), formats[_i].black_pixel);
    ck_assert_uint_eq(pixel_at(8, 5), formats[_i].red_pixel);
    ck_assert_uint_eq(pixel_at(WIDTH - 9, HEIGHT - 6), formats[_i].blue_pixel);
    ck_assert_uint_eq(pixel_at(WIDTH - 8, HEIGHT - 6), formats[_i].black_pixel);
    ck_assert_uint_eq(count_new_bytes(), WIDTH * HEIGHT * formats[_i].bits / 8);
    display_close(&display);
    ck_assert_uint_eq(count_new_bytes(), 0);
}
END_TEST

START_TEST(writes_only_what_has_changed)
{
    start();
    ck_assert_uint_eq(display_present(&display, &picture, ++serial, now), 0);
    picture.frame.pixels[2][2] ^= 2;
    ck_assert_uint_eq(display_present(&display, &picture, ++serial, now), 4);
}
END_TEST

START_TEST(follows_the_console_only_if_that_is_on_the_panel)
{
    fake.console_rotation = 180;
    fake.console_is_on_framebuffers = _i;
    start();
    ck_assert_uint_eq(pixel_at(0, 0), _i ? BLUE_565 : RED_565);
    ck_assert_uint_eq(pixel_at(WIDTH - 1, HEIGHT - 1), _i ? RED_565 : BLUE_565);
}
END_TEST

START_TEST(goes_black_whether_or_not_the_driver_can_blank)
{
    panel.cannot_blank = _i;
    start();
    display_blank(&display, true);
    ck_assert_uint_eq(pixel_at(0, 0), 0);
    ck_assert_uint_eq(panel.blank, _i ? FB_BLANK_UNBLANK : FB_BLANK_POWERDOWN);
    display_unblank(&display);
    run_for(SECOND / 10);
    ck_assert(panel.blank == FB_BLANK_UNBLANK && pixel_at(0, 0) == RED_565);

    display_blank(&display, true);
    display_close(&display);
    ck_assert(panel.blank == FB_BLANK_UNBLANK && count_new_bytes() == 0);
}
END_TEST

START_TEST(the_backup_alone_is_enough_to_put_the_picture_back_once)
{
    int by_name = backup_open(scratch_path(""));

    close(setup.backup_fd);
    setup.backup_fd = backup_open(scratch_path(""));
    start();
    display_blank(&display, true);
    backup_restore_all(by_name);
    ck_assert(panel.blank == FB_BLANK_UNBLANK && count_new_bytes() == 0);

    display_unblank(&display);
    run_for(SECOND / 10);
    backup_restore_all(by_name);
    ck_assert_uint_eq(pixel_at(0, 0), RED_565);
    close(by_name);
}
END_TEST

START_TEST(a_picture_from_another_mode_is_not_put_back)
{
    start();
    panel.variable.xres = WIDTH / 2;
    backup_restore_all(setup.backup_fd);
    ck_assert_uint_eq(pixel_at(0, 0), RED_565);
}
END_TEST

START_TEST(without_a_backup_the_panel_is_left_black)
{
    close(setup.backup_fd);
    setup.backup_fd = -1;
    start();
    expect_log("cannot save its picture");
    display_close(&display);
    ck_assert_uint_eq(pixel_at(0, 0), 0);
}
END_TEST

START_TEST(refuses_what_it_cannot_draw_and_leaves_it_alone)
{
    const char *words = "true colour with 16, 24 or 32 bits";

    switch (_i) {
    case 0:
        panel.variable.bits_per_pixel = 8;
        break;
    case 1:
        panel.fixed.visual = FB_VISUAL_DIRECTCOLOR;
        break;
    case 2:
        panel.variable.grayscale = 1;
        break;
    case 3:
        panel.variable.red.offset = 12;
        break;
    case 4:
        panel.fixed.type = FB_TYPE_PLANES;
        break;
    case 5:
        panel.fixed.smem_len = 2 * WIDTH * HEIGHT - 1;
        words = "do not fit";
        break;
    case 6: /* It is panned so far that the last line is past the end. */
        panel.variable.yoffset = MEMORY / panel.fixed.line_length - HEIGHT + 1;
        words = "do not fit";
        break;
    default:
        panel.fixed.line_length--;
        words = "do not fit";
    }
    start();
    ck_assert_int_eq(display.state, DISPLAY_BROKEN);
    ck_assert_msg(strstr(display.problem, words), "%s", display.problem);
    ck_assert_uint_eq(count_new_bytes(), 0);
}
END_TEST

START_TEST(follows_a_new_mode_and_a_device_that_goes)
{
    start();
    panel.variable.xres = WIDTH / 2;
    display_hotplug(&display);
    run_for(SECOND / 10);
    ck_assert_uint_eq(pixel_at(WIDTH / 4, 0), BLUE_565);

    panel.is_gone = true;
    display_hotplug(&display);
    run_for(SECOND / 10);
    ck_assert(display.state == DISPLAY_NO_CARD && display.set.device_count == 0);
}
END_TEST

START_TEST(waits_for_another_kmsfire)
{
    struct framebuffer other = framebuffer_open(panel.path, false);

    start();
    ck_assert(strstr(display.problem, "another program") && count_new_bytes() == 0);
    close(other.fd);
    run_for(SECOND / 2);
    ck_assert_uint_eq(pixel_at(0, 0), RED_565);
}
END_TEST

START_TEST(a_mode_or_a_connector_that_it_lacks_is_an_unmet_request)
{
    setup.mode = (struct mode_request){.kind = MODE_EXACT, .width = 640, .height = 480};
    stpcpy(setup.connector, _i ? "fb2" : "FB1");
    start();
    ck_assert(display.request_unmet);
    ck_assert_ptr_nonnull(strstr(display.problem, _i ? "choose from fb1" : "it has 80x50"));
}
END_TEST

START_TEST(stands_in_only_while_no_card_has_a_monitor)
{
    struct fake_card *card = fake_add_card(64, 48);

    use_panel_as_fallback();
    setup.mode = (struct mode_request){.kind = MODE_EXACT, .width = 64, .height = 48};
    start();
    ck_assert_uint_eq(count_new_bytes(), 0);
    plug(card->heads, DRM_MODE_DISCONNECTED);
    ck_assert(display.state == DISPLAY_READY && !display.problem[0] && pixel_at(0, 0) == RED_565);
    plug(card->heads, DRM_MODE_CONNECTED);
    ck_assert(count_new_bytes() == 0 && fake_pixel(card, 0, 0, 0) == RED);
}
END_TEST

START_TEST(a_busy_card_counts_if_it_has_a_monitor)
{
    struct fake_card *card = fake_add_card(64, 48);

    card->is_busy = true;
    card->heads[0].status = _i ? DRM_MODE_CONNECTED : DRM_MODE_DISCONNECTED;
    use_panel_as_fallback();
    start();
    ck_assert_int_eq(count_new_bytes() == 0, _i);
}
END_TEST

START_TEST(a_cards_own_device_or_a_bad_format_does_not_end_the_wait_for_a_monitor)
{
    fake_add_card(64, 48)->heads[0].status = DRM_MODE_DISCONNECTED;
    use_panel_as_fallback();
    if (_i)
        panel.variable.bits_per_pixel = 1;
    else
        snprintf(panel.fixed.id, sizeof panel.fixed.id, "vc4drmfb");
    start();
    ck_assert(display.state == DISPLAY_NO_MONITOR && count_new_bytes() == 0);
    ck_assert_int_eq(strstr(display.problem, "1-bit format") != NULL, _i);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up_panel, tear_down_panel);
    ADD_TABLE_TEST(tests, draws_each_format_in_the_visible_part_only_and_puts_the_old_picture_back,
                   formats);
    tcase_add_test(tests, writes_only_what_has_changed);
    tcase_add_loop_test(tests, follows_the_console_only_if_that_is_on_the_panel, 0, 2);
    tcase_add_loop_test(tests, goes_black_whether_or_not_the_driver_can_blank, 0, 2);
    tcase_add_test(tests, the_backup_alone_is_enough_to_put_the_picture_back_once);
    tcase_add_test(tests, a_picture_from_another_mode_is_not_put_back);
    tcase_add_test(tests, without_a_backup_the_panel_is_left_black);
    tcase_add_loop_test(tests, refuses_what_it_cannot_draw_and_leaves_it_alone, 0, 8);
    tcase_add_test(tests, follows_a_new_mode_and_a_device_that_goes);
    tcase_add_test(tests, waits_for_another_kmsfire);
    tcase_add_loop_test(tests, a_mode_or_a_connector_that_it_lacks_is_an_unmet_request, 0, 2);
    tcase_add_test(tests, stands_in_only_while_no_card_has_a_monitor);
    tcase_add_loop_test(tests, a_busy_card_counts_if_it_has_a_monitor, 0, 2);
    tcase_add_loop_test(
        tests, a_cards_own_device_or_a_bad_format_does_not_end_the_wait_for_a_monitor, 0, 2);
}
