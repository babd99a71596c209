/*
 * The virtual terminal that the fire burns on.
 *
 * VT_PROCESS is set first and undone last: in KD_GRAPHICS without it, the kernel silently drops
 * every switch away. Switches are asynchronous and may never happen, so nothing here waits for one
 * without a limit; poll `active_fd` for POLLPRI and call vt_update().
 */
#pragma once

#include "base/base.h"

enum { VT_ANY = -1, LAST_LOGIN_VT = 6 };

struct vt {
    int fd;        /* -1 without the rights to a VT: we then stay on whichever is active */
    int active_fd; /* -1 on a kernel without VTs */
    int number, origin;
    bool is_own; /* it is our controlling terminal */
    bool taken;
    enum { VT_SETTLED, VT_COMING, VT_STAYING, VT_GOING } switching;
    nanoseconds stay_until; /* the switch back waits for this */
    int keyboard_mode;
};

/* Opens that VT; for VT_ANY our own, else a free one, else none. Changes nothing yet. */
bool vt_open(struct vt *vt, int number);

/* Gives the VT back, waits a moment for that to happen, and closes it. */
void vt_close(struct vt *vt);

/* Asks for our VT. `release_signal` then comes when somebody wants another. Logs nothing. */
bool vt_take(struct vt *vt, int release_signal, bool mute_keyboard);
void vt_stop_text(struct vt *vt);

/* Drop DRM master before either of these: the next owner tries for it only once. */
void vt_allow_switch(struct vt *vt);
void vt_give_back(struct vt *vt);

/* False without the rights. */
bool vt_request_switch(struct vt *vt, int number);

/* Returns whether our VT is the active one. Call it by vt_deadline() too. */
bool vt_update(struct vt *vt);
nanoseconds vt_deadline(const struct vt *vt);

/* The active VT, or 0 if there are none. */
int vt_active_number(void);

/*
 * Returns a VT that a dead program left to text and keys, and leaves it for `origin` if it is
 * active. Logs the cause of a failure.
 */
bool vt_repair(int number, int origin);
