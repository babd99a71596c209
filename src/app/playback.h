/* Plays the show in real time, for any output: pace, quality, the sign's clock and statistics. */
#pragma once

#include "app/exit_code.h"
#include "app/soundtrack.h"
#include "app/stats.h"
#include "options/options.h"
#include "show/auto_quality.h"
#include "show/pace.h"
#include "show/show.h"
#include "vga/scaler/scaler.h"

struct playback {
    const struct options *options; /* Not owned. */
    struct show *show;
    struct sign *sign;             /* NULL without words, a clock or a logo. */
    float pixel_aspect;            /* Width over height of a frame pixel, as the output shows it. */
    enum frame_shape output_shape; /* What --shape auto stands for. */
    struct soundtrack soundtrack;
    char palette_path[TEXT_SIZE]; /* Of the show's file palette, if it has one. */
    struct tuning initial_tuning;
    bool is_save_requested; /* By the key. Whoever saves clears it. */
    int refresh_rate; /* The display's, in hertz, or 0 if it is unknown. The caller sets it. */
    struct pace pace;
    struct auto_quality auto_quality;
    struct stats stats;
    int initial_palette;          /* As show_builtin_palette() gave it at the start. */
    int steps_to_skip;            /* What is left of --skip, for the first frame to run. */
    bool frame_requested;         /* The next frame is needed even if the show stands still. */
    nanoseconds frame_ready_at;   /* When the last frame was ready for the output. */
    struct frame_cost frame_cost; /* Of the last frame, up to that moment. */
};

/* Reads the palette, the font and the logo. Logs the cause of any code but EXIT_DONE. */
enum exit_code playback_init(struct playback *playback, const struct options *options);
void playback_finish(struct playback *playback);

/* Runs the steps of --skip, unless a signal asks to quit. */
void playback_skip(struct playback *playback);

/* Forgets the time that has passed. Call it before the first frame and after any time away. */
void playback_resume(struct playback *playback, nanoseconds now);

/* Adapts the show to the main monitor, which `scaler` draws on and which `shape` suits. */
void playback_fit(struct playback *playback, const struct scaler *scaler, enum frame_shape shape,
                  nanoseconds now);

/* `scaler` places a touch in the frame; without one, touches are dropped. */
void playback_act(struct playback *playback, struct action action, const struct scaler *scaler,
                  nanoseconds now);

/* Ends a pause, and ignites the fire if it is out. */
void playback_revive(struct playback *playback, nanoseconds now);

/*
 * Takes what has changed in the options, as enum option_needs bits. If a file cannot be used, it
 * logs the cause, changes nothing and returns false.
 */
bool playback_reconfigure(struct playback *playback, unsigned needs, nanoseconds now);

/* Sets the scene, the palette, the volume and the parameters in `options` to those of the show. */
void playback_get_tuning(const struct playback *playback, struct options *options);

/* A built-in palette's name, or the path of the file. */
const char *playback_palette_name(const struct playback *playback);

/* "high" or "low". */
const char *playback_quality_name(const struct playback *playback);

/* When the next frame is due; NEVER while the picture stands still. */
nanoseconds playback_deadline(const struct playback *playback);

/* Makes a frame if one is due, else returns NULL. Follow each frame with playback_shown(). */
const struct picture *playback_advance(struct playback *playback, nanoseconds now);

/* The same with exactly `steps` steps, whatever the time. */
const struct picture *playback_advance_unpaced(struct playback *playback, int steps);

/* Counts the frame, for which the output wrote `bytes`, and adapts the quality to its cost. */
void playback_shown(struct playback *playback, size_t bytes);

/*
 * Keeps the sound going, and returns when to call again at the latest. Call it after any frame.
 * `connector` names the main monitor's, and is NULL in a terminal.
 */
nanoseconds playback_play_sound(struct playback *playback, const char *connector);

/* True once --frames have been shown. */
bool playback_is_done(const struct playback *playback);

/* Prints the parameters and the palette, if they were changed, and --stats. */
void playback_report(const struct playback *playback);
