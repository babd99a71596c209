#include "app/terminal_input.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

/* Long enough for an arrow key that a network has split, short enough for Esc to feel prompt. */
static const nanoseconds ESCAPE_WAIT = 100 * MILLISECOND;

int terminal_input_fd(const struct terminal_input *typing)
{
    return typing->terminal->is_raw && !typing->hung_up ? typing->terminal->fd : -1;
}

nanoseconds terminal_input_deadline(const struct terminal_input *typing)
{
    return typing->keys.state == KEYS_PLAIN ? NEVER : typing->stalled_at;
}

static void act(const struct terminal_input *typing, struct action action)
{
    if (action.kind != ACTION_NONE)
        typing->listener.on_action(typing->listener.context, action);
}

void terminal_input_update(struct terminal_input *typing, int poll_events, nanoseconds now)
{
    uint8_t bytes[256];
    ssize_t count = poll_events & POLLIN ? read(terminal_input_fd(typing), bytes, sizeof bytes) : 0;

    typing->hung_up |=
        (poll_events & (POLLHUP | POLLERR | POLLNVAL)) || (count < 0 && errno == EIO);
    if (count > 0) {
        typing->stalled_at = now + ESCAPE_WAIT;
        typing->listener.on_activity(typing->listener.context, ACTIVITY_MOTION);
    }
    for (ssize_t i = 0; typing->listener.on_action && i < count; i++)
        act(typing, terminal_keys_feed(&typing->keys, bytes[i]));
    if (now >= terminal_input_deadline(typing))
        act(typing, terminal_keys_time_out(&typing->keys));
}
