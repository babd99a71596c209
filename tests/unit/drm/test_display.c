#include "tests/unit/support/support.h"

#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "drm/card.h"
#include "tests/unit/drm/display_rig.h"

static void expect_picture(const struct fake_card *card, int head, uint32_t red, uint32_t blue)
{
    const drmModeModeInfo *mode = &card->heads[head].mode;

    ck_assert_int_eq(display.state, DISPLAY_READY);
    ck_assert_uint_eq(fake_pixel(card, head, 0, 0) & 0xffffff, red);
    ck_assert_uint_eq(fake_pixel(card, head, mode->hdisplay - 1, 0) & 0xffffff, blue);
    ck_assert_uint_eq(fake_pixel(card, head, 0, mode->vdisplay - 1) & 0xffffff, blue);
}

static struct fake_card *add_4k_tv_at_1080p(void)
{
    struct fake_card *card = fake_add_card(1920, 1080);
    drmModeModeInfo *modes = card->heads[0].modes;

    modes[1] = modes[0];
    modes[0] = fake_mode(3840, 2160, 30);
    modes[0].type = DRM_MODE_TYPE_PREFERRED;
    modes[2] = fake_mode(1920, 1080, 59.94);
    modes[3] = fake_mode(720, 480, 60);
    return card;
}

START_TEST(skips_a_render_only_card_and_waits_for_a_busy_one)
{
    fake_add_card(64, 48)->is_render_only = true;
    struct fake_card *card = fake_add_card(1366, 768);
    card->padding = 168;
    card->is_busy = true;

    ck_assert_int_eq(card_probe(nodes), CARD_BUSY);
    start();
    ck_assert_int_eq(display.state, DISPLAY_NO_CARD);
    ck_assert_ptr_nonnull(strstr(display.problem, "another program"));
    card->is_busy = false;
    run_for(SECOND / 4);
    expect_picture(card, 0, RED, BLUE);
}
END_TEST

START_TEST(keeps_the_consoles_mode_and_gives_its_picture_back)
{
    struct fake_head *head = add_4k_tv_at_1080p()->heads;

    start();
    plug(head, DRM_MODE_DISCONNECTED);
    ck_assert_int_eq(display.state, DISPLAY_NO_MONITOR);
    ck_assert(display_deadline(&display) == NEVER && !display_wants_picture(&display, now));
    plug(head, DRM_MODE_CONNECTED);
    expect_picture(fake.cards, 0, RED, BLUE);
    display_close(&display);
    ck_assert_int_eq(head->mode_changes, 0);
    ck_assert_uint_eq(head->framebuffer, FAKE_CONSOLE_FB);
}
END_TEST

static const struct {
    int width, height, hertz;
} other_modes[] = {{800, 600, 50}, {800, 600, 60}, {640, 480, 50}};

START_TEST(follows_a_tv_that_returns_with_other_modes)
{
    struct fake_head *head = fake_add_card(640, 480)->heads;

    start();
    head->modes[0] =
        fake_mode(other_modes[_i].width, other_modes[_i].height, other_modes[_i].hertz);
    plug(head, DRM_MODE_CONNECTED);
    ck_assert_int_eq(head->mode.hdisplay, other_modes[_i].width);
    ck_assert_int_eq(display_refresh_rate(&display), other_modes[_i].hertz);
    expect_picture(fake.cards, 0, RED, BLUE);
}
END_TEST

START_TEST(a_requested_mode_is_set_or_the_offered_ones_are_listed)
{
    struct fake_head *head = add_4k_tv_at_1080p()->heads;

    setup.mode = (struct mode_request){MODE_EXACT, 1920, 1080, .hertz = 59.94};
    start();
    ck_assert_uint_eq(head->mode.clock, head->modes[2].clock);
    ck_assert_int_eq(display_refresh_rate(&display), 60);
    ck_assert(!display.request_unmet);
    display_close(&display);

    setup.mode.hertz = 75;
    start();
    ck_assert(display.request_unmet);
    ck_assert_ptr_nonnull(strstr(display.problem, "3840x2160@30 1920x1080@60/59.94 720x480@60"));
}
END_TEST

START_TEST(sixty_hertz_stands_for_59_94_where_a_monitor_has_only_that)
{
    struct fake_head *head = fake_add_card(640, 480)->heads;

    head->modes[1] = fake_mode(720, 480, 59.94);
    setup.mode = (struct mode_request){MODE_EXACT, 720, 480, .hertz = 60};
    start();
    ck_assert(!display.request_unmet);
    ck_assert_int_eq(head->mode.hdisplay, 720);
}
END_TEST

START_TEST(composite_is_used_when_nothing_else_is_there)
{
    struct fake_card *card = fake_add_card(640, 480);

    card->heads[1].status = DRM_MODE_UNKNOWNCONNECTION;
    card->heads[1].modes[0] = fake_mode(720, 480, 30);
    card->heads[1].modes[0].flags = DRM_MODE_FLAG_INTERLACE;
    setup.style.scale = SCALE_ASPECT;
    start();
    ck_assert_int_eq(card->heads[1].mode_sets, 0);
    plug(card->heads, DRM_MODE_DISCONNECTED);
    expect_picture(card, 1, RED, BLUE); /* It reaches the edges, because a TV is 4:3 already. */
}
END_TEST

START_TEST(a_card_with_little_memory_gets_rgb565_and_damage_reports)
{
    struct fake_card *card = fake_add_card(240, 135);

    card->heads[0].mode.clock = card->heads[0].modes[0].clock = 1;
    card->formats[2] = 0; /* This takes XRGB8888 off the list. */
    card->preferred_depth = _i ? 16 : 24;
    card->buffer_limit = 1;
    start();
    expect_log("no memory for a second buffer");
    expect_picture(card, 0, RED_565, BLUE_565);
    ck_assert_int_gt(card->heads[0].damage_reports, 0);
}
END_TEST

static const struct {
    int orientation, red_x, red_y;
} panels[] = {{0, 0, 0}, {1, 399, 639}, {2, 0, 639}, {3, 399, 0}};

START_TEST(a_rotated_panel_shows_the_picture_upright)
{
    fake_add_card(400, 640)->heads[0].orientation = panels[_i].orientation;
    start();
    ck_assert_uint_eq(fake_pixel(fake.cards, 0, panels[_i].red_x, panels[_i].red_y) & 0xffffff,
                      RED);
    ck_assert_int_eq(shape_of_monitor(display_main_scaling(&display)),
                     _i < 2 ? SHAPE_PORTRAIT : SHAPE_VGA);
}
END_TEST

/* Returns the clockwise turn of the picture, told by the corner that is red. */
static int rotation_shown(const struct fake_card *card, int head)
{
    int right = card->heads[head].mode.hdisplay - 1, bottom = card->heads[head].mode.vdisplay - 1;
    const int corners[4][2] = {{0, 0}, {right, 0}, {right, bottom}, {0, bottom}};

    for (int turns = 0; turns < 4; turns++) {
        if ((fake_pixel(card, head, corners[turns][0], corners[turns][1]) & 0xffffff) == RED)
            return 90 * turns;
    }
    return -1;
}

static const struct {
    int console, orientation, option, expected;
    bool console_is_elsewhere, plane_is_upside_down;
} consoles[] = {
    {.console = 90, .option = ROTATE_AS_PANEL, .expected = 90},
    {.console = 270, .option = ROTATE_AS_PANEL, .expected = 270},
    {.plane_is_upside_down = true, .option = ROTATE_AS_PANEL, .expected = 180},
    {.console = 90, .console_is_elsewhere = true, .option = ROTATE_AS_PANEL, .expected = 0},
    {.console = 90, .orientation = 2, .option = ROTATE_AS_PANEL, .expected = 270},
    {.console = 90, .option = 0, .expected = 0},
};

START_TEST(follows_the_console_where_nothing_else_says_which_way_is_up)
{
    struct fake_card *card = fake_add_card(64, 64);

    fake.console_rotation = consoles[_i].console;
    card->has_console = !consoles[_i].console_is_elsewhere;
    card->heads[0].orientation = consoles[_i].orientation;
    if (consoles[_i].plane_is_upside_down)
        card->heads[0].rotation = DRM_MODE_ROTATE_180;
    setup.style.rotation = consoles[_i].option;
    start();
    ck_assert_int_eq(rotation_shown(card, 0), consoles[_i].expected);
    ck_assert_uint_eq(card->heads[0].rotation, DRM_MODE_ROTATE_0);
}
END_TEST

START_TEST(a_monitor_beside_a_rotated_panel_stays_as_it_is)
{
    struct fake_card *card = fake_add_card(64, 64);

    card->heads[1].type = DRM_MODE_CONNECTOR_DSI;
    card->heads[1].status = DRM_MODE_CONNECTED;
    card->heads[1].modes[0] = fake_mode(64, 64, 60);
    card->has_console = true;
    fake.console_rotation = 270;
    start();
    ck_assert_int_eq(rotation_shown(card, 0), 0);
    ck_assert_int_eq(rotation_shown(card, 1), 270);
}
END_TEST

START_TEST(the_main_monitor_is_a_built_in_one_or_else_the_first)
{
    struct fake_head *second = &fake_add_card(64, 48)->heads[1];

    second->type = _i ? DRM_MODE_CONNECTOR_DSI : DRM_MODE_CONNECTOR_DisplayPort;
    second->status = DRM_MODE_CONNECTED;
    second->modes[0] = fake_mode(64, 48, 60);
    start();
    ck_assert_ptr_nonnull(strstr(display_main_name(&display), _i ? "DSI" : "HDMI"));

    struct fake_head *main_head = &fake.cards[0].heads[_i];
    plug(main_head, DRM_MODE_DISCONNECTED);
    ck_assert_ptr_nonnull(strstr(display_main_name(&display), _i ? "HDMI" : "DP"));
    plug(main_head, DRM_MODE_CONNECTED);
    ck_assert_ptr_nonnull(strstr(display_main_name(&display), _i ? "DSI" : "HDMI"));
}
END_TEST

START_TEST(clears_the_last_owners_cursor_overlay_and_legacy_gamma)
{
    struct fake_card *card = fake_add_card(64, 48);

    card->has_legacy_gamma = true;
    card->cursor = card->overlay = card->skewed_gamma = true;
    start();
    ck_assert(!card->cursor && !card->overlay && !card->skewed_gamma);
}
END_TEST

/* The owner has destroyed its handles, so each blob lasts only while its property refers to it. */
static void leave_hdr_and_half_alpha(struct fake_card *card)
{
    card->heads[0].alpha = 0x8000;
    card->heads[0].colorspace = 9;
    card->heads[0].hdr_metadata = fake_add_blob(card, "HDR10");
    card->heads[0].gamma_lut = fake_add_blob(card, "night light");
}

START_TEST(resets_the_last_owners_colours_and_restores_them)
{
    struct fake_card *card = fake_add_card(64, 48);
    struct fake_head *head = card->heads;

    leave_hdr_and_half_alpha(card);
    start();
    ck_assert(head->alpha == 0xffff && !head->colorspace && !head->hdr_metadata);
    ck_assert_uint_eq(head->gamma_lut, 0);

    /* A second modeset must not take our values for the owner's. */
    display_blank(&display, true);
    display_unblank(&display);
    run_for(SECOND / 10);

    display_close(&display);
    ck_assert(head->alpha == 0x8000 && head->colorspace == 9 && head->signal_losses == 0);
    ck_assert_str_eq(card->blobs[head->hdr_metadata].text, "HDR10");
    ck_assert_str_eq(card->blobs[head->gamma_lut].text, "night light");
    ck_assert_int_eq(card->blobs[head->hdr_metadata].references, 1);
}
END_TEST

static const struct {
    uint64_t rotation;
    bool is_portrait, needs_primary_plane;
    int signal_losses;
} rotations_left[] = {
    {.rotation = DRM_MODE_ROTATE_180},
    {.rotation = DRM_MODE_ROTATE_0 | DRM_MODE_REFLECT_X, .needs_primary_plane = true},
    {.rotation = DRM_MODE_ROTATE_90, .is_portrait = true},
    {DRM_MODE_ROTATE_270, .is_portrait = true, .needs_primary_plane = true, .signal_losses = 2},
};

START_TEST(resets_the_last_owners_rotation_and_restores_it_with_the_picture)
{
    struct fake_card *card = fake_add_card(64, 48);
    struct fake_head *head = card->heads;

    head->rotation = rotations_left[_i].rotation;
    head->console_is_portrait = rotations_left[_i].is_portrait;
    card->needs_primary_plane = rotations_left[_i].needs_primary_plane;
    start();
    ck_assert_uint_eq(head->rotation, DRM_MODE_ROTATE_0);
    expect_picture(card, 0, RED, BLUE);

    display_close(&display);
    ck_assert_uint_eq(head->rotation, rotations_left[_i].rotation);
    ck_assert_uint_eq(head->framebuffer, FAKE_CONSOLE_FB);
    ck_assert_int_eq(head->signal_losses, rotations_left[_i].signal_losses);
}
END_TEST

START_TEST(resets_the_rotation_left_on_a_crtc_that_is_off)
{
    struct fake_card *card = fake_add_card(64, 48);

    /* Both are off, so no plane says which CRTC it belongs to. */
    card->heads[0].status = DRM_MODE_DISCONNECTED;
    card->heads[0].framebuffer = 0;
    card->heads[1].status = DRM_MODE_CONNECTED;
    card->heads[1].modes[0] = fake_mode(80, 60, 60);
    card->heads[0].rotation = card->heads[1].rotation = DRM_MODE_ROTATE_90;
    start();
    expect_picture(card, 1, RED, BLUE);
    ck_assert_uint_eq(card->heads[0].rotation, DRM_MODE_ROTATE_90);
}
END_TEST

/* A TV offers one timing under several aspect flags, and the console has the second. */
static struct fake_head *add_tv_with_aspect_flags(void)
{
    struct fake_head *head = fake_add_card(1280, 720)->heads;

    head->modes[1] = head->modes[0];
    head->modes[0].flags = DRM_MODE_FLAG_PIC_AR_64_27;
    head->modes[0].type = DRM_MODE_TYPE_PREFERRED;
    head->modes[1].flags = DRM_MODE_FLAG_PIC_AR_16_9;
    head->modes[2] = fake_mode(720, 576, 50);
    head->modes[2].flags = DRM_MODE_FLAG_PIC_AR_16_9;
    head->mode = head->modes[1];
    return head;
}

static const struct mode_request requests_for_720p[] = {
    {.kind = MODE_CURRENT},
    {.kind = MODE_PREFERRED},
    {.kind = MODE_EXACT, .width = 1280, .height = 720},
};

START_TEST(keeps_the_aspect_flag_of_the_mode_that_is_set)
{
    struct fake_head *head = add_tv_with_aspect_flags();

    setup.mode = requests_for_720p[_i];
    start();
    expect_picture(fake.cards, 0, RED, BLUE);
    display_close(&display);
    ck_assert_int_eq(head->mode_changes, 0);
}
END_TEST

START_TEST(aspect_flags_neither_reach_a_new_mode_nor_lengthen_the_list)
{
    struct fake_head *head = add_tv_with_aspect_flags();

    setup.mode = (struct mode_request){.kind = MODE_EXACT, .width = 720, .height = 576};
    start();
    ck_assert(head->mode.hdisplay == 720 && head->mode.flags == 0);
    display_close(&display);

    setup.mode.width = 1;
    start();
    ck_assert_ptr_nonnull(strstr(display.problem, "it has 1280x720@60 720x576@50"));
}
END_TEST

START_TEST(a_slow_monitor_holds_no_other_back)
{
    struct fake_head *slow = fake_add_card(64, 48)->heads, *fast = fake_add_card(80, 60)->heads;

    slow->withholds_events = true;
    start();
    run_for(SECOND / 2);
    ck_assert_int_eq(slow->flips, 1);
    ck_assert_int_eq(fast->flips, serial - 1);
}
END_TEST

START_TEST(carries_on_when_flip_events_never_come)
{
    struct fake_head *head = fake_add_card(320, 200)->heads;

    head->withholds_events = true;
    start();
    run_for(5 * SECOND);
    expect_log("page flips fail");
    expect_picture(fake.cards, 0, RED, BLUE);
    ck_assert_int_gt(head->damage_reports, 20);
}
END_TEST

START_TEST(recovers_from_ebusy_after_resume)
{
    struct fake_card *card = fake_add_card(64, 48);

    start();
    card->flip_error = card->mode_set_error = EBUSY;
    run_for(2 * SECOND);
    card->flip_error = card->mode_set_error = card->heads[0].flips = 0;
    run_for(SECOND);
    ck_assert_int_gt(card->heads[0].flips, 10);
}
END_TEST

START_TEST(retrains_a_bad_link)
{
    struct fake_head *head = fake_add_card(64, 48)->heads;

    start();
    head->link_status = DRM_MODE_LINK_STATUS_BAD;
    plug(head, DRM_MODE_CONNECTED);
    ck_assert_uint_eq(head->link_status, DRM_MODE_LINK_STATUS_GOOD);
}
END_TEST

START_TEST(gives_up_on_a_card_that_takes_no_mode_or_has_no_memory)
{
    struct fake_card *card = fake_add_card(64, 48);

    card->mode_set_error = _i ? EINVAL : 0;
    card->buffer_limit = _i ? 2 : 0;
    start();
    run_for(6 * SECOND);
    ck_assert_int_eq(display.state, DISPLAY_BROKEN);
    ck_assert_ptr_nonnull(strstr(display.problem, strerror(_i ? EINVAL : ENOMEM)));
}
END_TEST

START_TEST(moves_to_the_card_that_replaces_a_removed_one)
{
    fake_add_card(64, 48);
    start();
    fake.cards[0].is_gone = true;
    fake_add_card(80, 60);
    run_for(2 * SECOND); /* There is no hotplug event. */
    ck_assert_int_eq(display.set.device_count, 1);
    expect_picture(&fake.cards[1], 0, RED, BLUE);
}
END_TEST

START_TEST(a_blanked_display_stays_off_through_hotplug)
{
    struct fake_head *head = fake_add_card(64, 48)->heads;

    start();
    display_blank(&display, true);
    plug(head, DRM_MODE_CONNECTED);
    ck_assert(head->dpms == DRM_MODE_DPMS_OFF && display_deadline(&display) == NEVER);
    display_unblank(&display);
    run_for(SECOND / 10);
    ck_assert_uint_eq(head->dpms, DRM_MODE_DPMS_ON);
}
END_TEST

static size_t count_descriptors(void)
{
    glob_t found;

    ck_assert_int_eq(glob("/proc/self/fd/*", 0, NULL, &found), 0);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static bool maps_a_card(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[512];
    bool found = false;

    while (fgets(line, sizeof line, maps))
        found |= strstr(line, fake.cards[0].path) != NULL;
    fclose(maps);
    return found;
}

START_TEST(no_failing_call_leaks_or_leaves_the_screen_dark)
{
    size_t descriptors = count_descriptors();
    int failing = 0;

    do {
        fake_reset();
        struct fake_card *card = fake_add_card(32, 20);
        card->overlay = true;
        card->heads[0].rotation = DRM_MODE_ROTATE_180;
        leave_hdr_and_half_alpha(card);
        fake.failing_call = ++failing;
        start();
        plug(card->heads, DRM_MODE_CONNECTED);
        if (fake.calls < failing)
            break;

        display_hotplug(&display);
        run_for(SECOND / 4);
        ck_assert_msg(display.state == DISPLAY_READY, "call %d: %s", failing, display.problem);
        close_and_expect_no_leak();
        ck_assert(count_descriptors() == descriptors && !maps_a_card());
        take_log();
    } while (true);
    ck_assert_int_gt(failing, 50);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, skips_a_render_only_card_and_waits_for_a_busy_one);
    tcase_add_test(tests, keeps_the_consoles_mode_and_gives_its_picture_back);
    ADD_TABLE_TEST(tests, follows_a_tv_that_returns_with_other_modes, other_modes);
    tcase_add_test(tests, a_requested_mode_is_set_or_the_offered_ones_are_listed);
    tcase_add_test(tests, sixty_hertz_stands_for_59_94_where_a_monitor_has_only_that);
    tcase_add_test(tests, composite_is_used_when_nothing_else_is_there);
    tcase_add_loop_test(tests, a_card_with_little_memory_gets_rgb565_and_damage_reports, 0, 2);
    ADD_TABLE_TEST(tests, a_rotated_panel_shows_the_picture_upright, panels);
    ADD_TABLE_TEST(tests, follows_the_console_where_nothing_else_says_which_way_is_up, consoles);
    tcase_add_test(tests, a_monitor_beside_a_rotated_panel_stays_as_it_is);
    tcase_add_loop_test(tests, the_main_monitor_is_a_built_in_one_or_else_the_first, 0, 2);
    tcase_add_test(tests, clears_the_last_owners_cursor_overlay_and_legacy_gamma);
    tcase_add_test(tests, resets_the_last_owners_colours_and_restores_them);
    ADD_TABLE_TEST(tests, resets_the_last_owners_rotation_and_restores_it_with_the_picture,
                   rotations_left);
    tcase_add_test(tests, resets_the_rotation_left_on_a_crtc_that_is_off);
    ADD_TABLE_TEST(tests, keeps_the_aspect_flag_of_the_mode_that_is_set, requests_for_720p);
    tcase_add_test(tests, aspect_flags_neither_reach_a_new_mode_nor_lengthen_the_list);
    tcase_add_test(tests, a_slow_monitor_holds_no_other_back);
    tcase_add_test(tests, carries_on_when_flip_events_never_come);
    tcase_add_test(tests, recovers_from_ebusy_after_resume);
    tcase_add_test(tests, retrains_a_bad_link);
    tcase_add_loop_test(tests, gives_up_on_a_card_that_takes_no_mode_or_has_no_memory, 0, 2);
    tcase_add_test(tests, moves_to_the_card_that_replaces_a_removed_one);
    tcase_add_test(tests, a_blanked_display_stays_off_through_hotplug);
    tcase_add_test(tests, no_failing_call_leaks_or_leaves_the_screen_dark);
}
