#include "app/terminal_input.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

/* The wait is long enough for an arrow key that a network has split, yet Esc feels prompt. */
static const nanoseconds ESCAPE_WAIT = 100 * MILLISECOND;

int terminal_input_fd(const struct terminal_input *input)
{
    return input->terminal->is_raw && !input->hung_up ? input->terminal->fd : -1;
}

nanoseconds terminal_input_deadline(const struct terminal_input *input)
{
    return input->keys.state == KEYS_PLAIN ? NEVER : input->sequence_deadline;
}

static void act(const struct terminal_input *input, struct action action)
{
    if (action.kind != ACTION_NONE)
        input->listener.on_action(input->listener.context, action);
}

void terminal_input_update(struct terminal_input *input, int poll_events, nanoseconds now)
{
    uint8_t bytes[256];
    ssize_t count = poll_events & POLLIN ? read(terminal_input_fd(input), bytes, sizeof bytes) : 0;

    if ((poll_events & (POLLHUP | POLLERR | POLLNVAL)) || (count < 0 && errno == EIO))
        input->hung_up = true;
    if (count > 0) {
        input->sequence_deadline = now + ESCAPE_WAIT;
        input->listener.on_activity(input->listener.context, ACTIVITY_MOTION);
    }
    for (ssize_t i = 0; input->listener.on_action && i < count; i++)
        act(input, terminal_keys_feed(&input->keys, bytes[i]));
    if (now >= terminal_input_deadline(input))
        act(input, terminal_keys_time_out(&input->keys));
}
