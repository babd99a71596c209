#include "input/cec.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/log.h"
#include "input/keymap.h"

/* The physical address of a TV. An adapter that has it is an HDMI input, as on a capture card. */
enum { ROOT_ADDRESS = 0 };

static const struct cec_log_addrs AS_PLAYER = {
    .num_log_addrs = 1,
    .cec_version = CEC_OP_CEC_VERSION_1_4,
    .vendor_id = CEC_VENDOR_ID_NONE,
    .osd_name = "kmsfire",
    .primary_device_type = {CEC_OP_PRIM_DEVTYPE_PLAYBACK},
    .log_addr_type = {CEC_LOG_ADDR_TYPE_PLAYBACK},
    .all_device_types = {CEC_OP_ALL_DEVTYPE_PLAYBACK},
};

/* An adapter takes a configuration only while it has none. It claims its addresses afterwards. */
static bool configure(int fd, struct cec_log_addrs wanted)
{
    struct cec_log_addrs none = {0};

    return ioctl(fd, CEC_ADAP_S_LOG_ADDRS, &none) == 0 &&
           ioctl(fd, CEC_ADAP_S_LOG_ADDRS, &wanted) == 0;
}

/* One that is configured already stays as it is, except that it must not pass keys to evdev. */
static bool set_up_adapter(struct cec_adapter *adapter)
{
    uint32_t mode = CEC_MODE_INITIATOR | CEC_MODE_FOLLOWER;
    uint16_t physical_address;

    if (ioctl(adapter->fd, CEC_ADAP_G_PHYS_ADDR, &physical_address) != 0)
        return false;
    if (physical_address == ROOT_ADDRESS) {
        errno = ENODEV;
        return false;
    }
    if (ioctl(adapter->fd, CEC_S_MODE, &mode) != 0 ||
        ioctl(adapter->fd, CEC_ADAP_G_LOG_ADDRS, &adapter->previous) != 0)
        return false;

    struct cec_log_addrs wanted = adapter->previous.num_log_addrs ? adapter->previous : AS_PLAYER;
    wanted.flags &= ~(uint32_t)CEC_LOG_ADDRS_FL_ALLOW_RC_PASSTHRU;
    adapter->was_changed =
        !adapter->previous.num_log_addrs || wanted.flags != adapter->previous.flags;
    return !adapter->was_changed || configure(adapter->fd, wanted);
}

/* Nothing waits for the bus. A message that fails, as to an unplugged TV, is not repeated. */
static void transmit(const struct cec_adapter *adapter, struct cec_reaction reaction)
{
    for (int i = 0; i < reaction.reply_count; i++)
        ioctl(adapter->fd, CEC_TRANSMIT, &reaction.replies[i]);
}

/* The first event after opening gives the present addresses. */
static void read_events(struct cec_adapter *adapter)
{
    struct cec_event event;

    while (ioctl(adapter->fd, CEC_DQEVENT, &event) == 0) {
        if (event.event == CEC_EVENT_STATE_CHANGE)
            transmit(adapter, cec_player_set_address(&adapter->player, event.state_change.phys_addr,
                                                     event.state_change.log_addr_mask));
    }
}

/* Returns 0, or an errno value. ENODEV means that it is not an adapter for us. */
static int add_adapter(struct cec *cec, const char *path)
{
    struct cec_adapter *adapter = &cec->adapters[cec->count];

    *adapter = (struct cec_adapter){.fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC),
                                    .player = cec_player_init()};
    if (adapter->fd < 0)
        return errno;
    if (!set_up_adapter(adapter)) {
        int error = errno;

        close(adapter->fd);
        return error;
    }
    snprintf(adapter->path, sizeof adapter->path, "%s", path);
    log_verbose("%s: listening to the TV", path);
    read_events(adapter);
    cec->count++;
    return 0;
}

static void remove_adapter(struct cec *cec, int index)
{
    struct cec_adapter *adapter = &cec->adapters[index];

    if (adapter->was_changed)
        configure(adapter->fd, adapter->previous);
    close(adapter->fd);
    *adapter = cec->adapters[--cec->count];
}

static bool is_open(const struct cec *cec, const char *path)
{
    for (int i = 0; i < cec->count; i++) {
        if (strcmp(cec->adapters[i].path, path) == 0)
            return true;
    }
    return false;
}

/* Returns the errno value of an adapter that failed, or ENODEV. */
static int add_new_adapters(struct cec *cec)
{
    glob_t nodes = {0};
    int cause = ENODEV;

    glob(CEC_NODES, 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc && cec->count < CEC_ADAPTERS_MAX; i++) {
        int error = is_open(cec, nodes.gl_pathv[i]) ? 0 : add_adapter(cec, nodes.gl_pathv[i]);

        if (error && error != ENODEV)
            cause = error;
    }
    globfree(&nodes);
    return cause;
}

static const char *describe(int cause)
{
    if (cause == ENODEV)
        return "there is no CEC adapter";
    if (cause == EACCES)
        return "no permission for the CEC adapter: join the group video and log in again";
    return cause == EBUSY ? "another program has the CEC adapter" : strerror(cause);
}

void cec_enable(struct cec *cec, bool enabled)
{
    if (enabled == cec->is_enabled)
        return;
    cec->is_enabled = enabled;
    while (cec->count)
        remove_adapter(cec, cec->count - 1);
    if (!enabled)
        return;

    int cause = add_new_adapters(cec);
    if (!cec->count)
        log_notice("going on without the TV's remote: %s", describe(cause));
}

void cec_scan(struct cec *cec)
{
    if (cec->is_enabled)
        add_new_adapters(cec);
}

void cec_set_screen(struct cec *cec, enum screen_use screen)
{
    for (int i = 0; i < cec->count; i++)
        transmit(&cec->adapters[i], cec_player_set_screen(&cec->adapters[i].player, screen));
}

void cec_poll_fds(const struct cec *cec, struct pollfd fds[CEC_ADAPTERS_MAX])
{
    for (int i = 0; i < CEC_ADAPTERS_MAX; i++)
        fds[i] = (struct pollfd){i < cec->count ? cec->adapters[i].fd : -1, POLLIN | POLLPRI, 0};
}

static void report_key(const struct cec_reaction *reaction, const struct input_listener *listener)
{
    /* Not ACTIVITY_PRESS: no other program sees these keys, so no release needs to be swallowed. */
    if (reaction->is_press)
        listener->on_activity(listener->context, ACTIVITY_MOTION);
    if (!listener->on_action)
        return;

    struct action action =
        keymap_action((struct keystroke){.code = reaction->key, .repeated = !reaction->is_press});
    if (action.kind != ACTION_NONE)
        listener->on_action(listener->context, action);
}

static void read_messages(struct cec_adapter *adapter, const struct input_listener *listener,
                          nanoseconds now)
{
    for (struct cec_msg message = {0}; ioctl(adapter->fd, CEC_RECEIVE, &message) == 0;) {
        if (cec_msg_recv_is_tx_result(&message))
            continue;

        struct cec_reaction reaction = cec_player_receive(&adapter->player, &message, now);
        transmit(adapter, reaction);
        report_key(&reaction, listener);
    }
}

void cec_dispatch(struct cec *cec, const struct pollfd fds[CEC_ADAPTERS_MAX],
                  const struct input_listener *listener, nanoseconds now)
{
    for (int i = cec->count - 1; i >= 0; i--) {
        if (fds[i].revents & (POLLERR | POLLHUP)) {
            log_verbose("%s has gone", cec->adapters[i].path);
            remove_adapter(cec, i);
        } else if (fds[i].revents) {
            read_events(&cec->adapters[i]);
            read_messages(&cec->adapters[i], listener, now);
        }
    }
}
