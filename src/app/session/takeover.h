/*
 * Takes the screen and gives it back: our VT, the cards and the terminals' modes.
 *
 * The order matters. The cards are opened only once our VT is active, because the previous owner
 * drops DRM master during the switch. They are closed before we let any switch away happen.
 * So is the sound card: a kiosk's sound server looks for it as soon as its session is active again.
 *
 * One fire may cover another, whose VT is empty once that fire has ended. So each remembers two
 * VTs: its origin, and the home that the first fire of the chain came from. It returns to its
 * origin only while the fire there still wants the screen.
 */
#pragma once

#include "app/soundtrack.h"
#include "display/display.h"
#include "drm/vt.h"
#include "options/options.h"
#include "system/guardian.h"
#include "system/instances.h"
#include "terminal/raw_mode.h"

/* The kernel would put none of this back if we died, so it is shared with the guardian. */
struct borrowed {
    int backup_fd; /* This file keeps what the framebuffer devices showed; see fbdev/backup.h. */
    struct vt vt;
    struct instance instance;
    struct instance_record record;
    struct terminal vt_terminal;
    struct terminal user_terminal; /* It is used only if it is not our VT, as over SSH. */
};

/* Zero it before takeover_init(). */
struct takeover {
    struct soundtrack *soundtrack;
    struct guardian guardian;
    struct borrowed *borrowed;          /* This points into the guardian's shared memory. */
    struct display_setup display_setup; /* The display is opened with this, now or when it wakes. */
    struct display display;
    bool wanted;    /* We are between takeover_begin() and takeover_end(). */
    bool on_screen; /* The screen is wanted, our VT is active, and the display is open. */
};

/* Changes nothing on the screen. Logs the cause of a failure; finish it in either case. */
bool takeover_init(struct takeover *takeover, const struct options *options,
                   struct soundtrack *soundtrack);
void takeover_finish(struct takeover *takeover);

/*
 * Takes the display's settings and --lock. If a display that shows the fire cannot do so with the
 * new ones, it logs the cause and returns false. One that is dark or closed takes them on trust.
 */
bool takeover_configure(struct takeover *takeover, const struct options *options, nanoseconds now);

/* Asks for our VT. A failure leaves its cause in errno, and the takeover must still be ended. */
bool takeover_begin(struct takeover *takeover, nanoseconds now);
void takeover_end(struct takeover *takeover, nanoseconds now);

/* Answers SIGNAL_VT_RELEASE: closes the display until our VT is active again. */
void takeover_release_vt(struct takeover *takeover, nanoseconds now);

/* Call it on POLLPRI from the VT's active_fd, and at the VT's deadline. */
void takeover_follow_vt(struct takeover *takeover, nanoseconds now);

/* Returns the VT of whatever the fire covers, or would cover if it began now. */
int takeover_home(const struct takeover *takeover);

/* Repairs the VT of an instance that died together with its guardian. Logs a failure's cause. */
bool takeover_repair(int vt);

/* Does the display's due work, such as a scan for monitors. */
void takeover_update(struct takeover *takeover, nanoseconds now);
