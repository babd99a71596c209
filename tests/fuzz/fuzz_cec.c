#include "fuzz.h"

#include <linux/input-event-codes.h>

#include "input/cec_player.h"

/* The input is a series of steps. The low bits of a step's first byte choose its kind. */
enum { SET_SCREEN = CEC_MAX_MSG_SIZE + 1, SET_ADDRESS = SET_SCREEN + 3, KINDS = SET_ADDRESS + 2 };
enum { OUR_PLACE = 0x1000, OUR_ADDRESS = CEC_LOG_ADDR_PLAYBACK_1 };

static void check(const struct cec_player *before, const struct cec_reaction *reaction,
                  bool is_reply)
{
    assert(reaction->key != KEY_POWER && reaction->key <= KEY_MAX);
    for (int i = 0; i < reaction->reply_count; i++) {
        const struct cec_msg *message = &reaction->replies[i];

        assert(message->len >= 2 && message->len <= CEC_MAX_MSG_SIZE);
        if (cec_msg_opcode(message) == CEC_MSG_STANDBY)
            assert(!is_reply && before->shown == SOURCE_OURS && !cec_msg_is_broadcast(message));
        /* No message on the bus makes us switch on a TV whose power we do not control. */
        if (cec_msg_opcode(message) == CEC_MSG_IMAGE_VIEW_ON && is_reply)
            assert(before->owes_wake_up);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct cec_player player = cec_player_init();

    cec_player_set_address(&player, OUR_PLACE, 1 << OUR_ADDRESS);
    for (size_t at = 0; at < size;) {
        unsigned kind = bytes[at++] % KINDS;
        struct cec_player before = player;
        struct cec_reaction reaction;

        if (kind == SET_ADDRESS) {
            reaction = cec_player_set_address(&player, OUR_PLACE, 1 << OUR_ADDRESS);
        } else if (kind > SET_ADDRESS) {
            reaction = cec_player_set_address(&player, CEC_PHYS_ADDR_INVALID, 0);
        } else if (kind >= SET_SCREEN) {
            reaction = cec_player_set_screen(&player, kind - SET_SCREEN);
        } else {
            struct cec_msg message = {.len = kind < size - at ? kind : (unsigned)(size - at)};

            memcpy(message.msg, bytes + at, message.len);
            at += message.len;
            reaction = cec_player_receive(&player, &message, (nanoseconds)at * 50 * MILLISECOND);
        }
        check(&before, &reaction, kind < SET_SCREEN);
    }
    return 0;
}
