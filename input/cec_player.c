#include "input/cec_player.h"

#include <linux/cec-funcs.h>
#include <linux/input-event-codes.h>

/* A TV repeats a held key sooner than this, so after it the key counts as released. */
static const nanoseconds HOLD_TIMEOUT = 550 * MILLISECOND;

/*
 * A TV that is starting may miss messages, pulse the hotplug signal and announce a source of its
 * own choice. So for this long after waking it, we repeat whatever it has missed or undone.
 */
static const nanoseconds WAKE_UP_TIME = 30 * SECOND;
static const nanoseconds RETRY_DELAY = 2 * SECOND;

/* A message begins with one byte of header, and these offsets follow. */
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
    player->debt = OWES_NOTHING;
    cec_msg_active_source(add_reply(reaction, player, CEC_LOG_ADDR_BROADCAST),
                          player->physical_address);
    /* Some TVs pass the arrow keys on only to a source that says it has a menu open. */
    cec_msg_menu_status(add_reply(reaction, player, CEC_LOG_ADDR_TV), CEC_OP_MENU_STATE_ACTIVATED);
}

static void ask_power_status(const struct cec_player *player, struct cec_reaction *reaction)
{
    cec_msg_give_device_power_status(add_reply(reaction, player, CEC_LOG_ADDR_TV), false);
}

static bool is_waking(const struct cec_player *player, nanoseconds now)
{
    return now < player->wake_up.ends_at;
}

static void leave_tv_alone(struct cec_player *player)
{
    player->debt = OWES_NOTHING;
    player->wake_up = (struct cec_wake_up){0};
}

/*
 * Some TVs drop the hotplug signal in standby, which takes our addresses away. The request to come
 * on is the one message that may be sent without them. The rest follows when they are back.
 */
static void try_waking(struct cec_player *player, nanoseconds now, struct cec_reaction *reaction)
{
    bool may_be_off = player->wake_up.tv != TV_ON;

    player->wake_up.retry_at = may_be_off && is_waking(player, now) ? now + RETRY_DELAY : 0;
    if (may_be_off)
        cec_msg_image_view_on(add_reply(reaction, player, CEC_LOG_ADDR_TV));
    if (!is_registered(player))
        return;
    become_active_source(player, reaction);
    if (may_be_off)
        ask_power_status(player, reaction);
}

static void wake_tv(struct cec_player *player, nanoseconds now, struct cec_reaction *reaction)
{
    player->shown = SOURCE_UNKNOWN;
    player->wake_up = (struct cec_wake_up){.ends_at = now + WAKE_UP_TIME};
    try_waking(player, now, reaction);
}

static void pay_debt(struct cec_player *player, nanoseconds now, struct cec_reaction *reaction)
{
    if (player->debt == OWES_STANDBY && is_registered(player)) {
        player->debt = OWES_NOTHING;
        cec_msg_standby(add_reply(reaction, player, CEC_LOG_ADDR_TV));
    } else if (player->debt == OWES_WAKE_UP) {
        /* Somebody may be watching another source, so then we take the TV only if it is off. */
        if (player->shown == SOURCE_OTHER && is_registered(player))
            ask_power_status(player, reaction);
        else
            wake_tv(player, now, reaction);
    }
}

/* Sleeping TVs pulse the hotplug signal too, so a returning address alone wakes nothing. */
struct cec_reaction cec_player_set_address(struct cec_player *player, uint16_t physical_address,
                                           uint16_t logical_mask, nanoseconds now)
{
    struct cec_reaction reaction = {0};

    player->physical_address = physical_address;
    player->logical_address =
        logical_mask ? (uint8_t)__builtin_ctz(logical_mask) : CEC_LOG_ADDR_UNREGISTERED;
    player->is_tv_silent = false;
    if (!is_registered(player))
        return reaction;
    if (player->debt != OWES_NOTHING)
        pay_debt(player, now, &reaction);
    else if (is_waking(player, now))
        try_waking(player, now, &reaction);
    return reaction;
}

struct cec_reaction cec_player_update(struct cec_player *player, enum screen_use screen,
                                      bool switches_power, nanoseconds now)
{
    struct cec_reaction reaction = {0};
    enum screen_use before = player->switches_power ? player->screen : SCREEN_UNKNOWN;

    player->screen = screen;
    player->switches_power = switches_power;
    if (!switches_power || screen == SCREEN_UNKNOWN) {
        leave_tv_alone(player);
    } else if (screen != before && screen == SCREEN_DARK) {
        leave_tv_alone(player);
        player->debt = player->shown == SOURCE_OURS ? OWES_STANDBY : OWES_NOTHING;
        pay_debt(player, now, &reaction);
    } else if (screen != before && (screen == SCREEN_BURNING || before == SCREEN_DARK)) {
        player->debt = OWES_WAKE_UP;
        pay_debt(player, now, &reaction);
    } else if (now >= cec_player_deadline(player)) {
        try_waking(player, now, &reaction);
    }
    return reaction;
}

nanoseconds cec_player_deadline(const struct cec_player *player)
{
    return player->wake_up.retry_at ? player->wake_up.retry_at : NEVER;
}

static bool is_power_key(uint8_t command)
{
    return command == CEC_OP_UI_CMD_POWER || command == CEC_OP_UI_CMD_POWER_TOGGLE_FUNCTION ||
           command == CEC_OP_UI_CMD_POWER_OFF_FUNCTION ||
           command == CEC_OP_UI_CMD_POWER_ON_FUNCTION;
}

static void press_key(struct cec_player *player, uint8_t sender, uint8_t command, nanoseconds now,
                      struct cec_reaction *reaction)
{
    bool is_digit =
        command >= CEC_OP_UI_CMD_NUMBER_0_OR_NUMBER_10 && command <= CEC_OP_UI_CMD_NUMBER_9;

    /* As input, the TV's power key would wake the fire, which would switch the TV on again. */
    if (is_power_key(command))
        return;
    /* A TV passes keys on only while it is on and shows us. */
    if (sender == CEC_LOG_ADDR_TV) {
        player->shown = SOURCE_OURS;
        leave_tv_alone(player);
    }
    reaction->key = is_digit ? KEY_NUMERIC_0 + command - CEC_OP_UI_CMD_NUMBER_0_OR_NUMBER_10
                             : key_codes[command];
    reaction->is_press = reaction->key != player->held_key || now >= player->held_until;
    player->held_key = reaction->key;
    player->held_until = now + HOLD_TIMEOUT;
}

/* Samsung TVs send their transport keys as commands to a deck. Winding stands for all the rest. */
static uint8_t deck_key(uint8_t opcode, uint8_t mode)
{
    if (opcode == CEC_MSG_PLAY && mode == CEC_OP_PLAY_MODE_PLAY_FWD)
        return CEC_OP_UI_CMD_PLAY;
    if (opcode == CEC_MSG_PLAY && mode == CEC_OP_PLAY_MODE_PLAY_STILL)
        return CEC_OP_UI_CMD_PAUSE;
    if (opcode == CEC_MSG_DECK_CONTROL && mode == CEC_OP_DECK_CTL_MODE_STOP)
        return CEC_OP_UI_CMD_STOP;
    return CEC_OP_UI_CMD_FAST_FORWARD;
}

static bool has_operands(const struct cec_msg *message, unsigned bytes)
{
    return message->len >= OPERANDS + bytes;
}

/* Tells a route that a waking TV has chosen by itself from one that a viewer has chosen. */
static bool is_start_up_route(const struct cec_player *player, uint8_t opcode, uint16_t route,
                              nanoseconds now)
{
    if (!is_waking(player, now))
        return false;
    return route == CEC_ROOT_ADDRESS ||
           (player->wake_up.tv == TV_STARTING && opcode != CEC_MSG_ACTIVE_SOURCE);
}

/* The physical address that the TV shows from now on lies `offset` bytes into the operands. */
static void follow_route(struct cec_player *player, const struct cec_msg *message, unsigned offset,
                         nanoseconds now, struct cec_reaction *reaction)
{
    if (!has_operands(message, offset + 2))
        return;

    const uint8_t opcode = message->msg[OPCODE], *bytes = &message->msg[OPERANDS + offset];
    uint16_t route = (uint16_t)(bytes[0] << 8 | bytes[1]);
    if (route == player->physical_address && opcode != CEC_MSG_ACTIVE_SOURCE) {
        become_active_source(player, reaction);
        /* A TV may echo our own claim in this way, which must not end a burning screensaver. */
        reaction->is_press = player->screen == SCREEN_DARK;
    } else if (is_start_up_route(player, opcode, route, now)) {
        player->wake_up.retry_at = earlier(cec_player_deadline(player), now + RETRY_DELAY);
    } else {
        player->shown = SOURCE_OTHER;
        leave_tv_alone(player);
    }
}

static void receive_broadcast(struct cec_player *player, const struct cec_msg *message,
                              nanoseconds now, struct cec_reaction *reaction)
{
    bool has_picture = player->screen == SCREEN_BURNING || player->screen == SCREEN_NOT_OURS;

    switch (message->msg[OPCODE]) {
    case CEC_MSG_ACTIVE_SOURCE:
    case CEC_MSG_SET_STREAM_PATH:
    case CEC_MSG_ROUTING_INFORMATION:
        follow_route(player, message, 0, now, reaction);
        break;
    case CEC_MSG_ROUTING_CHANGE: /* The old address comes first. */
        follow_route(player, message, 2, now, reaction);
        break;
    case CEC_MSG_REQUEST_ACTIVE_SOURCE:
        if (player->shown == SOURCE_OURS || (player->shown == SOURCE_UNKNOWN && has_picture))
            become_active_source(player, reaction);
        break;
    case CEC_MSG_STANDBY:
        player->shown = SOURCE_UNKNOWN; /* The TV may come back on any input. */
        leave_tv_alone(player);
        break;
    default:
        break;
    }
}

static void stop_retrying(struct cec_player *player)
{
    player->debt = OWES_NOTHING;
    player->wake_up.tv = TV_ON;
    player->wake_up.retry_at = 0;
}

static void on_tv_power_status(struct cec_player *player, uint8_t status, nanoseconds now,
                               struct cec_reaction *reaction)
{
    bool is_off = status == CEC_OP_POWER_STATUS_STANDBY || status == CEC_OP_POWER_STATUS_TO_STANDBY;

    if (player->debt == OWES_WAKE_UP && is_off)
        wake_tv(player, now, reaction);
    player->debt = OWES_NOTHING;
    if (!is_waking(player, now) || player->wake_up.tv == TV_ON)
        return;
    if (status == CEC_OP_POWER_STATUS_ON) {
        stop_retrying(player);
        become_active_source(player, reaction); /* It may not have been listening until now. */
    } else {
        player->wake_up.tv = TV_STARTING;
    }
}

static bool says_power_status_is_unsupported(const struct cec_msg *abort)
{
    return has_operands(abort, 2) && abort->msg[OPERANDS] == CEC_MSG_GIVE_DEVICE_POWER_STATUS &&
           abort->msg[OPERANDS + 1] == CEC_OP_ABORT_UNRECOGNIZED_OP;
}

static void receive_directed(struct cec_player *player, const struct cec_msg *message,
                             nanoseconds now, struct cec_reaction *reaction)
{
    uint8_t sender = cec_msg_initiator(message), opcode = message->msg[OPCODE];
    uint8_t operand = message->msg[OPERANDS];
    bool has_operand = has_operands(message, 1);

    switch (opcode) {
    case CEC_MSG_USER_CONTROL_PRESSED:
        if (has_operand)
            press_key(player, sender, operand, now, reaction);
        break;
    case CEC_MSG_PLAY:
    case CEC_MSG_DECK_CONTROL:
        if (has_operand)
            press_key(player, sender, deck_key(opcode, operand), now, reaction);
        player->held_until = 0; /* No release follows a command to a deck. */
        break;
    case CEC_MSG_USER_CONTROL_RELEASED:
    case CEC_MSG_VENDOR_REMOTE_BUTTON_UP:
        player->held_until = 0;
        break;
    case CEC_MSG_GIVE_DECK_STATUS:
        if (has_operand && operand != CEC_OP_STATUS_REQ_OFF)
            cec_msg_deck_status(add_reply(reaction, player, sender), CEC_OP_DECK_INFO_PLAY);
        break;
    case CEC_MSG_GIVE_DEVICE_POWER_STATUS:
        cec_msg_report_power_status(add_reply(reaction, player, sender), CEC_OP_POWER_STATUS_ON);
        break;
    case CEC_MSG_MENU_REQUEST:
        cec_msg_menu_status(add_reply(reaction, player, sender), CEC_OP_MENU_STATE_ACTIVATED);
        break;
    case CEC_MSG_REPORT_POWER_STATUS:
        if (sender == CEC_LOG_ADDR_TV && has_operand)
            on_tv_power_status(player, operand, now, reaction);
        break;
    case CEC_MSG_STANDBY:
        receive_broadcast(player, message, now, reaction);
        break;
    case CEC_MSG_FEATURE_ABORT:
        if (sender == CEC_LOG_ADDR_TV && says_power_status_is_unsupported(message))
            stop_retrying(player);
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

    if (cec_msg_recv_is_tx_result(message)) {
        if (cec_msg_destination(message) == CEC_LOG_ADDR_TV)
            player->is_tv_silent = !(message->tx_status & CEC_TX_STATUS_OK);
        return reaction;
    }
    if (message->len <= OPCODE || !is_registered(player))
        return reaction;
    if (cec_msg_initiator(message) == CEC_LOG_ADDR_TV)
        player->is_tv_silent = false;
    if (cec_msg_is_broadcast(message))
        receive_broadcast(player, message, now, &reaction);
    else if (cec_msg_initiator(message) != CEC_LOG_ADDR_UNREGISTERED) /* It could get no answer. */
        receive_directed(player, message, now, &reaction);
    return reaction;
}

const char *cec_player_problem(const struct cec_player *player)
{
    /* A TV in standby may drop the link and ignore the bus. */
    if (player->screen == SCREEN_DARK)
        return NULL;
    if (player->physical_address == CEC_PHYS_ADDR_INVALID)
        return "no TV on the CEC adapter";
    if (!is_registered(player))
        return "no address on the CEC bus";
    return player->is_tv_silent ? "no answer from the TV over CEC" : NULL;
}
