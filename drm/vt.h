/*
 * The virtual terminal (VT) on which we show the picture.
 *
 * VT_PROCESS is set first and undone last: in KD_GRAPHICS without it, the kernel silently drops
 * every switch away. Switches are asynchronous and may never happen, so nothing here waits for one
 * without a limit; poll `active_fd` for POLLPRI and call vt_update().
 */
#pragma once

#include "base/base.h"

enum {
    VT_ANY = -1,
    LAST_LOGIN_VT = 6, /* Switching to an unused VT up to this one starts a login prompt there. */
};

enum vt_switch {
    SWITCH_NONE,
    SWITCH_IN_PENDING,   /* We have asked for our VT, and the active one has not let us in yet. */
    SWITCH_BACK_DELAYED, /* We will ask for `return_to` at `stay_until`. */
    SWITCH_BACK_PENDING, /* We have asked for `return_to`. */
};

/* The struct holds no pointers, so the guardian can give the VT back from a shared copy. */
struct vt {
    int fd;        /* With no rights to a VT, fd is -1 and we stay on the active one. */
    int active_fd; /* This sysfs file names the active VT. It is -1 on a kernel without VTs. */
    int number;
    bool is_own; /* The VT is our controlling terminal. */
    bool taken;  /* The VT's modes are changed, and must be put back. */
    bool mutes_keyboard;
    int saved_keyboard_mode;
    enum vt_switch switching;
    int return_to;
    nanoseconds stay_until;
};

/*
 * Opens a VT, but changes nothing yet. VT_ANY picks our own, else a free one, else none. Logs the
 * cause of a failure. Call vt_close() in either case.
 */
bool vt_open(struct vt *vt, int number);

/* Give the VT back first. Both wait up to two seconds for a switch that is under way. */
void vt_wait_for_switch(struct vt *vt);
void vt_close(struct vt *vt);

/*
 * Asks for our VT. `release_signal` then comes when somebody wants another. A failure leaves its
 * cause in errno, and the VT must still be given back.
 */
bool vt_take(struct vt *vt, int release_signal);

/* Switches the VT's own keyboard off or on. The choice applies whenever we have taken the VT. */
void vt_mute_keyboard(struct vt *vt, bool is_muted);

/* Keeps the text console from drawing on a VT that we have taken. */
void vt_hide_console(struct vt *vt);

/*
 * vt_allow_switch() answers the release signal. vt_give_back() puts the VT's modes back and, if
 * ours is still the active VT, switches to `return_to`. Drop DRM master before either: the next
 * owner tries for it only once.
 */
void vt_allow_switch(struct vt *vt);
void vt_give_back(struct vt *vt, int return_to, nanoseconds now);

/* Returns false if we have no right to switch. */
bool vt_request_switch(struct vt *vt, int number);

/* Returns whether our VT is the active one. Call it by vt_deadline() too. */
bool vt_update(struct vt *vt, nanoseconds now);
nanoseconds vt_deadline(const struct vt *vt);

/* Returns whether that VT is our controlling terminal, and was left in graphics mode. */
bool vt_is_own_in_graphics_mode(int number);

/* Returns 0 on a kernel without VTs. */
int vt_active_number(void);

/*
 * Puts a VT that a dead program left behind back into text mode with a working keyboard, and
 * switches to `return_to` if it is active. Logs the cause of a failure.
 */
bool vt_repair(int number, int return_to);
