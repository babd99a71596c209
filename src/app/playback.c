#include "app/playback.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "formats/palette_file.h"
#include "sign/sign.h"
#include "system/signals.h"
#include "vga/builtin_palettes.h"

/*
 * The most time, beyond one frame interval, that a frame spends on overdue steps. A CPU that cannot
 * keep up then shows a slow fire at a usable frame rate.
 */
static const nanoseconds MAX_CATCH_UP = 50 * MILLISECOND;

/*
 * A sign is laid out for the output's pixel aspect, which is unknown until the first frame. So this
 * many steps of --skip wait until then: enough for a cross-fade, and for the old flames to die.
 */
enum { SETTLE_STEPS = 120 };

/*
 * If the first monitor needs another shape, the scene starts again, and so must --skip. The screen
 * is black by then and the watchdog is running, so no more than this many steps are repeated.
 */
enum { REPEATED_STEPS_MAX = 600 };

static const char *null_if_empty(const char *text)
{
    return *text ? text : NULL;
}

static bool choose_palette(const char *name, struct show_setup *setup, struct palette *file_palette)
{
    struct name_table built_in = builtin_palette_names();

    setup->builtin_palette = *name ? name_find(built_in, name) : PALETTE_FIRE;
    if (setup->builtin_palette >= 0)
        return true;
    /* The config reader puts its folder before any name that is not built in. */
    const char *slash = strrchr(name, '/');
    const char *typed = slash ? slash + 1 : name;
    if (!strchr(typed, '.') && access(name, F_OK) != 0) {
        char choices[NAME_CHOICES_SIZE];

        name_describe_choices(built_in, typed, choices);
        return log_error("%s: there is no such file, and no palette '%.60s' %s", name, typed,
                         choices);
    }
    setup->file_palette = file_palette;
    return palette_file_load(name, file_palette);
}

static bool create_sign(struct sign **sign, const struct options *options)
{
    struct sign_setup setup = {
        .text = null_if_empty(options->text),
        .clock_format = null_if_empty(options->clock),
        .font = null_if_empty(options->font),
        .logo_path = null_if_empty(options->logo),
        .style = (enum sign_style)options->sign,
        .size_percent = options->sign_size,
    };

    if (!setup.text && !setup.clock_format && !setup.logo_path)
        return true;
    *sign = sign_create(&setup);
    return *sign != NULL;
}

static enum frame_shape choose_shape(const struct options *options, enum frame_shape output_shape)
{
    return options->shape == SHAPE_OPTION_AUTO ? output_shape
                                               : (enum frame_shape)(options->shape - 1);
}

enum exit_code playback_init(struct playback *playback, const struct options *options)
{
    struct palette file_palette;
    struct show_setup setup = {
        .scene = options->scene,
        .tuning = options->tuning,
        .shape = choose_shape(options, SHAPE_VGA),
        .seed = options->seed.given ? options->seed.value : (uint64_t)(clock_now() ^ time(NULL)),
        .unlit = options->unlit,
        .volume = options->volume,
    };

    *playback =
        (struct playback){.options = options, .pixel_aspect = 1, .initial_tuning = options->tuning};
    memcpy(playback->palette_path, options->palette, sizeof playback->palette_path);
    if (!choose_palette(options->palette, &setup, &file_palette) ||
        !create_sign(&playback->sign, options))
        return EXIT_BAD_INPUT;
    playback->show = show_create(&setup);
    if (!playback->show) {
        log_error("out of memory");
        return EXIT_FAILED;
    }
    soundtrack_init(&playback->soundtrack, setup.seed);
    playback->initial_palette = show_builtin_palette(playback->show);
    log_verbose("seed %llu", (unsigned long long)setup.seed);
    return EXIT_DONE;
}

void playback_finish(struct playback *playback)
{
    show_destroy(playback->show);
    sign_destroy(playback->sign);
}

static enum fire_quality quality_of(const struct playback *playback)
{
    if (playback->options->quality == QUALITY_OPTION_AUTO)
        return playback->auto_quality.quality;
    return playback->options->quality == QUALITY_OPTION_LOW ? QUALITY_LOW : QUALITY_HIGH;
}

const char *playback_quality_name(const struct playback *playback)
{
    return quality_of(playback) == QUALITY_LOW ? "low" : "high";
}

/* Lays the sign out again if the clock's text, the frame or the pixel aspect has changed. */
static void update_sign(struct playback *playback)
{
    struct sign *sign = playback->sign;
    struct show *show = playback->show;

    if (sign && sign_update(sign, time(NULL), show_frame_size(show), playback->pixel_aspect)) {
        show_set_stencil(show, sign_stencil(sign));
        show_set_overlay(show, sign_overlay(sign));
    }
}

static struct frame_limits limits_of(const struct playback *playback)
{
    return (struct frame_limits){
        .step_rate = show_steps_per_second(playback->show),
        .refresh_rate = playback->refresh_rate,
        .fps = playback->options->fps == AUTOMATIC ? 0 : playback->options->fps,
    };
}

/* The step rate depends on the scene, and the quality and frame rate on how the CPU copes. */
static void update_rates(struct playback *playback)
{
    struct frame_limits limits = limits_of(playback);

    if (playback->options->quality != QUALITY_OPTION_AUTO)
        playback->auto_quality = (struct auto_quality){0};
    /* Page flips keep the full rate. A timer at nearly the same rate would beat against them. */
    if (!playback->auto_quality.skipped_frames)
        limits.refresh_rate = 0;
    show_set_quality(playback->show, quality_of(playback));
    playback->pace.steps_per_second = limits.step_rate;
    playback->pace.frames_per_second = auto_quality_frame_rate(&playback->auto_quality, limits);
}

static void run_unseen_steps(struct playback *playback, int count)
{
    for (int step = 0; step < count && !signals_quit_pending(); step++) {
        update_rates(playback);
        update_sign(playback);
        show_step(playback->show);
    }
}

void playback_skip(struct playback *playback)
{
    playback->steps_to_skip = playback->sign ? min_int(playback->options->skip, SETTLE_STEPS) : 0;
    run_unseen_steps(playback, playback->options->skip - playback->steps_to_skip);
}

void playback_resume(struct playback *playback, nanoseconds now)
{
    update_rates(playback);
    pace_restart(&playback->pace, now);
    playback->frame_requested = true;
}

static struct action panel_to_frame(struct action point, struct placement placement)
{
    float from_x, from_y;

    if (point.is_upright)
        placement.rotation = 0;
    placement_panel_to_frame(&placement, point.x - point.dx, point.y - point.dy, &from_x, &from_y);
    placement_panel_to_frame(&placement, point.x, point.y, &point.x, &point.y);
    point.dx = point.x - from_x;
    point.dy = point.y - from_y;
    return point;
}

static void request_frame(struct playback *playback, nanoseconds now)
{
    /* No steps are owed for the time that it stood still. */
    if (playback_deadline(playback) == NEVER)
        pace_restart(&playback->pace, now);
    playback->frame_requested = true;
}

static void update_shape(struct playback *playback, nanoseconds now)
{
    enum frame_shape shape = choose_shape(playback->options, playback->output_shape);

    if (shape == show_shape(playback->show))
        return;
    log_verbose("the frame is now %s", frame_shape_name(shape));
    request_frame(playback, now);
    show_set_shape(playback->show, shape);
    update_sign(playback);
    if (!playback->stats.frames)
        playback->steps_to_skip = min_int(playback->options->skip, REPEATED_STEPS_MAX);
}

void playback_fit(struct playback *playback, const struct scaler *scaler, enum frame_shape shape,
                  nanoseconds now)
{
    struct frame_size frame = frame_shape_size(choose_shape(playback->options, shape));

    playback->output_shape = shape;
    playback->pixel_aspect = scaler_placement(scaler, frame).pixel_aspect;
    update_shape(playback, now);
}

void playback_act(struct playback *playback, struct action action, const struct scaler *scaler,
                  nanoseconds now)
{
    if (action.kind == ACTION_POINT) {
        if (!scaler)
            return;
        action = panel_to_frame(action, scaler_placement(scaler, show_frame_size(playback->show)));
    }
    request_frame(playback, now);
    playback->is_save_requested |= action.kind == ACTION_SAVE;
    show_act(playback->show, action);
}

void playback_revive(struct playback *playback, nanoseconds now)
{
    request_frame(playback, now);
    show_unpause(playback->show);
    if (!show_is_lit(playback->show))
        show_act(playback->show, (struct action){.kind = ACTION_IGNITE});
}

const char *playback_palette_name(const struct playback *playback)
{
    int index = show_builtin_palette(playback->show);

    return index < 0 ? playback->palette_path : builtin_palettes[index].name;
}

void playback_get_tuning(const struct playback *playback, struct options *options)
{
    options->scene = show_burning_scene(playback->show);
    options->tuning = *show_tuning(playback->show);
    options->volume = show_volume(playback->show);
    snprintf(options->palette, sizeof options->palette, "%s", playback_palette_name(playback));
}

static void retune_show(struct show *show, const struct options *options)
{
    show_set_tuning(show, &options->tuning);
    show_set_scene(show, options->scene);
    if (options->volume != show_volume(show)) /* Setting it would end muting. */
        show_set_volume(show, options->volume);
}

static void replace_sign(struct playback *playback, struct sign *sign)
{
    sign_destroy(playback->sign);
    playback->sign = sign;
    if (!sign) {
        show_set_stencil(playback->show, NULL);
        show_set_overlay(playback->show, NULL);
    }
}

bool playback_reconfigure(struct playback *playback, unsigned needs, nanoseconds now)
{
    const struct options *options = playback->options;
    struct show_setup setup = {0};
    struct palette file_palette;
    struct sign *sign = NULL;

    if ((needs & NEEDS_PALETTE) && !choose_palette(options->palette, &setup, &file_palette))
        return false;
    if ((needs & NEEDS_SIGN) && !create_sign(&sign, options))
        return false;

    request_frame(playback, now);
    update_shape(playback, now);
    if (needs & NEEDS_PALETTE) {
        memcpy(playback->palette_path, options->palette, sizeof playback->palette_path);
        show_set_palette(playback->show, setup.builtin_palette, setup.file_palette);
    }
    if (needs & NEEDS_SIGN)
        replace_sign(playback, sign);
    if (needs & NEEDS_SHOW)
        retune_show(playback->show, options);
    if (needs & (NEEDS_SHOW | NEEDS_SIGN)) /* A paused fire would not show the change. */
        show_unpause(playback->show);
    return true;
}

nanoseconds playback_deadline(const struct playback *playback)
{
    if (show_is_still(playback->show) && !playback->frame_requested)
        return NEVER;
    return pace_deadline(&playback->pace);
}

static const struct picture *make_frame(struct playback *playback, int steps_due)
{
    nanoseconds interval = SECOND / playback->pace.frames_per_second;
    nanoseconds stepped;
    int steps = 0;

    run_unseen_steps(playback, playback->steps_to_skip);
    playback->steps_to_skip = 0;
    update_sign(playback);

    nanoseconds start = clock_now();
    do {
        show_step(playback->show);
        stepped = clock_now();
        soundtrack_follow(&playback->soundtrack, playback->show, stepped);
    } while (++steps < steps_due && stepped - start < interval + MAX_CATCH_UP);

    const struct picture *picture = show_draw(playback->show);
    playback->frame_ready_at = clock_now();
    playback->frame_requested = false;
    playback->stats.steps += steps;
    playback->stats.simulating += stepped - start;
    playback->stats.drawing += playback->frame_ready_at - stepped;
    playback->frame_cost = (struct frame_cost){.step = (stepped - start) / steps,
                                               .output = playback->frame_ready_at - stepped};
    return picture;
}

const struct picture *playback_advance(struct playback *playback, nanoseconds now)
{
    nanoseconds last = playback->pace.settled_at;

    if (playback_deadline(playback) == NEVER)
        return NULL;
    update_rates(playback);
    int steps = pace_take_steps(&playback->pace, now);
    if (!steps)
        return NULL;
    playback->stats.burning += now - last;
    return make_frame(playback, steps);
}

const struct picture *playback_advance_unpaced(struct playback *playback, int steps)
{
    nanoseconds now = clock_now();

    playback->auto_quality = (struct auto_quality){0}; /* A recording is never late. */
    update_rates(playback);
    playback->stats.burning += now - playback->pace.settled_at;
    playback->pace.settled_at = now;
    for (int step = 1; step < steps; step++)
        show_step(playback->show);
    playback->stats.steps += steps - 1;
    return make_frame(playback, 1);
}

void playback_shown(struct playback *playback, size_t bytes)
{
    nanoseconds showing = clock_now() - playback->frame_ready_at;
    struct auto_quality *auto_quality = &playback->auto_quality;
    struct frame_limits limits = limits_of(playback);
    struct frame_cost cost = playback->frame_cost;

    cost.output += showing;
    playback->stats.frames++;
    playback->stats.late_frames += auto_quality_is_late(auto_quality, limits, cost);
    playback->stats.showing += showing;
    playback->stats.bytes += bytes;
    if (playback->options->quality == QUALITY_OPTION_AUTO &&
        auto_quality_observe(auto_quality, limits, cost))
        log_verbose("quality %s, %d frames a second", playback_quality_name(playback),
                    auto_quality_frame_rate(auto_quality, limits));
}

nanoseconds playback_play_sound(struct playback *playback, const char *connector)
{
    struct sound_route route = {.device = playback->options->audio_device, .connector = connector};

    return soundtrack_play(&playback->soundtrack, playback->show, route, clock_now());
}

bool playback_is_done(const struct playback *playback)
{
    return playback->options->frames != AUTOMATIC &&
           playback->stats.frames >= playback->options->frames;
}

/* A file's name is quoted for the shell. */
static void print_palette(const struct playback *playback)
{
    int index = show_builtin_palette(playback->show);
    char path[sizeof playback->palette_path];

    if (index >= 0) {
        if (index != PALETTE_FIRE || index != playback->initial_palette)
            printf(" --palette %s", builtin_palettes[index].name);
        return;
    }
    memcpy(path, playback->palette_path, sizeof path);
    make_printable(path);
    fputs(" --palette '", stdout);
    for (const char *at = path; *at; at++) {
        if (*at == '\'')
            fputs("'\\'", stdout);
        putchar(*at);
    }
    putchar('\'');
}

/* Prints the options that give this scene as it is now, if it was changed. */
static void print_changes(const struct playback *playback, int scene)
{
    const struct fire_model *model = scenes[scene].model;
    const float *before = playback->initial_tuning.values[scene];
    const float *after = show_tuning(playback->show)->values[scene];
    bool changed = scene == show_burning_scene(playback->show) &&
                   show_builtin_palette(playback->show) != playback->initial_palette;

    for (int i = 0; i < model->param_count; i++)
        changed |= after[i] != before[i];
    if (!changed)
        return;
    printf("--scene %s", scenes[scene].name);
    for (int i = 0; i < model->param_count; i++) {
        if (after[i] != before[i] || after[i] != model->defaults[i])
            printf(" --set %s=%g", model->params[i].name, (double)after[i]);
    }
    print_palette(playback);
    putchar('\n');
}

void playback_report(const struct playback *playback)
{
    for (int scene = 0; scene < SCENE_COUNT; scene++)
        print_changes(playback, scene);
    if (playback->options->stats)
        stats_print(&playback->stats, playback_quality_name(playback));
}
