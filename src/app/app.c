#include "app/app.h"

#include "app/tuning_store.h"
#include "base/clock.h"
#include "sign/sign.h"

static enum frame_shape choose_shape(const struct app *app)
{
    int choice = app->options->shape;

    return choice == SHAPE_OPTION_AUTO ? app->monitor_shape : (enum frame_shape)(choice - 1);
}

static struct show_setup show_setup_of(const struct app *app, uint64_t seed)
{
    return (struct show_setup){
        .scene = app->options->scene,
        .tuning = app->options->tuning,
        .palette = app->artwork.palette,
        .shape = choose_shape(app),
        .seed = seed,
        .unlit = app->options->unlit,
    };
}

enum exit_code app_init(struct app *app, struct settings *settings)
{
    const struct options *options = &settings->options;
    uint64_t seed =
        options->seed.given ? options->seed.value : (uint64_t)(clock_now() ^ time(NULL));

    *app = (struct app){.settings = settings, .options = options, .pixel_aspect = 1};
    if (settings->invocation.is_service && !options->record[0])
        omissions_start(&app->omissions, &app->artwork, options, clock_now());
    else if (!omissions_change(&app->omissions, &app->artwork, options, options, NULL))
        return EXIT_BAD_INPUT;
    app->artwork.is_sign_new = false;

    struct show_setup setup = show_setup_of(app, seed);
    app->show = show_create(&setup);
    if (!app->show) {
        log_error("out of memory");
        return EXIT_FAILED;
    }
    soundtrack_init(&app->soundtrack, seed);
    app->soundtrack.volume = options->volume;
    log_verbose("seed %llu", (unsigned long long)seed);
    return EXIT_DONE;
}

void app_finish(struct app *app)
{
    show_destroy(app->show);
    artwork_finish(&app->artwork);
}

void app_update_sign(struct app *app)
{
    struct sign *sign = app->artwork.sign;

    if (sign &&
        (sign_update(sign, time(NULL), show_state(app->show)->frame_size, app->pixel_aspect) ||
         app->is_reshaped))
        show_set_sign(app->show, sign_stencil(sign), sign_overlay(sign));
    app->is_reshaped = false;
}

static void configure_show(struct app *app)
{
    const struct show_state *show = show_state(app->show);
    struct show_setup setup = show_setup_of(app, show->setup.seed);

    if (setup.shape != show->setup.shape) {
        log_verbose("the frame is now %s", frame_shape_name(setup.shape));
        app->is_reshaped = true;
    }
    show_configure(app->show, &setup);
    if (app->artwork.is_sign_new) {
        show_set_paused(app->show, false); /* A sign burns only while the fire takes steps. */
        if (!app->artwork.sign)
            show_set_sign(app->show, NULL, NULL);
    }
    app->artwork.is_sign_new = false;
    app->needs_frame = true;
}

static bool configure_front_end(const struct app *app, const struct options *options)
{
    return !app->front_end || app->configure_front_end(app->front_end, options);
}

/* The two parts that may refuse come first. `changes` is NULL for a reload. */
static bool adopt(struct app *app, const struct settings *next, const struct options *changes)
{
    if (!configure_front_end(app, &next->options) ||
        !omissions_change(&app->omissions, &app->artwork, app->options, &next->options, changes)) {
        configure_front_end(app, app->options);
        return false;
    }
    *app->settings = *next;
    configure_show(app);
    app->soundtrack.volume = app->options->volume;
    if (!changes || options_is_given(changes, "volume"))
        app->soundtrack.is_muted = false;
    log_set_verbose(app->options->verbose);
    return true;
}

bool app_change(struct app *app, const struct options *changes)
{
    struct settings next = *app->settings;

    settings_change(&next, changes);
    return adopt(app, &next, changes);
}

bool app_reload(struct app *app, const struct settings *reloaded)
{
    return adopt(app, reloaded, NULL);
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

void app_act(struct app *app, struct action action, const struct scaler *scaler)
{
    struct options changes;

    if (action.kind == ACTION_POINT) {
        if (!scaler)
            return;
        action =
            panel_to_frame(action, scaler_placement(scaler, show_state(app->show)->frame_size));
    }
    app->needs_frame = true;
    if (action.kind == ACTION_MUTE) {
        app->soundtrack.is_muted = !app->soundtrack.is_muted;
        ui_set_volume_caption(&app->ui, app->soundtrack.volume, app->soundtrack.is_muted);
    } else if (action.kind == ACTION_SAVE && !app->options->lock) {
        ui_set_caption(&app->ui, tuning_store_save(app->settings) ? "saved" : "cannot save");
    } else if (ui_act(&app->ui, action, app->show, app->options, &changes) &&
               !app_change(app, &changes)) {
        ui_set_caption(&app->ui, "cannot change that");
    }
}

void app_revive(struct app *app)
{
    show_set_paused(app->show, false);
    if (!show_state(app->show)->is_lit)
        show_ignite(app->show);
    app->needs_frame = true;
}

void app_fit(struct app *app, const struct scaler *scaler, enum frame_shape shape)
{
    app->monitor_shape = shape;
    app->pixel_aspect = scaler_placement(scaler, frame_shape_size(choose_shape(app))).pixel_aspect;
    if (choose_shape(app) != show_state(app->show)->setup.shape)
        configure_show(app);
}

void app_update(struct app *app, nanoseconds now)
{
    if (omissions_update(&app->omissions, &app->artwork, app->options, now))
        configure_show(app);
}

nanoseconds app_deadline(const struct app *app)
{
    return omissions_deadline(&app->omissions);
}

void app_step(struct app *app)
{
    show_step(app->show);
    ui_step(&app->ui);
}

const struct picture *app_draw(struct app *app)
{
    app->needs_frame = false;
    return show_draw(app->show, ui_paint, &app->ui);
}

bool app_is_still(const struct app *app)
{
    bool is_black = show_state(app->show)->fade_level == 0;

    return !app->needs_frame && show_is_still(app->show) && (is_black || ui_is_still(&app->ui));
}

nanoseconds app_play_sound(struct app *app, const char *connector)
{
    struct sound_route route = {.device = app->options->audio_device, .connector = connector};

    return soundtrack_play(&app->soundtrack, show_state(app->show), route, clock_now());
}
