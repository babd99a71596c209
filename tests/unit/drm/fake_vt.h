/*
 * Replaces the kernel's VTs and the clock at link time. A suite that uses it wraps FAKE_VT_WRAP
 * (fake_vt.mk). No real terminal is ever opened.
 */
#pragma once

#include <linux/kd.h>
#include <linux/vt.h>

#include "base/base.h"

struct fake_vt {
    bool is_in_use;   /* Some other program has the VT open. */
    int display_mode; /* The display mode is KD_TEXT or KD_GRAPHICS. */
    int keyboard_mode;
    int switch_mode; /* In VT_PROCESS, unlike VT_AUTO, a switch away waits for an answer. */
};

struct fake_vts {
    struct fake_vt consoles[MAX_NR_CONSOLES + 1];
    int active;
    int pending;     /* A switch that waits for an answer leads to this VT. 0 means none. */
    int switches;    /* The active VT has changed this often. */
    int controlling; /* This VT is our controlling terminal. 0 means none. */
    bool is_root;    /* We may open and control every VT. */
    nanoseconds now; /* A poll moves the clock to its deadline. */

    bool is_slow; /* VT_ACTIVATE acts only at the next poll, as when the kernel's worker is late. */
    int queued;   /* A slow VT_ACTIVATE has asked for this VT. 0 means none. */

    void (*before_switch)(void); /* If set, it is called whenever a switch is about to happen. */
};

extern struct fake_vts fake_vts;

/* We are root, with no terminal, and VT 1 is active with a shell on it. */
void fake_vt_reset(void);

/* Somebody else asks for a VT. */
void fake_vt_activate(int number);

/* The owner of the active VT lets the pending switch happen. */
void fake_vt_release(void);

/* Kills every descriptor of that VT, as the exit of its session's leader does. */
void fake_vt_hang_up(int number);

/* Asserts that the VT is as a shell needs it: in text mode, with a keyboard, free to switch. */
void expect_plain_console(int number);
