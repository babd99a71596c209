/*
 * The virtual terminal (VT) that the fire burns on.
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

/* It holds no pointers, so a second process can give the VT back from a shared copy. */
struct vt {
    int fd;        /* -1 without the rights to a VT: we then stay on whichever is active. */
    int active_fd; /* The sysfs file that names the active VT, or -1 on a kernel without VTs. */
    int number;
    bool is_own; /* It is our controlling terminal. */
    bool taken;  /* Its modes are changed, and must be put back. */
    bool mutes_keyboard;
    int keyboard_mode; /* The one to put back. */
    enum vt_switch switching;
    int return_to;
    nanoseconds stay_until;
};

/*
 * Opens that VT; for VT_ANY our own, else a free one, else none. Changes nothing yet. Logs the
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

/* Switches the VT's own keyboard off or on, for whenever we have taken the VT. */
void vt_mute_keyboard(struct vt *vt, bool is_muted);

/* Keeps the text console from drawing on a VT that we have taken. */
void vt_hide_console(struct vt *vt);

/*
 * The first answers the release signal. The second puts the VT's modes back and, if ours is still
 * the active VT, switches to `return_to`. Drop DRM master before either: the next owner tries for
 * it only once.
 */
void vt_allow_switch(struct vt *vt);
void vt_give_back(struct vt *vt, int return_to, nanoseconds now);

/* Returns false if we have no right to switch. */
bool vt_request_switch(struct vt *vt, int number);

/* Returns whether our VT is the active one. Call it by vt_deadline() too. */
bool vt_update(struct vt *vt, nanoseconds now);
nanoseconds vt_deadline(const struct vt *vt);

/* Whether that VT is our controlling terminal, and some program has left it in graphics mode. */
bool vt_is_own_in_graphics_mode(int number);

/* The active VT, or 0 if there are none. */
int vt_active_number(void);

/*
 * Puts a VT that a dead program left behind back into text mode with a working keyboard, and
 * switches to `return_to` if it is active. Logs the cause of a failure.
 */
bool vt_repair(int number, int return_to);
