#include "app/control/controller.h"

#include <string.h>
#include <unistd.h>

#include "app/control/status.h"
#include "app/control/tuning_store.h"
#include "base/clock.h"
#include "base/log.h"
#include "control/socket_path.h"
#include "options/live_changes.h"
#include "options/setting_key.h"
#include "system/systemd.h"

static const char BURNING[] = "burning";

static const char *state_name(const struct controller *controller)
{
    return controller->fire.session ? session_state_name(controller->fire.session) : BURNING;
}

static const char *role_name(const struct running_fire *fire)
{
    const struct options *options = &fire->settings->options;

    if (!fire->session)
        return "preview";
    return options->watch || options->saver ? "screensaver" : "fire";
}

static bool print_status(const struct controller *controller, const struct request *request,
                         FILE *output)
{
    const struct session *session = controller->fire.session;
    const struct display *display = session ? &session->takeover.display : NULL;
    const struct show *show = controller->fire.playback->show;
    const char *state = state_name(controller);
    bool as_json = request->argument_count > 0;
    struct options present;

    if (as_json && strcmp(request->arguments[0], "--json") != 0)
        return log_error("status takes only --json");
    reconfigure_get(&controller->fire, &present);

    /* Nothing here may tell when a key was pressed, as the time since the last input would. */
    const struct status_field fields[] = {
        {"state", STATUS_TEXT, .text = state},
        {"scene", STATUS_TEXT, .text = scenes[present.scene].name},
        {"palette", STATUS_TEXT, .text = present.palette},
        {"volume", STATUS_NUMBER, .number = present.volume},
        {"fps", STATUS_NUMBER, .number = strcmp(state, BURNING) == 0 ? controller->fps : 0},
        {"inhibited", STATUS_SWITCH, .number = session && session_is_inhibited(session)},
        {"open", STATUS_SWITCH, .number = !session || !session->conditions.is_closed},
        {"lit", STATUS_SWITCH, .number = show_is_lit(show)},
        {"paused", STATUS_SWITCH, .number = show_is_paused(show)},
        {"role", STATUS_TEXT, .text = role_name(&controller->fire)},
        {"text", STATUS_TEXT, .text = present.text},
        {"quality", STATUS_TEXT, .text = playback_quality_name(controller->fire.playback)},
        {"shape", STATUS_TEXT, .text = frame_shape_name(show_shape(show))},
        {"monitors", STATUS_NUMBER, .number = display ? display->set.output_count : 0},
        {"problem", STATUS_TEXT,
         .text = display && display->state != DISPLAY_CLOSED ? display->problem : ""},
        {"uptime", STATUS_NUMBER, .number = (clock_now() - controller->started_at) / SECOND},
        {"pid", STATUS_NUMBER, .number = getpid()},
        {"version", STATUS_TEXT, .text = VERSION},
    };
    status_print(fields, COUNT(fields), as_json, output);
    return true;
}

static bool print_settings(const struct controller *controller, const struct request *request,
                           FILE *output)
{
    struct diagnostics diagnostics = {0};
    struct options present;
    struct setting_key key;
    char value[TEXT_SIZE];

    reconfigure_get(&controller->fire, &present);
    if (request->argument_count == 0) {
        options_print(&present, output);
        return true;
    }
    if (!setting_key_find(request->arguments[0], present.scene, &key, &diagnostics))
        return log_error("%s", diagnostics.error);
    setting_format(&present, key, value);
    for (const char *byte = value; *byte; byte++) {
        if (*byte == '\n')
            fputs("\\n", output);
        else
            putc(*byte, output);
    }
    putc('\n', output);
    return true;
}

static bool save(const struct controller *controller)
{
    struct options present;

    reconfigure_get(&controller->fire, &present);
    return tuning_store_save(controller->fire.settings, &present);
}

static bool act(const struct controller *controller, enum action_kind kind)
{
    playback_act(controller->fire.playback, (struct action){.kind = kind}, NULL, clock_now());
    return true;
}

static bool tell_session(const struct controller *controller, void (*tell)(struct session *))
{
    if (!controller->fire.session)
        return log_error("a preview in the terminal always burns; this command needs the display");
    tell(controller->fire.session);
    return true;
}

/* A visitor may have left the fire paused or put out. */
static bool burn(const struct controller *controller)
{
    playback_revive(controller->fire.playback, clock_now());
    if (controller->fire.session)
        session_burn(controller->fire.session);
    return true;
}

static bool handle_request(void *context, const struct request *request, bool is_trusted,
                           FILE *output)
{
    struct controller *controller = context;

    switch (request->command) {
    case COMMAND_STATUS:
        return print_status(controller, request, output);
    case COMMAND_GET:
        return print_settings(controller, request, output);
    case COMMAND_SET:
        return reconfigure_set(&controller->fire, request->arguments, request->argument_count,
                               is_trusted);
    case COMMAND_BURN:
        return burn(controller);
    case COMMAND_WAKE:
        return tell_session(controller, session_wake);
    case COMMAND_SLEEP:
        return tell_session(controller, session_sleep);
    case COMMAND_IGNITE:
        return act(controller, ACTION_IGNITE);
    case COMMAND_EXTINGUISH:
        return act(controller, ACTION_EXTINGUISH);
    case COMMAND_INHIBIT:
        return true; /* The connection itself is the inhibitor. */
    case COMMAND_RELOAD:
        return reconfigure_reload(&controller->fire);
    case COMMAND_SAVE:
        return save(controller);
    case COMMAND_FORGET:
        return tuning_store_forget(controller->fire.settings);
    case COMMAND_EVENTS:
        fprintf(output, "state=%s\n", controller->reported_state);
        return true;
    case COMMAND_COUNT:
        break;
    }
    return false;
}

void controller_init(struct controller *controller, struct running_fire fire, nanoseconds now)
{
    bool is_service = fire.settings->invocation.is_service;
    char path[SOCKET_PATH_SIZE];

    *controller = (struct controller){
        .fire = fire, .started_at = now, .reported_state = "", .span_start = now};
    if (socket_path_for_server(path, is_service))
        controller->server = server_create(&(struct server_setup){.path = path,
                                                                  .admits_group = is_service,
                                                                  .handle = handle_request,
                                                                  .context = controller});
}

void controller_finish(struct controller *controller)
{
    server_destroy(controller->server);
    controller->server = NULL;
}

int controller_fd(const struct controller *controller)
{
    return server_fd(controller->server);
}

nanoseconds controller_deadline(const struct controller *controller)
{
    return server_deadline(controller->server);
}

static void count_frames(struct controller *controller, nanoseconds now)
{
    int64_t frames = controller->fire.playback->stats.frames;
    nanoseconds span = now - controller->span_start;

    if (span < SECOND)
        return;
    controller->fps = (int)(((frames - controller->frames_before_span) * SECOND + span / 2) / span);
    controller->frames_before_span = frames;
    controller->span_start = now;
}

static void answer_save_key(const struct controller *controller)
{
    struct playback *playback = controller->fire.playback;

    playback->is_save_requested = false;
    if (playback->options->lock)
        return;
    show_set_caption(playback->show, save(controller) ? "saved" : "cannot save");
}

void controller_serve(struct controller *controller, bool is_readable, nanoseconds now)
{
    count_frames(controller, now);
    if (controller->fire.playback->is_save_requested)
        answer_save_key(controller);
    if (is_readable || now >= controller_deadline(controller))
        server_update(controller->server, now);
    if (controller->fire.session)
        session_set_inhibited(controller->fire.session,
                              server_count(controller->server, COMMAND_INHIBIT) > 0);
    reconfigure_update(&controller->fire);
}

void controller_report(struct controller *controller)
{
    const char *state = state_name(controller);
    char line[32];

    if (strcmp(state, controller->reported_state) == 0)
        return;
    controller->reported_state = state;
    snprintf(line, sizeof line, "state=%s\n", state);
    server_broadcast(controller->server, COMMAND_EVENTS, line);
    systemd_set_status(state);
    if (controller->fire.settings->invocation.is_service)
        log_notice("%s", state);
    else
        log_verbose("%s", state);
}
