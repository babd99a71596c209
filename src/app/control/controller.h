/* Answers `kmsfire ctl` and the save key, and reports each change of state. */
#pragma once

#include "app/control/reconfigure.h"
#include "control/server.h"

struct controller {
    struct running_fire fire;
    struct server *server; /* NULL if there is no socket. */
    nanoseconds started_at;
    const char *reported_state; /* As events, the journal and systemd last heard it. */

    /* The frame rate is counted over spans of about a second. */
    nanoseconds span_start;
    int64_t frames_before_span;
    int fps;
};

/* The fire burns without a socket too, so this cannot fail. `controller` must stay in place. */
void controller_init(struct controller *controller, struct running_fire fire, nanoseconds now);

/* Does nothing to a controller that is all zero. */
void controller_finish(struct controller *controller);

/* Call controller_serve() after each poll, which must include this descriptor and this deadline. */
int controller_fd(const struct controller *controller);
nanoseconds controller_deadline(const struct controller *controller);
void controller_serve(struct controller *controller, bool is_readable, nanoseconds now);

/* Call it before each poll. */
void controller_report(struct controller *controller);
