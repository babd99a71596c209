/* Plays the show in real time, for any output: pace, quality, the sign's clock and statistics. */
#pragma once

#include "app/stats.h"
#include "options/options.h"
#include "show/auto_quality.h"
#include "show/pace.h"
#include "show/show.h"
#include "vga/scaler/scaler.h"

struct player {
    const struct options *options;
    struct show *show;
    struct sign *sign;  /* or NULL */
    float pixel_aspect; /* of the frame's pixels on the output, which sets it */
    struct pace pace;
    struct governor governor;
    struct stats stats;
    bool prompted;           /* an action awaits its frame */
    nanoseconds frame_made;  /* when the last frame was ready for the output */
    nanoseconds frame_costs; /* of that frame, had it been on time */
};

/* Reads the palette, the font and the logo. Logs the cause of any code but EXIT_DONE. */
enum exit_code player_init(struct player *player, const struct options *options);
void player_finish(struct player *player);

/* Runs the steps of --skip, unless a signal asks to quit. */
void player_skip(struct player *player);

/* Call before the first frame and after any time away. */
void player_resume(struct player *player);

/* `scaler` places a touch in the frame; without one, touches are dropped. */
void player_act(struct player *player, struct action action, const struct scaler *scaler);

/* When the next frame is due; NEVER while the picture stands still. */
nanoseconds player_deadline(const struct player *player);

/* Makes a frame if one is due, else returns NULL. Follow each frame with player_shown(). */
const struct picture *player_advance(struct player *player);

/* The same with exactly one step, whatever the time. */
const struct picture *player_advance_unpaced(struct player *player);
void player_shown(struct player *player, size_t bytes);

/* True once --frames have been shown. */
bool player_is_done(const struct player *player);

/* Prints the parameters that the keys changed, and --stats. */
void player_report(const struct player *player);
