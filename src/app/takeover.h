/* The screen as a whole: our VT, the cards, the terminals, and the guardian who gives them back. */
#pragma once

#include "drm/display.h"
#include "drm/vt.h"
#include "options/options.h"
#include "system/guardian.h"
#include "terminal/raw_mode.h"

/* What the guardian must know. */
struct borrowed {
    struct vt vt;
    struct terminal local;  /* on our VT */
    struct terminal remote; /* the user's, if that is another: SSH, or sudo's pty */
};

struct takeover {
    const struct options *options;
    struct guardian guardian;
    struct borrowed *borrowed;
    struct display display;
    bool wanted;  /* between take and give back */
    bool arrived; /* and our VT is the active one */
};

/* Changes nothing on the screen. Logs the cause of a failure; finish it in either case. */
bool takeover_init(struct takeover *screen, const struct options *options);
void takeover_finish(struct takeover *screen);

/* Asks for our VT; the cards are opened on arrival. False leaves the cause in errno. */
bool takeover_begin(struct takeover *screen);
void takeover_end(struct takeover *screen);

/* For SIGNAL_VT_RELEASE: lets go until our VT is active again. */
void takeover_release_vt(struct takeover *screen);

/* For POLLPRI on the VT's active_fd, and for its deadline. */
void takeover_follow_vt(struct takeover *screen);
void takeover_update(struct takeover *screen, nanoseconds now);
