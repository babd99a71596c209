#include "drm/display.h"

#include <stdio.h>
#include <string.h>
#include <xf86drm.h>

#include "drm/output_discovery.h"

/* Nothing announces that a master has let go. */
static const nanoseconds BUSY_RETRY = 200 * MILLISECOND;

void display_open(struct display *display, const struct display_setup *setup)
{
    display->setup = *setup;
    display->state = DISPLAY_NO_CARD;
    display->scan_at = 0;
    display->probing = PROBE_UNKNOWN;
    display->dark = false;
}

void display_close(struct display *display)
{
    while (display->card_count)
        scan_drop_card(display, display->card_count - 1);
    display->state = DISPLAY_CLOSED;
}

void display_hotplug(struct display *display)
{
    display->scan_at = 0;
    display->probing = PROBE_ALL;
}

/* By CRTC, since an event may outlive its output. */
static void handle_flip(int fd, unsigned sequence, unsigned seconds, unsigned microseconds,
                        unsigned crtc_id, void *data)
{
    struct display *display = data;

    (void)sequence, (void)seconds, (void)microseconds;
    for (int i = 0; i < display->output_count; i++) {
        struct output *output = display->outputs[i];
        if (output->card == fd && output->crtc_id == crtc_id)
            output_flipped(output);
    }
}

void display_dispatch(int fd)
{
    drmEventContext context = {.version = 3, .page_flip_handler2 = handle_flip};

    drmHandleEvent(fd, &context);
}

static void scan(struct display *display, nanoseconds now)
{
    bool busy = scan_display(display, display->probing);

    /* What the kernel remembers may be stale. */
    if (display->state == DISPLAY_NO_MONITOR && display->probing != PROBE_ALL)
        busy = scan_display(display, PROBE_ALL);
    display->scan_at = busy ? now + BUSY_RETRY : NEVER;
    display->probing = PROBE_UNKNOWN;
}

static void give_up_output(struct display *display, int index)
{
    const struct output *output = display->outputs[index];

    snprintf(display->problem, sizeof display->problem,
             "%s: the card refuses to show the picture (%s); try another --mode or --format",
             output->name, strerror(output->last_error));
    scan_drop_output(display, index);
    if (!display->output_count)
        display->state = DISPLAY_BROKEN;
}

static bool is_running(const struct display *display)
{
    return display->state != DISPLAY_CLOSED && !display->dark;
}

void display_update(struct display *display, nanoseconds now)
{
    if (!is_running(display))
        return;
    if (now >= display->scan_at)
        scan(display, now);
    for (int i = display->output_count - 1; i >= 0; i--) {
        output_check(display->outputs[i], now);
        if (output_is_broken(display->outputs[i]))
            give_up_output(display, i);
    }
}

nanoseconds display_deadline(const struct display *display)
{
    nanoseconds deadline = display->scan_at;

    for (int i = 0; i < display->output_count; i++) {
        if (display->outputs[i]->busy_until)
            deadline = earlier(deadline, display->outputs[i]->busy_until);
    }
    return is_running(display) ? deadline : NEVER;
}

bool display_wants_picture(const struct display *display, nanoseconds now)
{
    for (int i = 0; i < display->output_count; i++) {
        if (output_is_ready(display->outputs[i], now))
            return is_running(display);
    }
    return false;
}

bool display_is_showing(const struct display *display, int64_t serial)
{
    for (int i = 0; i < display->output_count; i++) {
        if (display->outputs[i]->serial != serial || display->outputs[i]->flipping)
            return false;
    }
    return true;
}

size_t display_present(struct display *display, const struct picture *picture, int64_t serial,
                       nanoseconds now)
{
    size_t bytes = 0;

    for (int i = 0; is_running(display) && i < display->output_count; i++) {
        struct output *output = display->outputs[i];
        int failures = output->failures;

        bytes += output_present(output, picture, serial, now);
        if (output->failures > failures) /* perhaps the card or the monitor has gone */
            display->scan_at = now;
    }
    return bytes;
}

void display_blank(struct display *display, bool power_down)
{
    display->dark = true;
    for (int i = 0; power_down && i < display->output_count; i++)
        output_power_down(display->outputs[i]);
}

void display_unblank(struct display *display)
{
    for (int i = 0; display->dark && i < display->output_count; i++)
        output_relight(display->outputs[i]);
    display->dark = false;
}

const struct scaler *display_main_scaler(const struct display *display)
{
    for (int i = 0; i < display->output_count; i++) {
        if (display->outputs[i]->built_in)
            return display->outputs[i]->scaler;
    }
    return display->output_count ? display->outputs[0]->scaler : NULL;
}
