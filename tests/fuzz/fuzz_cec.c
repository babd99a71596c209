#include "fuzz.h"

#include <linux/input-event-codes.h>

#include "input/cec_player.h"

/* The input is a series of steps. A step's first byte is its kind, or a message's length. */
enum { SET_SCREEN = CEC_MAX_MSG_SIZE + 1, PLUG_IN = SET_SCREEN + SCREEN_DARK + 1 };
enum { UNPLUG = PLUG_IN + 1, TOGGLE_POWER_CONTROL, WAIT, KINDS };
enum { OUR_PLACE = 0x1000, OUR_ADDRESS = CEC_LOG_ADDR_PLAYBACK_1 };

static void check(const struct cec_player *player, const struct cec_reaction *reaction)
{
    assert(reaction->key != KEY_POWER && reaction->key <= KEY_MAX);
    for (int i = 0; i < reaction->reply_count; i++) {
        const struct cec_msg *message = &reaction->replies[i];

        assert(message->len >= 2 && message->len <= CEC_MAX_MSG_SIZE);
        if (cec_msg_opcode(message) == CEC_MSG_STANDBY)
            assert(player->switches_power && player->screen == SCREEN_DARK &&
                   player->shown == SOURCE_OURS && !cec_msg_is_broadcast(message));
        if (cec_msg_opcode(message) == CEC_MSG_IMAGE_VIEW_ON)
            assert(player->switches_power && player->screen != SCREEN_DARK &&
                   player->screen != SCREEN_UNKNOWN);
        else
            assert(cec_msg_initiator(message) == OUR_ADDRESS);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct cec_player player = cec_player_init();
    nanoseconds now = 0;

    cec_player_set_address(&player, OUR_PLACE, 1 << OUR_ADDRESS, now);
    for (size_t at = 0; at < size;) {
        unsigned kind = bytes[at++] % KINDS;
        struct cec_reaction reaction;

        now += kind == WAIT ? 5 * SECOND : 200 * MILLISECOND;
        if (kind < SET_SCREEN) {
            struct cec_msg message = {.len = kind < size - at ? kind : (unsigned)(size - at)};

            memcpy(message.msg, bytes + at, message.len);
            at += message.len;
            reaction = cec_player_receive(&player, &message, now);
        } else if (kind == PLUG_IN) {
            reaction = cec_player_set_address(&player, OUR_PLACE, 1 << OUR_ADDRESS, now);
        } else if (kind == UNPLUG) {
            reaction = cec_player_set_address(&player, CEC_PHYS_ADDR_INVALID, 0, now);
        } else {
            reaction =
                cec_player_update(&player, kind < PLUG_IN ? kind - SET_SCREEN : player.screen,
                                  player.switches_power != (kind == TOGGLE_POWER_CONTROL), now);
            assert(cec_player_deadline(&player) > now);
        }
        check(&player, &reaction);
    }
    return 0;
}
