#include "app/playback.h"

#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "formats/palette_file.h"
#include "sign/sign.h"
#include "system/signals.h"
#include "vga/builtin_palettes.h"

/* A CPU that cannot keep up shows a slow fire, not a slide show. */
static const nanoseconds LONGEST_CATCH_UP = 50 * MILLISECOND;

static const char *or_null(const char *text)
{
    return *text ? text : NULL;
}

static bool choose_palette(const char *name, struct show_setup *setup, struct palette *own)
{
    struct names built_in = NAMES(ramps, RAMP_COUNT);

    setup->ramp = *name ? names_find(built_in, name) : RAMP_FIRE;
    if (setup->ramp >= 0)
        return true;
    /* The config reader puts its folder before any name that is not built in. */
    if (!strchr(basename(name), '.') && access(name, F_OK) != 0) {
        names_choose(built_in, basename(name), name, "such file, and no palette");
        return false;
    }
    setup->own_palette = own;
    return palette_file_load(name, own);
}

static bool create_sign(struct player *player, const struct options *options)
{
    struct sign_setup setup = {or_null(options->text), or_null(options->clock),
                               or_null(options->font), or_null(options->logo)};

    if (!setup.text && !setup.clock_format && !setup.logo_path)
        return true;
    player->sign = sign_create(&setup);
    return player->sign != NULL;
}

enum exit_code player_init(struct player *player, const struct options *options)
{
    struct palette own_palette;
    struct show_setup setup = {
        .scene = options->scene,
        .tuning = options->tuning,
        .seed = options->seed.given ? options->seed.value : (uint64_t)(clock_now() ^ time(NULL)),
        .unlit = options->unlit,
    };

    *player = (struct player){.options = options, .pixel_aspect = 1};
    if (!choose_palette(options->palette, &setup, &own_palette) || !create_sign(player, options))
        return EXIT_BAD_INPUT;
    player->show = show_create(&setup);
    if (!player->show) {
        log_error("out of memory");
        return EXIT_FAILED;
    }
    log_verbose("seed %llu", (unsigned long long)setup.seed);
    return EXIT_DONE;
}

void player_finish(struct player *player)
{
    show_destroy(player->show);
    sign_destroy(player->sign);
}

static enum fire_quality quality_of(const struct player *player)
{
    if (player->options->quality == EFFORT_AUTO)
        return governor_quality(&player->governor);
    return player->options->quality == EFFORT_LOW ? QUALITY_LOW : QUALITY_HIGH;
}

/* Brings the show and the pace up to date with the clock, the scene and the governor. */
static void prepare_steps(struct player *player)
{
    int rate = show_rate(player->show);
    int limit = player->options->fps == AUTOMATIC ? rate : player->options->fps;
    const struct stencil *shapes =
        player->sign ? sign_update(player->sign, time(NULL), player->pixel_aspect) : NULL;

    if (shapes)
        show_set_shapes(player->show, shapes);
    show_set_quality(player->show, quality_of(player));
    player->pace.steps_per_second = rate;
    player->pace.frames_per_second = min_int(limit, rate / governor_divisor(&player->governor));
}

void player_skip(struct player *player)
{
    for (int step = 0; step < player->options->skip && !signals_quit_pending(); step++) {
        prepare_steps(player);
        show_step(player->show);
    }
}

void player_resume(struct player *player)
{
    prepare_steps(player);
    pace_restart(&player->pace, clock_now());
    player->prompted = true;
}

static struct action panel_to_frame(struct action point, const struct scaler *scaler)
{
    float from_x, from_y;

    scaler_locate(scaler, point.x - point.dx, point.y - point.dy, &from_x, &from_y);
    scaler_locate(scaler, point.x, point.y, &point.x, &point.y);
    point.dx = point.x - from_x;
    point.dy = point.y - from_y;
    return point;
}

void player_act(struct player *player, struct action action, const struct scaler *scaler)
{
    if (action.kind == ACTION_POINT && !scaler)
        return;
    if (action.kind == ACTION_POINT)
        action = panel_to_frame(action, scaler);
    if (player_deadline(player) == NEVER)
        player_resume(player);
    show_act(player->show, action);
    player->prompted = true;
}

nanoseconds player_deadline(const struct player *player)
{
    return show_is_still(player->show) && !player->prompted ? NEVER : pace_deadline(&player->pace);
}

static const struct picture *make_frame(struct player *player, int steps_due, nanoseconds start)
{
    nanoseconds interval = SECOND / player->pace.frames_per_second;
    nanoseconds stepped;
    int steps = 0;

    do {
        show_step(player->show);
        stepped = clock_now();
    } while (++steps < steps_due && stepped - start < interval + LONGEST_CATCH_UP);

    const struct picture *picture = show_draw(player->show);
    player->frame_made = clock_now();
    player->prompted = false;
    player->stats.steps += steps;
    player->stats.simulating += stepped - start;
    player->stats.drawing += player->frame_made - stepped;

    nanoseconds usual_steps =
        (stepped - start) * player->pace.steps_per_second / player->pace.frames_per_second / steps;
    player->frame_costs = usual_steps + player->frame_made - stepped;
    return picture;
}

const struct picture *player_advance(struct player *player)
{
    nanoseconds now = clock_now(), last = player->pace.settled_at;

    if (player_deadline(player) == NEVER)
        return NULL;
    prepare_steps(player);
    int steps = pace_take_steps(&player->pace, now);
    if (!steps)
        return NULL;
    player->stats.burning += now - last;
    return make_frame(player, steps, now);
}

const struct picture *player_advance_unpaced(struct player *player)
{
    nanoseconds now = clock_now();

    player->governor = (struct governor){0}; /* a recording is never late */
    prepare_steps(player);
    player->stats.burning += now - player->pace.settled_at;
    player->pace.settled_at = now;
    return make_frame(player, 1, now);
}

void player_shown(struct player *player, size_t bytes)
{
    nanoseconds showing = clock_now() - player->frame_made;
    nanoseconds work = player->frame_costs + showing;
    nanoseconds budget = SECOND / player->pace.frames_per_second;
    int level = player->governor.level;

    player->stats.frames++;
    player->stats.late_frames += work > budget;
    player->stats.showing += showing;
    player->stats.bytes += bytes;
    if (player->options->quality == EFFORT_AUTO)
        governor_observe(&player->governor, work, budget);
    if (level != player->governor.level)
        log_verbose("quality %s, showing 1 frame in %d", player->governor.level ? "low" : "high",
                    governor_divisor(&player->governor));
}

bool player_is_done(const struct player *player)
{
    return player->options->frames != AUTOMATIC && player->stats.frames >= player->options->frames;
}

static void print_changes(int scene, const float *before, const float *after)
{
    const struct fire_model *model = scenes[scene].model;
    bool changed = false;

    for (int i = 0; i < model->param_count; i++)
        changed |= after[i] != before[i];
    if (!changed)
        return;
    printf("--scene %s", scenes[scene].name);
    for (int i = 0; i < model->param_count; i++) {
        if (after[i] != before[i] || after[i] != model->defaults[i])
            printf(" --set %s=%g", model->params[i].name, (double)after[i]);
    }
    putchar('\n');
}

void player_report(const struct player *player)
{
    for (int scene = 0; scene < SCENE_COUNT; scene++)
        print_changes(scene, player->options->tuning.values[scene],
                      show_tuning(player->show)->values[scene]);
    if (player->options->stats)
        stats_print(&player->stats, quality_of(player) == QUALITY_LOW ? "low" : "high");
}
