/* A whole session on a fake kernel: its VTs, one card, a keyboard, a TV and a sound card. */
#pragma once

#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "app/session/session.h"
#include "system/signals.h"
#include "tests/unit/app/app_rig.h"
#include "tests/unit/app/fake_peripherals.h"
#include "tests/unit/drm/fake_drm.h"
#include "tests/unit/drm/fake_vt.h"
#include "tests/unit/input/fake_evdev.h"
#include "tests/unit/support/support.h"

enum { KIOSK_VT = 1, OUR_VT = 9 };

static const nanoseconds TICK = 50 * MILLISECOND;

static char project_folder[PATH_MAX]; /* The fake input devices move the test to another. */
static struct session session;
static struct fake_card *card;
static struct fake_node *keyboard;

static inline void set_up_machine(void)
{
    static const struct fake_model keyboard_model = {
        BUS_USB, .keys = {KEY_Q, KEY_ESC, KEY_A, KEY_H, KEY_EXIT}};

    if (!project_folder[0])
        ck_assert_ptr_nonnull(getcwd(project_folder, sizeof project_folder));
    fake_vt_reset();
    fake_reset();
    fake_evdev_reset();
    fake_peripherals = (struct fake_peripherals){0};
    card = fake_add_card(320, 240);
    keyboard = fake_plug(&keyboard_model);
    setenv("RUNTIME_DIRECTORY", scratch_path(""), 1);
    unsetenv("NOTIFY_SOCKET");
}

/* Copies a file of the project, or one with an absolute path, into the scratch folder. */
static inline const char *copy_to_scratch(const char *source, const char *name)
{
    char path[2 * PATH_MAX];
    size_t size;

    snprintf(path, sizeof path, "%s/%s", source[0] == '/' ? "" : project_folder, source);
    const char *bytes = read_whole_file(path, &size);
    return scratch_file(name, bytes, size);
}

/* The app must have been started. */
static inline void start_session(void)
{
    playback_skip(&playback);
    ck_assert(session_init(&session, &playback, fake_vts.now));
    devices_scan(&session.devices, fake_vts.now);
    session_start(&session);
}

static inline void stop_session(void)
{
    session_finish(&session);
    app_finish(&app);
    ck_assert_int_eq(fake.allocations, 0);
    expect_plain_console(OUR_VT);
}

/* Does what the poll loop does, as if every descriptor were always ready. */
static inline void run_for(nanoseconds span)
{
    struct display *display = &session.takeover.display;

    for (nanoseconds end = fake_vts.now + span; fake_vts.now < end && !session.finished;) {
        struct pollfd fds[DISPLAY_DEVICES_MAX];

        session.now = fake_vts.now += TICK;
        for (int i = display_poll_fds(display, fds) - 1; i >= 0; i--)
            display_dispatch(display, fds[i].fd);
        devices_dispatch(&session.devices, keyboard->fd, fake_vts.now);
        if (fake_vts.pending && fake_vts.active == OUR_VT)
            session_signal(&session, SIGNAL_VT_RELEASE);
        takeover_follow_vt(&session.takeover, fake_vts.now);
        app_update(&app, fake_vts.now);
        interaction_update(&app, fake_vts.now);
        session_update(&session);
        session_show_frame(&session);
    }
}

/* Returns a socket that gets what is meant for systemd. */
static inline int listen_as_systemd(void)
{
    struct sockaddr_un address = {AF_UNIX, ""};
    int fd = socket(AF_UNIX, SOCK_DGRAM, 0);

    snprintf(address.sun_path, sizeof address.sun_path, "%s", scratch_path("systemd"));
    remove(address.sun_path);
    ck_assert_int_eq(bind(fd, (struct sockaddr *)&address, sizeof address), 0);
    setenv("NOTIFY_SOCKET", address.sun_path, 1);
    return fd;
}

static inline const char *last_notification(int fd)
{
    static char message[PIPE_BUF];

    message[0] = '\0';
    for (ssize_t size; (size = recv(fd, message, sizeof message - 1, MSG_DONTWAIT)) > 0;)
        message[size] = '\0';
    return message;
}
