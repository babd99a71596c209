/* The show's sound. It connects the show to the synthesiser, and that to a sound card. */
#pragma once

#include "show/show.h"
#include "sound/player.h"

/* It points into itself, so it must not be moved. */
struct soundtrack {
    int volume; /* The caller sets this, from 0 to VOLUME_MAX, and mutes it, at any time. */
    bool is_muted;
    int volume_before_glide;
    struct synth synth;
    struct sound_player player;
};

/* Touches no card. */
void soundtrack_init(struct soundtrack *soundtrack, uint64_t seed);

/* Call this after each step of the show. It also keeps an open card fed through many steps. */
void soundtrack_follow(struct soundtrack *soundtrack, const struct show_state *show,
                       nanoseconds now);

/* Call this while the show is seen, after any frame, and again by the time that it returns. */
nanoseconds soundtrack_play(struct soundtrack *soundtrack, const struct show_state *show,
                            struct sound_route route, nanoseconds now);

/* Fades out and releases the card, until the next soundtrack_play(). */
void soundtrack_stop(struct soundtrack *soundtrack);
