#include "tests/unit/support/support.h"

#include <signal.h>

#include "drm/vt.h"
#include "tests/unit/drm/fake_vt.h"

static struct vt vt;

static bool update_after(nanoseconds span)
{
    fake_vts.now += span;
    return vt_update(&vt, fake_vts.now);
}

static void take(int number, bool mute_keyboard)
{
    ck_assert(vt_open(&vt, number));
    vt_mute_keyboard(&vt, mute_keyboard);
    ck_assert(vt_take(&vt, SIGUSR1));
}

/* Sets the VT up as X or logind does, so that a switch away waits for an answer. */
static void start_compositor(int number)
{
    fake_vts.consoles[number] = (struct fake_vt){true, KD_GRAPHICS, K_OFF, VT_PROCESS};
}

START_TEST(a_user_stays_on_the_vt_of_the_login)
{
    fake_vts.is_root = false;
    fake_vts.controlling = 1;
    take(VT_ANY, false);
    ck_assert(vt.is_own && update_after(0));
    ck_assert_int_eq(fake_vts.consoles[1].display_mode, KD_TEXT);
    vt_hide_console(&vt);
    ck_assert_int_eq(fake_vts.consoles[1].display_mode, KD_GRAPHICS);
    vt_give_back(&vt, 1, fake_vts.now);
    expect_plain_console(1);
    ck_assert_int_eq(fake_vts.switches, 0);
}
END_TEST

START_TEST(root_takes_the_first_free_vt_above_the_logins)
{
    fake_vts.consoles[7].is_in_use = true;
    take(VT_ANY, true);
    ck_assert(update_after(0));
    ck_assert_int_eq(fake_vts.active, 8);
    ck_assert_int_eq(fake_vts.consoles[8].display_mode, KD_GRAPHICS);
    ck_assert_int_eq(fake_vts.consoles[8].keyboard_mode, K_OFF);
    vt_give_back(&vt, 1, fake_vts.now);
    vt_close(&vt);
    expect_plain_console(8);
    ck_assert_int_eq(fake_vts.active, 1);
}
END_TEST

START_TEST(a_vt_inherited_from_x_is_not_our_own)
{
    start_compositor(1);
    fake_vts.controlling = 1;
    ck_assert(vt_open(&vt, VT_ANY));
    ck_assert(!vt.is_own);
    ck_assert_int_eq(vt.number, 7);
}
END_TEST

START_TEST(without_rights_it_follows_the_active_vt_and_changes_nothing)
{
    fake_vts.is_root = false;
    take(VT_ANY, true);
    ck_assert(update_after(0));
    vt_hide_console(&vt);
    expect_plain_console(1);
    ck_assert(!vt_request_switch(&vt, 2));
    fake_vt_activate(2);
    ck_assert(!update_after(0));
}
END_TEST

START_TEST(refusals_name_the_cure)
{
    start_compositor(3);
    ck_assert(!vt_open(&vt, 3));
    expect_log("--restore --vt 3");
    fake_vts.is_root = false;
    ck_assert(!vt_open(&vt, 4));
    expect_log("sudo");
    ck_assert(!vt_repair(4, 1));
    expect_log("sudo");
}
END_TEST

START_TEST(it_stays_long_enough_for_logind_to_notice)
{
    take(9, false);
    update_after(0);
    vt_give_back(&vt, 1, fake_vts.now);
    ck_assert_int_eq(vt_deadline(&vt), fake_vts.now + 300 * MILLISECOND);
    update_after(299 * MILLISECOND);
    ck_assert_int_eq(fake_vts.active, 9);
    update_after(MILLISECOND);
    ck_assert_int_eq(fake_vts.active, 1);
    ck_assert_int_eq(vt_deadline(&vt), NEVER);
}
END_TEST

START_TEST(taking_it_again_calls_off_the_delayed_return)
{
    take(9, false);
    update_after(0);
    vt_give_back(&vt, 1, fake_vts.now);
    ck_assert(vt_take(&vt, SIGUSR1));
    ck_assert(update_after(SECOND));
    ck_assert_int_eq(fake_vts.pending, 0);
}
END_TEST

START_TEST(taking_it_again_during_the_return_comes_back)
{
    take(9, false);
    update_after(0);
    fake_vts.is_slow = true;
    vt_give_back(&vt, 1, fake_vts.now + SECOND);
    ck_assert_int_eq(fake_vts.queued, 1);
    ck_assert(vt_take(&vt, SIGUSR1));
    ck_assert_int_eq(fake_vts.queued, 9);
}
END_TEST

START_TEST(a_switch_that_comes_too_late_is_undone)
{
    start_compositor(1);
    take(9, false);
    ck_assert(!update_after(3 * SECOND));
    vt_give_back(&vt, 1, fake_vts.now);
    update_after(60 * SECOND);
    fake_vt_release();
    update_after(0);
    update_after(SECOND);
    ck_assert_int_eq(fake_vts.active, 1);
    expect_plain_console(9);
}
END_TEST

START_TEST(closing_does_not_wait_for_ever)
{
    nanoseconds start = fake_vts.now;

    start_compositor(1);
    take(9, false);
    vt_give_back(&vt, 1, fake_vts.now);
    vt_close(&vt);
    ck_assert_int_eq(fake_vts.now - start, 2 * SECOND);
}
END_TEST

START_TEST(a_user_who_has_switched_away_is_left_there)
{
    take(9, false);
    update_after(0);
    fake_vt_activate(3);
    ck_assert(update_after(SECOND));
    vt_allow_switch(&vt);
    ck_assert(!update_after(0));
    vt_give_back(&vt, 1, fake_vts.now);
    vt_close(&vt);
    ck_assert_int_eq(fake_vts.active, 3);
    expect_plain_console(9);
}
END_TEST

START_TEST(the_keyboard_mode_is_put_back_unless_it_was_off)
{
    fake_vts.consoles[9].keyboard_mode = _i ? K_OFF : K_XLATE;
    take(9, true);
    vt_give_back(&vt, 1, fake_vts.now);
    ck_assert_int_eq(fake_vts.consoles[9].keyboard_mode, _i ? K_UNICODE : K_XLATE);
}
END_TEST

START_TEST(it_is_given_back_after_a_hangup)
{
    take(9, true);
    update_after(0);
    fake_vt_hang_up(9);
    vt_give_back(&vt, 1, fake_vts.now);
    vt_close(&vt);
    expect_plain_console(9);
    ck_assert_int_eq(fake_vts.active, 1);
}
END_TEST

START_TEST(a_repair_switches_only_away_from_the_dead_vt)
{
    fake_vt_activate(_i ? 9 : 3);
    start_compositor(9);
    ck_assert(vt_repair(9, 2));
    expect_plain_console(9);
    ck_assert_int_eq(fake_vts.active, _i ? 2 : 3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, fake_vt_reset, NULL);
    tcase_add_test(tests, a_user_stays_on_the_vt_of_the_login);
    tcase_add_test(tests, root_takes_the_first_free_vt_above_the_logins);
    tcase_add_test(tests, a_vt_inherited_from_x_is_not_our_own);
    tcase_add_test(tests, without_rights_it_follows_the_active_vt_and_changes_nothing);
    tcase_add_test(tests, refusals_name_the_cure);
    tcase_add_test(tests, it_stays_long_enough_for_logind_to_notice);
    tcase_add_test(tests, taking_it_again_calls_off_the_delayed_return);
    tcase_add_test(tests, taking_it_again_during_the_return_comes_back);
    tcase_add_test(tests, a_switch_that_comes_too_late_is_undone);
    tcase_add_test(tests, closing_does_not_wait_for_ever);
    tcase_add_test(tests, a_user_who_has_switched_away_is_left_there);
    tcase_add_loop_test(tests, the_keyboard_mode_is_put_back_unless_it_was_off, 0, 2);
    tcase_add_test(tests, it_is_given_back_after_a_hangup);
    tcase_add_loop_test(tests, a_repair_switches_only_away_from_the_dead_vt, 0, 2);
}
