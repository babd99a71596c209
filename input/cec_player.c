#include "input/cec_player.h"

#include <linux/cec-funcs.h>
#include <linux/input-event-codes.h>

/* A TV repeats a held key sooner than this, so after it the key counts as released. */
static const nanoseconds HOLD_TIMEOUT = 550 * MILLISECOND;

/* Where the parts of a message are, in bytes. The header comes first. */
enum { OPCODE = 1, OPERANDS = 2 };

static const uint16_t key_codes[UINT8_MAX + 1] = {
    [CEC_OP_UI_CMD_SELECT] = KEY_OK,
    [CEC_OP_UI_CMD_ENTER] = KEY_OK,
    [CEC_OP_UI_CMD_UP] = KEY_UP,
    [CEC_OP_UI_CMD_DOWN] = KEY_DOWN,
    [CEC_OP_UI_CMD_LEFT] = KEY_LEFT,
    [CEC_OP_UI_CMD_RIGHT] = KEY_RIGHT,
    [CEC_OP_UI_CMD_BACK] = KEY_EXIT,
    [CEC_OP_UI_CMD_DEVICE_ROOT_MENU] = KEY_MENU,
    [CEC_OP_UI_CMD_DEVICE_SETUP_MENU] = KEY_MENU,
    [CEC_OP_UI_CMD_CONTENTS_MENU] = KEY_MENU,
    [CEC_OP_UI_CMD_MEDIA_TOP_MENU] = KEY_MENU,
    [CEC_OP_UI_CMD_MEDIA_CONTEXT_SENSITIVE_MENU] = KEY_MENU,
    [CEC_OP_UI_CMD_DISPLAY_INFORMATION] = KEY_INFO,
    [CEC_OP_UI_CMD_HELP] = KEY_INFO,
    [CEC_OP_UI_CMD_CHANNEL_UP] = KEY_CHANNELUP,
    [CEC_OP_UI_CMD_CHANNEL_DOWN] = KEY_CHANNELDOWN,
    [CEC_OP_UI_CMD_VOLUME_UP] = KEY_VOLUMEUP,
    [CEC_OP_UI_CMD_VOLUME_DOWN] = KEY_VOLUMEDOWN,
    [CEC_OP_UI_CMD_MUTE] = KEY_MUTE,
    [CEC_OP_UI_CMD_PLAY] = KEY_PLAYPAUSE,
    [CEC_OP_UI_CMD_PAUSE] = KEY_PLAYPAUSE,
    [CEC_OP_UI_CMD_PAUSE_PLAY_FUNCTION] = KEY_PLAYPAUSE,
    [CEC_OP_UI_CMD_STOP] = KEY_STOPCD,
    [CEC_OP_UI_CMD_STOP_FUNCTION] = KEY_STOPCD,
    [CEC_OP_UI_CMD_F1_BLUE] = KEY_BLUE,
    [CEC_OP_UI_CMD_F3_GREEN] = KEY_GREEN,
};

struct cec_player cec_player_init(void)
{
    return (struct cec_player){
        .physical_address = CEC_PHYS_ADDR_INVALID,
        .logical_address = CEC_LOG_ADDR_UNREGISTERED,
    };
}

static bool is_registered(const struct cec_player *player)
{
    return player->logical_address != CEC_LOG_ADDR_UNREGISTERED;
}

/* Returns a message that has only its header, for one of the cec_msg_ functions to fill. */
static struct cec_msg *add_reply(struct cec_reaction *reaction, const struct cec_player *player,
                                 uint8_t destination)
{
    assert(reaction->reply_count < CEC_REPLIES_MAX);

    struct cec_msg *message = &reaction->replies[reaction->reply_count++];
    cec_msg_init(message, player->logical_address, destination);
    return message;
}

static void become_active_source(struct cec_player *player, struct cec_reaction *reaction)
{
    player->shown = SOURCE_OURS;
    player->owes_wake_up = false;
    cec_msg_active_source(add_reply(reaction, player, CEC_LOG_ADDR_BROADCAST),
                          player->physical_address);
    /* Some TVs pass the arrow keys on only to a source that says it has a menu open. */
    cec_msg_menu_status(add_reply(reaction, player, CEC_LOG_ADDR_TV), CEC_OP_MENU_STATE_ACTIVATED);
}

/*
 * Some TVs drop the hotplug signal in standby, which takes our addresses away. The request to come
 * on is the one message that may be sent without them. The rest follows when they are back.
 */
static void wake_tv(struct cec_player *player, struct cec_reaction *reaction)
{
    cec_msg_image_view_on(add_reply(reaction, player, CEC_LOG_ADDR_TV));
    if (is_registered(player))
        become_active_source(player, reaction);
}

struct cec_reaction cec_player_set_address(struct cec_player *player, uint16_t physical_address,
                                           uint16_t logical_mask)
{
    struct cec_reaction reaction = {0};

    player->physical_address = physical_address;
    player->logical_address =
        logical_mask ? (uint8_t)__builtin_ctz(logical_mask) : CEC_LOG_ADDR_UNREGISTERED;
    if (!is_registered(player))
        player->shown = SOURCE_UNKNOWN; /* We cannot hear what happens from now on. */
    else if (player->owes_wake_up && player->shown != SOURCE_OTHER)
        wake_tv(player, &reaction);
    return reaction;
}

struct cec_reaction cec_player_set_screen(struct cec_player *player, enum screen_use screen)
{
    struct cec_reaction reaction = {0};
    bool was_dark = player->screen == SCREEN_DARK;

    if (screen == player->screen)
        return reaction;
    player->screen = screen;
    player->owes_wake_up = screen == SCREEN_BURNING || was_dark;
    if (screen == SCREEN_DARK && player->shown == SOURCE_OURS) {
        cec_msg_standby(add_reply(&reaction, player, CEC_LOG_ADDR_TV));
    } else if (player->owes_wake_up && player->shown == SOURCE_OTHER) {
        /* Somebody may be watching that other source, so take the TV only if it is off. */
        cec_msg_give_device_power_status(add_reply(&reaction, player, CEC_LOG_ADDR_TV), false);
    } else if (player->owes_wake_up) {
        wake_tv(player, &reaction);
    }
    return reaction;
}

static bool is_power_key(uint8_t command)
{
    return command == CEC_OP_UI_CMD_POWER || command == CEC_OP_UI_CMD_POWER_TOGGLE_FUNCTION ||
           command == CEC_OP_UI_CMD_POWER_OFF_FUNCTION ||
           command == CEC_OP_UI_CMD_POWER_ON_FUNCTION;
}

static void press_key(struct cec_player *player, uint8_t command, nanoseconds now,
                      struct cec_reaction *reaction)
{
    bool is_digit =
        command >= CEC_OP_UI_CMD_NUMBER_0_OR_NUMBER_10 && command <= CEC_OP_UI_CMD_NUMBER_9;

    /* It is meant for the TV. As input it would wake the fire, which would switch the TV on. */
    if (is_power_key(command))
        return;
    reaction->key = is_digit ? KEY_NUMERIC_0 + command - CEC_OP_UI_CMD_NUMBER_0_OR_NUMBER_10
                             : key_codes[command];
    reaction->is_press = reaction->key != player->held_key || now >= player->held_until;
    player->held_key = reaction->key;
    player->held_until = now + HOLD_TIMEOUT;
}

static bool has_operands(const struct cec_msg *message, unsigned bytes)
{
    return message->len >= OPERANDS + bytes;
}

/* `offset` is that of the physical address which the TV shows from now on, among the operands. */
static void follow_route(struct cec_player *player, const struct cec_msg *message, unsigned offset,
                         struct cec_reaction *reaction)
{
    const uint8_t *address = &message->msg[OPERANDS + offset];

    if (!has_operands(message, offset + 2))
        return;
    if ((address[0] << 8 | address[1]) == player->physical_address)
        become_active_source(player, reaction);
    else
        player->shown = SOURCE_OTHER;
}

static void receive_broadcast(struct cec_player *player, const struct cec_msg *message,
                              struct cec_reaction *reaction)
{
    bool may_claim = player->shown == SOURCE_UNKNOWN && player->screen == SCREEN_BURNING;

    switch (message->msg[OPCODE]) {
    case CEC_MSG_ACTIVE_SOURCE:
        player->shown = SOURCE_OTHER;
        player->owes_wake_up = false;
        break;
    case CEC_MSG_SET_STREAM_PATH:
    case CEC_MSG_ROUTING_INFORMATION:
        follow_route(player, message, 0, reaction);
        break;
    case CEC_MSG_ROUTING_CHANGE: /* The old address comes first. */
        follow_route(player, message, 2, reaction);
        break;
    case CEC_MSG_REQUEST_ACTIVE_SOURCE:
        if (player->shown == SOURCE_OURS || may_claim)
            become_active_source(player, reaction);
        break;
    case CEC_MSG_STANDBY:
        player->shown = SOURCE_UNKNOWN; /* The TV may come back on any input. */
        player->owes_wake_up = false;
        break;
    default:
        break;
    }
}

static void on_tv_power_status(struct cec_player *player, uint8_t status,
                               struct cec_reaction *reaction)
{
    if (player->owes_wake_up &&
        (status == CEC_OP_POWER_STATUS_STANDBY || status == CEC_OP_POWER_STATUS_TO_STANDBY))
        wake_tv(player, reaction);
    player->owes_wake_up = false;
}

static void receive_directed(struct cec_player *player, const struct cec_msg *message,
                             nanoseconds now, struct cec_reaction *reaction)
{
    uint8_t sender = cec_msg_initiator(message), opcode = message->msg[OPCODE];

    switch (opcode) {
    case CEC_MSG_USER_CONTROL_PRESSED:
        if (has_operands(message, 1))
            press_key(player, message->msg[OPERANDS], now, reaction);
        break;
    case CEC_MSG_USER_CONTROL_RELEASED:
        player->held_until = 0;
        break;
    case CEC_MSG_GIVE_DEVICE_POWER_STATUS:
        cec_msg_report_power_status(add_reply(reaction, player, sender), CEC_OP_POWER_STATUS_ON);
        break;
    case CEC_MSG_MENU_REQUEST:
        cec_msg_menu_status(add_reply(reaction, player, sender), CEC_OP_MENU_STATE_ACTIVATED);
        break;
    case CEC_MSG_REPORT_POWER_STATUS:
        if (sender == CEC_LOG_ADDR_TV && has_operands(message, 1))
            on_tv_power_status(player, message->msg[OPERANDS], reaction);
        break;
    case CEC_MSG_STANDBY:
        receive_broadcast(player, message, reaction);
        break;
    case CEC_MSG_FEATURE_ABORT:
        break;
    default: /* The kernel leaves this answer to a program that follows the bus. */
        cec_msg_feature_abort(add_reply(reaction, player, sender), opcode,
                              CEC_OP_ABORT_UNRECOGNIZED_OP);
    }
}

struct cec_reaction cec_player_receive(struct cec_player *player, const struct cec_msg *message,
                                       nanoseconds now)
{
    struct cec_reaction reaction = {0};

    if (message->len <= OPCODE || !is_registered(player))
        return reaction;
    if (cec_msg_is_broadcast(message))
        receive_broadcast(player, message, &reaction);
    else if (cec_msg_initiator(message) != CEC_LOG_ADDR_UNREGISTERED) /* It could get no answer. */
        receive_directed(player, message, now, &reaction);
    return reaction;
}
