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

/* A TV has this physical address, which in a route stands for its own tuner and menus. */
enum { CEC_ROOT_ADDRESS = 0 };

/* What the machine shows on the TV's input decides whether the TV should be on. */
enum screen_use {
    SCREEN_UNKNOWN,  /* The TV may be on a connector that we do not use. */
    SCREEN_NOT_OURS, /* A kiosk or a console has the screen. */
    SCREEN_BURNING,
    SCREEN_DARK,
};

struct cec_player {
    uint16_t physical_address; /* While the HDMI link is down, it is CEC_PHYS_ADDR_INVALID. */
    uint8_t logical_address;   /* It is CEC_LOG_ADDR_UNREGISTERED until the kernel claims one. */
    enum { SOURCE_UNKNOWN, SOURCE_OURS, SOURCE_OTHER } shown;
    enum screen_use screen;
    bool switches_power;
    bool is_tv_silent; /* Nothing has acknowledged our last message to the TV. */

    /* A switch of the TV's power waits here until we have an address to send it from. */
    enum { OWES_NOTHING, OWES_WAKE_UP, OWES_STANDBY } debt;

    /* We watch over a TV for a while after waking it. All zero means that we are not watching. */
    struct cec_wake_up {
        nanoseconds ends_at;
        nanoseconds retry_at; /* The time is 0 while nothing needs to be repeated. */
        enum { TV_UNHEARD, TV_STARTING, TV_ON } tv;
    } wake_up;

    unsigned held_key; /* The held key is an evdev code, or 0 for none. */
    nanoseconds held_until;
};

enum { CEC_REPLIES_MAX = 4 };

struct cec_reaction {
    struct cec_msg replies[CEC_REPLIES_MAX];
    int reply_count;
    bool is_press; /* The viewer has pressed any key, or has chosen our input while it is dark. */
    unsigned key;  /* A key that went down or is still held gives its evdev code, else it is 0. */
};

struct cec_player cec_player_init(void);

/* Takes a CEC_EVENT_STATE_CHANGE. The mask has a bit for each logical address that we hold. */
struct cec_reaction cec_player_set_address(struct cec_player *player, uint16_t physical_address,
                                           uint16_t logical_mask, nanoseconds now);

/*
 * Acts on a change of the arguments, and repeats what is due. Call it as often as is convenient,
 * and by cec_player_deadline() at the latest.
 */
struct cec_reaction cec_player_update(struct cec_player *player, enum screen_use screen,
                                      bool switches_power, nanoseconds now);
nanoseconds cec_player_deadline(const struct cec_player *player);

/* Takes what CEC_RECEIVE gives: any bytes from any device, or the result of a transmission. */
struct cec_reaction cec_player_receive(struct cec_player *player, const struct cec_msg *message,
                                       nanoseconds now);

/* Says why we cannot talk with the TV, or returns NULL. */
const char *cec_player_problem(const struct cec_player *player);
