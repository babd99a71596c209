/* Every card that can be had and every monitor on it, all showing one picture. */
#pragma once

#include <limits.h>

#include "drm/mode.h"
#include "drm/output.h"

enum { CARDS_MAX = 8, OUTPUTS_MAX = 8 };

struct display_setup {
    const char *nodes;     /* a glob: CARD_NODES, or one path */
    const char *connector; /* or NULL for all */
    struct mode_request mode;
    struct output_style style;
};

enum display_state {
    DISPLAY_CLOSED,
    DISPLAY_NO_CARD,    /* none, or only busy ones: they are tried again */
    DISPLAY_DENIED,     /* no permission */
    DISPLAY_NO_MONITOR, /* hotplug may bring one */
    DISPLAY_BROKEN,     /* there is a monitor, but it cannot be driven */
    DISPLAY_READY,
};

struct card {
    int fd;
    char path[PATH_MAX];
};

struct display {
    struct display_setup setup;
    struct card cards[CARDS_MAX];
    struct output *outputs[OUTPUTS_MAX];
    int card_count, output_count;

    enum display_state state;
    bool request_unmet; /* no card has that connector, or no monitor that mode */
    char problem[800];  /* one line on the state or on the unmet wish */

    nanoseconds scan_at;
    enum probing probing; /* for that scan */
    bool dark;
};

/* Opening takes effect at the next display_update(). Closing gives every card up at once. */
void display_open(struct display *display, const struct display_setup *setup);
void display_close(struct display *display);

void display_hotplug(struct display *display);

/* Reads a card's flip events, once poll has found some. */
void display_dispatch(int fd);

/* Scans if that is due, and looks after the outputs. Call it again by display_deadline(). */
void display_update(struct display *display, nanoseconds now);
nanoseconds display_deadline(const struct display *display);

bool display_wants_picture(const struct display *display, nanoseconds now);
bool display_is_showing(const struct display *display, int64_t serial);

/* Gives the picture to each output that is ready and lacks it. Returns the bytes written. */
size_t display_present(struct display *display, const struct picture *picture, int64_t serial,
                       nanoseconds now);

/* While dark it shows nothing new and ignores hotplug, with which a sleeping TV would wake. */
void display_blank(struct display *display, bool power_down);
void display_unblank(struct display *display);

/* The scaler of the screen that a touch panel most likely lies on, or NULL. */
const struct scaler *display_main_scaler(const struct display *display);
