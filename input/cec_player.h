/*
 * What we say and understand on an HDMI-CEC bus, as a playback device. It does no I/O: its caller
 * reports what happens, and transmits the messages that each call returns.
 *
 * A TV passes its remote's keys only to the "active source", the input that it shows, and every
 * change of that is broadcast. Following those broadcasts is also how we know when it is safe to
 * put the TV into standby.
 */
#pragma once

#include <linux/cec.h>

#include "base/base.h"

/* What the machine shows, for a TV whose power we control. */
enum screen_use {
    SCREEN_NOT_OURS, /* A kiosk or a console. */
    SCREEN_BURNING,
    SCREEN_DARK,
};

struct cec_player {
    uint16_t physical_address; /* Our place in the HDMI tree, or CEC_PHYS_ADDR_INVALID. */
    uint8_t logical_address;   /* CEC_LOG_ADDR_UNREGISTERED until the kernel has claimed one. */
    enum { SOURCE_UNKNOWN, SOURCE_OURS, SOURCE_OTHER } shown;
    enum screen_use screen;
    bool owes_wake_up; /* The TV is to come on once we have an address, or hear that it is off. */

    unsigned held_key; /* An evdev code, or 0. */
    nanoseconds held_until;
};

enum { CEC_REPLIES_MAX = 3 };

struct cec_reaction {
    struct cec_msg replies[CEC_REPLIES_MAX];
    int reply_count;
    bool is_press; /* A key went down, even one that we do not know. */
    unsigned key;  /* The evdev code of a key that went down or is still held, or 0. */
};

struct cec_player cec_player_init(void);

/* For CEC_EVENT_STATE_CHANGE. The mask has a bit for each logical address that we hold. */
struct cec_reaction cec_player_set_address(struct cec_player *player, uint16_t physical_address,
                                           uint16_t logical_mask);

/* It acts only on a change, so it may be called as often as is convenient. */
struct cec_reaction cec_player_set_screen(struct cec_player *player, enum screen_use screen);

/* The message may come from any device on the bus, and may hold anything. */
struct cec_reaction cec_player_receive(struct cec_player *player, const struct cec_msg *message,
                                       nanoseconds now);
