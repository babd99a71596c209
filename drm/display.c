#include "drm/display.h"

#include <stdio.h>
#include <string.h>

#include "drm/output_discovery.h"

/* The kernel sends no event when another program drops master, so we try again this often. */
static const nanoseconds BUSY_RETRY_INTERVAL = 200 * MILLISECOND;

void display_open(struct display *display, const struct display_setup *setup)
{
    display->setup = *setup;
    display->state = DISPLAY_NO_CARD;
    display->next_scan = 0;
    display->next_probing = PROBE_UNKNOWN;
    display->is_blanked = false;
}

void display_close(struct display *display)
{
    while (display->kms.card_count)
        output_set_remove_card(&display->kms, display->kms.card_count - 1);
    display->state = DISPLAY_CLOSED;
}

void display_hotplug(struct display *display)
{
    display->next_scan = 0;
    display->next_probing = PROBE_ALL;
}

int display_poll_fds(const struct display *display, struct pollfd fds[CARDS_MAX])
{
    for (int i = 0; i < display->kms.card_count; i++)
        fds[i] = (struct pollfd){.fd = display->kms.cards[i].fd, .events = POLLIN};
    return display->kms.card_count;
}

void display_dispatch(int fd)
{
    output_set_read_events(fd);
}

static void scan(struct display *display, nanoseconds now)
{
    struct scan_result result =
        discover_outputs(&display->kms, &display->setup, display->next_probing);

    /* The kernel's cached status may be stale, so probe before we conclude that nothing is there.
     */
    if (result.state == DISPLAY_NO_MONITOR && display->next_probing != PROBE_ALL)
        result = discover_outputs(&display->kms, &display->setup, PROBE_ALL);

    display->state = result.state;
    display->request_unmet = result.request_unmet;
    memcpy(display->problem, result.problem, sizeof display->problem);
    display->next_scan = result.card_was_busy ? now + BUSY_RETRY_INTERVAL : NEVER;
    display->next_probing = PROBE_UNKNOWN;
}

static void remove_broken_output(struct display *display, int index)
{
    const struct output *output = display->kms.outputs[index];

    snprintf(display->problem, sizeof display->problem,
             "%s: the card refuses to show the picture (%s); try another --mode or --format",
             output->name, strerror(output->last_error));
    output_set_remove_output(&display->kms, index);
    if (!display->kms.output_count)
        display->state = DISPLAY_BROKEN;
}

static bool is_running(const struct display *display)
{
    return display->state != DISPLAY_CLOSED && !display->is_blanked;
}

void display_update(struct display *display, nanoseconds now)
{
    if (!is_running(display))
        return;
    if (now >= display->next_scan)
        scan(display, now);
    for (int i = display->kms.output_count - 1; i >= 0; i--) {
        output_update(display->kms.outputs[i], now);
        if (output_is_broken(display->kms.outputs[i]))
            remove_broken_output(display, i);
    }
}

nanoseconds display_deadline(const struct display *display)
{
    nanoseconds deadline = display->next_scan;

    if (!is_running(display))
        return NEVER;
    for (int i = 0; i < display->kms.output_count; i++)
        deadline = earlier(deadline, output_deadline(display->kms.outputs[i]));
    return deadline;
}

bool display_wants_picture(const struct display *display, nanoseconds now)
{
    if (!is_running(display))
        return false;
    for (int i = 0; i < display->kms.output_count; i++) {
        if (output_is_ready(display->kms.outputs[i], now))
            return true;
    }
    return false;
}

bool display_is_showing(const struct display *display, int64_t serial)
{
    for (int i = 0; i < display->kms.output_count; i++) {
        if (!output_is_showing(display->kms.outputs[i], serial))
            return false;
    }
    return true;
}

size_t display_present(struct display *display, const struct picture *picture, int64_t serial,
                       nanoseconds now)
{
    size_t bytes = 0;

    if (!is_running(display))
        return 0;
    for (int i = 0; i < display->kms.output_count; i++) {
        struct output *output = display->kms.outputs[i];
        int failures_before = output->failures;

        bytes += output_present(output, picture, serial, now);
        /* A failure may mean that the card or the monitor has gone. */
        if (output->failures > failures_before)
            display->next_scan = now;
    }
    return bytes;
}

void display_blank(struct display *display, bool power_down)
{
    display->is_blanked = true;
    if (!power_down)
        return;
    for (int i = 0; i < display->kms.output_count; i++)
        output_power_down(display->kms.outputs[i]);
}

void display_unblank(struct display *display)
{
    if (!display->is_blanked)
        return;
    display->is_blanked = false;
    for (int i = 0; i < display->kms.output_count; i++)
        output_request_modeset(display->kms.outputs[i]);
}

const struct scaler *display_main_scaler(const struct display *display)
{
    const struct output_set *set = &display->kms;

    for (int i = 0; i < set->output_count; i++) {
        if (set->outputs[i]->is_built_in)
            return set->outputs[i]->scaler;
    }
    return set->output_count ? set->outputs[0]->scaler : NULL;
}
