#include "app/modes/modes.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "app/interaction.h"
#include "app/modes/poll_loop.h"
#include "app/session/display_setup.h"
#include "app/terminal_input.h"
#include "base/clock.h"
#include "system/guardian.h"
#include "system/signals.h"
#include "terminal/half_blocks.h"

/* This asks for the alternate screen, no cursor, no line wrap, and reports of clicks and drags. */
static const char ENTER[] = "\033[?1049h\033[?25l\033[?7l\033[?1002h\033[?1006h";
static const char LEAVE[] =
    "\033[0m\033[?1006l\033[?1002l\033[?7h\033[2J\033[H\033[?25h\033[?1049l";

enum {
    MAX_CHARACTER_CELLS = 1000,       /* The limit holds for the width and for the height. */
    LINE_WIDTH = READOUT_COLUMNS - 1, /* Several lines are padded to this, and centred together. */
    BAR_WIDTH = LINE_WIDTH - 2,       /* The brackets around the bar come on top. */
};

/* Two mouse reports that come within this time belong to one drag. */
static const nanoseconds DRAG_TIMEOUT = 200 * MILLISECOND;

struct preview {
    struct playback *playback;
    struct app *app;
    struct guardian guardian;
    struct terminal_input input;
    struct output_style style;
    struct half_blocks *blocks;
    int columns, rows;
    struct action last_point;
    nanoseconds last_point_at;
    bool is_outdated; /* The terminal's size or the settings have changed since it was laid out. */
    bool finished;
    int error; /* This errno value has ended the preview, unless it is 0. */
};

static bool fit_terminal(struct preview *preview)
{
    struct output_style style = preview->style;
    struct winsize size = {0};

    preview->is_outdated = false;
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    preview->columns = size.ws_col ? min_int(size.ws_col, MAX_CHARACTER_CELLS) : 80;
    preview->rows = size.ws_row ? min_int(size.ws_row, MAX_CHARACTER_CELLS) : 24;
    half_blocks_destroy(preview->blocks);
    preview->blocks = half_blocks_create(preview->columns, preview->rows,
                                         (struct scaler_setup){
                                             .mode = style.scale,
                                             .rotation = max_int(style.rotation, 0),
                                             .margin_percent = style.margin_percent,
                                         });
    if (!preview->blocks)
        return false;
    playback_fit(preview->playback, half_blocks_scaling(preview->blocks), SHAPE_VGA);
    playback_resume(preview->playback, clock_now());
    return true;
}

static bool configure(void *context, const struct options *options)
{
    struct preview *preview = context;
    struct output_style old = preview->style, new = display_setup_from_options(options).style;

    preview->style = new;
    preview->is_outdated |= new.scale != old.scale || new.rotation != old.rotation ||
                            new.margin_percent != old.margin_percent ||
                            options->shape != preview->app->options->shape;
    return true;
}

static void on_activity(void *context, enum activity activity)
{
    struct preview *preview = context;

    (void)activity;
    preview->finished |= preview->app->options->saver;
}

static struct action character_cell_to_panel(struct preview *preview, struct action point)
{
    point.x = (point.x + 0.5f) / (float)preview->columns;
    point.y = (point.y + 0.5f) / (float)preview->rows;
    if (clock_now() - preview->last_point_at < DRAG_TIMEOUT) {
        point.dx = point.x - preview->last_point.x;
        point.dy = point.y - preview->last_point.y;
    }
    preview->last_point = point;
    preview->last_point_at = clock_now();
    return point;
}

static void on_action(void *context, struct action action)
{
    struct preview *preview = context;

    if (action.kind == ACTION_POINT && preview->app->ui.menu.is_open) {
        action.kind = ACTION_POINT_AT_TEXT;
        action.x -= floorf((float)max_int(preview->columns - LINE_WIDTH, 0) / 2);
    } else if (action.kind == ACTION_POINT) {
        action = character_cell_to_panel(preview, action);
    }
    preview->finished |=
        interaction_act(preview->app, action, half_blocks_scaling(preview->blocks), clock_now());
}

/* Prints text, since the frame's letters would not survive the scaling. Returns the rows used. */
static int print_readout(const struct preview *preview, const struct readout *readout)
{
    char line[READOUT_COLUMNS + 1];
    int row = 0;

    for (; readout && row < readout->line_count; row++) {
        snprintf(line, sizeof line, "%-*s", readout->line_count > 1 ? LINE_WIDTH : 0,
                 readout->lines[row]);
        half_blocks_print(preview->blocks, row, line, stdout);
    }
    if (readout && readout->has_bar) {
        snprintf(line, sizeof line, "[%*s]", BAR_WIDTH, "");
        memset(line + 1, '#', (size_t)(readout->bar * BAR_WIDTH));
        half_blocks_print(preview->blocks, row++, line, stdout);
    }
    return row;
}

static bool show_frame(struct preview *preview)
{
    const struct picture *picture = playback_advance(preview->playback, clock_now());

    if (!picture)
        return true;
    signals_begin_blocking_write();
    int text_rows = print_readout(preview, ui_readout(&preview->app->ui));
    half_blocks_draw(preview->blocks, picture, text_rows, stdout);
    bool written = fflush(stdout) == 0;
    signals_end_blocking_write();
    playback_shown(preview->playback, 0);
    preview->finished |= playback_is_done(preview->playback);
    return written;
}

static nanoseconds update(void *context)
{
    struct preview *preview = context;

    if ((preview->is_outdated && !fit_terminal(preview)) || !show_frame(preview)) {
        preview->error = errno == EIO ? 0 : errno; /* EIO means that the terminal was closed. */
        preview->finished = true;
    }

    /* A terminal cannot go dark, so the sleep timer ends the preview. */
    nanoseconds timer_end = preview->app->sleep_timer_end ?: NEVER;
    preview->finished |= clock_now() >= timer_end;

    nanoseconds deadline = earlier(timer_end, app_play_sound(preview->app, NULL));
    deadline = earlier(deadline, playback_deadline(preview->playback));
    return earlier(deadline, terminal_input_deadline(&preview->input));
}

static int poll_fds(void *context, struct pollfd fds[FRONT_END_FDS_MAX])
{
    const struct preview *preview = context;

    fds[0] = (struct pollfd){terminal_input_fd(&preview->input), POLLIN, 0};
    return 1;
}

static void dispatch(void *context, const struct pollfd *fds, int count, int signal_number)
{
    struct preview *preview = context;

    (void)count;
    terminal_input_update(&preview->input, fds[0].revents, clock_now());
    preview->finished |= preview->input.hung_up || signal_is_quit(signal_number);
    if (signal_number == SIGCHLD)
        guardian_revive(&preview->guardian);
    if (signal_number == SIGCONT) {
        /* After `bg`, the terminal is the shell's. Wait for `fg`, as full-screen programs do. */
        while (!terminal_resume(preview->input.terminal) && !signals_quit_pending())
            raise(SIGSTOP);
        fputs(ENTER, stdout);
    }
    /* After a stop, the shell has drawn over the picture. */
    preview->is_outdated |= signal_number == SIGWINCH || signal_number == SIGCONT;
}

static void leave_terminal(void *terminal)
{
    signals_begin_blocking_write();
    fputs(LEAVE, stdout);
    fflush(stdout);
    signals_end_blocking_write();
    clearerr(stdout);
    terminal_restore(terminal);
}

static bool take_terminal(struct preview *preview)
{
    static char buffer[1 << 18]; /* It holds a whole frame, so that none is seen half drawn. */

    if (!isatty(STDOUT_FILENO))
        return log_error(
            "stdout is not a terminal, so there is nowhere to preview; try --record fire.gif");
    if (!guardian_init(&preview->guardian, sizeof(struct terminal)))
        return false;

    struct terminal *terminal = preview->guardian.state;
    terminal->fd = terminal_find();
    preview->input = (struct terminal_input){
        .terminal = terminal,
        .listener = {.on_activity = on_activity, .on_action = on_action, .context = preview},
    };
    if (!guardian_start(&preview->guardian, leave_terminal))
        return false;
    terminal_make_raw(terminal);
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    fputs(ENTER, stdout);
    return true;
}

enum exit_code run_preview(struct playback *playback)
{
    struct app *app = playback->app;
    struct preview preview = {.playback = playback, .app = app, .is_outdated = true};
    struct front_end front_end = {&preview, &preview.finished, NULL, update, poll_fds, dispatch};

    playback_skip(playback);
    app->ui.omits_readout = true;
    app->front_end = &preview;
    app->configure_front_end = configure;
    configure(&preview, app->options);

    int signal_fd = signals_open();
    if (signal_fd < 0)
        return EXIT_FAILED;

    bool done = take_terminal(&preview);
    if (done) {
        poll_loop_run(playback, &front_end, signal_fd);
        soundtrack_stop(&app->soundtrack);
        leave_terminal(preview.input.terminal);
        if (preview.error)
            done = log_error("cannot draw in the terminal: %s", strerror(preview.error));
    }
    app->front_end = NULL;
    half_blocks_destroy(preview.blocks);
    guardian_finish(&preview.guardian);
    close(signal_fd);
    return done ? EXIT_DONE : EXIT_FAILED;
}
