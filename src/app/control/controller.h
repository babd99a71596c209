/* Answers `kmsfire ctl`, and announces each change of state to its clients and to systemd. */
#pragma once

#include "app/session/session.h"
#include "control/server.h"

enum { PROBLEMS_SIZE = 2048 };

struct controller {
    struct app *app;
    struct playback *playback;
    struct session *session; /* A preview in the terminal has none. */
    struct server *server;   /* It is NULL if there is no socket. */
    nanoseconds started_at;

    /* These were last announced, so that each change is announced once. */
    bool has_announced;
    enum saver_phase announced_phase;
    char announced_problems[PROBLEMS_SIZE];

    /* The frame rate is counted over spans of about a second. */
    nanoseconds span_start;
    int64_t frames_before_span;
    int fps;
};

/* The fire burns without a socket too, so this cannot fail. `controller` must stay in place. */
void controller_init(struct controller *controller, struct playback *playback,
                     struct session *session, nanoseconds now);
void controller_finish(struct controller *controller);

/* Call it after each poll, which must include the server's descriptor and its deadline. */
void controller_serve(struct controller *controller, bool is_readable, nanoseconds now);

/* Call it before each poll. */
void controller_announce(struct controller *controller);
