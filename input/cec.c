#include "input/cec.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/log.h"
#include "input/keymap.h"

/* A program clears an adapter before it configures it, so we give it this long to finish. */
static const nanoseconds CHECK_DELAY = 2 * SECOND;

static const struct cec_log_addrs AS_PLAYER = {
    .num_log_addrs = 1,
    .cec_version = CEC_OP_CEC_VERSION_1_4,
    .vendor_id = CEC_VENDOR_ID_NONE,
    .osd_name = "kmsfire",
    .primary_device_type = {CEC_OP_PRIM_DEVTYPE_PLAYBACK},
    .log_addr_type = {CEC_LOG_ADDR_TYPE_PLAYBACK},
    .all_device_types = {CEC_OP_ALL_DEVTYPE_PLAYBACK},
};

/* We use ENXIO for an adapter that belongs to a connector that we do not use. */
static const char *describe(int error)
{
    switch (error) {
    case ENODEV:
        return "no CEC adapter";
    case ENXIO:
        return "no CEC adapter on the chosen connector";
    case EACCES:
    case EPERM:
        return "no permission for the CEC adapter";
    case EBUSY:
        return "another program has the CEC adapter";
    default:
        return "the CEC adapter does not work";
    }
}

static void report(int error)
{
    log_notice("going on without the TV's remote: %s%s", describe(error),
               error == EACCES ? ": join the group video and log in again" : "");
}

/* An adapter takes a configuration only while it has none. It claims its addresses afterwards. */
static bool configure(int fd, struct cec_log_addrs wanted)
{
    struct cec_log_addrs none = {0};

    return ioctl(fd, CEC_ADAP_S_LOG_ADDRS, &none) == 0 &&
           ioctl(fd, CEC_ADAP_S_LOG_ADDRS, &wanted) == 0;
}

/* An adapter that is configured already stays so, except that it must not pass keys to evdev. */
static struct cec_log_addrs adapt(const struct cec_log_addrs *found)
{
    struct cec_log_addrs wanted = found->num_log_addrs ? *found : AS_PLAYER;

    wanted.flags &= ~(uint32_t)CEC_LOG_ADDRS_FL_ALLOW_RC_PASSTHRU;
    return wanted;
}

static bool ensure_configured(struct cec_adapter *adapter)
{
    struct cec_log_addrs found;

    if (ioctl(adapter->fd, CEC_ADAP_G_LOG_ADDRS, &found) != 0)
        return false;

    struct cec_log_addrs wanted = adapt(&found), ours = adapt(&adapter->previous);
    if (found.num_log_addrs && wanted.flags == found.flags) {
        /* What another program has put in place of our configuration is not ours to undo. */
        adapter->was_changed &= strcmp(found.osd_name, ours.osd_name) == 0;
        return true;
    }
    if (!configure(adapter->fd, wanted))
        return false;
    if (adapter->has_worked)
        log_notice("%s: another program changed the CEC adapter; set it up again", adapter->path);
    adapter->previous = found;
    adapter->was_changed = true;
    return true;
}

/* An exclusive follower gets all messages, and only asking for that role reveals that it exists. */
static bool follow_bus(int fd)
{
    uint32_t alone = CEC_MODE_INITIATOR | CEC_MODE_EXCL_FOLLOWER;
    uint32_t shared = CEC_MODE_INITIATOR | CEC_MODE_FOLLOWER;

    return ioctl(fd, CEC_S_MODE, &shared) == 0 && ioctl(fd, CEC_S_MODE, &alone) == 0 &&
           ioctl(fd, CEC_S_MODE, &shared) == 0;
}

static void check_adapter(struct cec_adapter *adapter, nanoseconds now)
{
    int error = ensure_configured(adapter) && follow_bus(adapter->fd) ? 0 : errno;

    if (error && error != adapter->error)
        report(error);
    adapter->error = error;
    adapter->has_worked |= !error;
    adapter->check_at = error ? now + CHECK_DELAY : NEVER;
}

/* Nothing waits for the bus. The result of each message comes back among those that we receive. */
static void transmit(const struct cec_adapter *adapter, struct cec_reaction reaction)
{
    for (int i = 0; i < reaction.reply_count; i++)
        ioctl(adapter->fd, CEC_TRANSMIT, &reaction.replies[i]);
}

/* The first event after opening gives the present addresses. */
static void read_events(struct cec_adapter *adapter, nanoseconds now)
{
    for (struct cec_event event; ioctl(adapter->fd, CEC_DQEVENT, &event) == 0;) {
        if (event.event != CEC_EVENT_STATE_CHANGE)
            continue;
        transmit(adapter, cec_player_set_address(&adapter->player, event.state_change.phys_addr,
                                                 event.state_change.log_addr_mask, now));
        adapter->check_at = now + CHECK_DELAY;
    }
}

/* Returns 0 or an errno value. ENODEV means that the node is not an adapter for us. */
static int add_adapter(struct cec *cec, const char *path, nanoseconds now)
{
    struct cec_adapter *adapter = &cec->adapters[cec->count];

    *adapter = (struct cec_adapter){.fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC),
                                    .player = cec_player_init(),
                                    .check_at = now + CHECK_DELAY};
    if (adapter->fd < 0)
        return errno;
    read_events(adapter, now);
    /* An adapter that has a TV's address is an HDMI input, as on a capture card. */
    if (adapter->player.physical_address == CEC_ROOT_ADDRESS) {
        close(adapter->fd);
        return ENODEV;
    }
    /* This fails for an adapter that is not part of a graphics card, which then has no type. */
    ioctl(adapter->fd, CEC_ADAP_G_CONNECTOR_INFO, &adapter->connector);
    snprintf(adapter->path, sizeof adapter->path, "%s", path);
    cec->count++;
    return 0;
}

static void remove_adapter(struct cec *cec, int index, int cause)
{
    struct cec_adapter *adapter = &cec->adapters[index];

    if (adapter->was_changed)
        configure(adapter->fd, adapter->previous);
    close(adapter->fd);
    *adapter = cec->adapters[--cec->count];
    if (cec->scan_error == ENODEV)
        cec->scan_error = cause;
}

static bool is_open(const struct cec *cec, const char *path)
{
    for (int i = 0; i < cec->count; i++) {
        if (strcmp(cec->adapters[i].path, path) == 0)
            return true;
    }
    return false;
}

static void add_new_adapters(struct cec *cec, nanoseconds now)
{
    glob_t nodes = {0};

    cec->needs_scan = false;
    cec->scan_error = ENODEV;
    glob(CEC_NODES, 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc && cec->count < CEC_ADAPTERS_MAX; i++) {
        const char *path = nodes.gl_pathv[i];
        int error = is_open(cec, path) ? 0 : add_adapter(cec, path, now);

        if (error && error != ENODEV)
            cec->scan_error = error;
    }
    globfree(&nodes);
}

/* Adapters stay open across a change, so that those which still serve keep what they know. */
static void follow_setup(struct cec *cec, const struct cec_setup *setup)
{
    if (cec->is_enabled && strcmp(cec->device, setup->device) == 0 &&
        strcmp(cec->connector, setup->connector) == 0)
        return;
    cec->is_enabled = cec->needs_scan = true;
    snprintf(cec->device, sizeof cec->device, "%s", setup->device);
    snprintf(cec->connector, sizeof cec->connector, "%s", setup->connector);
    for (int i = 0; i < cec->count; i++)
        cec->adapters[i].wiring = WIRING_UNKNOWN;
}

/* An adapter that does not know its connector, such as a USB one, can only be trusted. */
static void find_wiring(struct cec_adapter *adapter, const struct cec_setup *setup, nanoseconds now)
{
    bool is_limited = setup->device[0] || setup->connector[0];

    adapter->wiring = is_limited && adapter->connector.type == CEC_CONNECTOR_TYPE_DRM
                          ? setup->check_wiring(setup, adapter->connector.drm)
                          : WIRING_OURS;
    if (adapter->wiring == WIRING_OURS) {
        log_verbose("%s: listening to the TV", adapter->path);
        adapter->check_at = now;
    }
}

static nanoseconds update_adapter(struct cec_adapter *adapter, enum screen_use screen,
                                  bool switches_power, nanoseconds now)
{
    if (adapter->wiring != WIRING_OURS)
        screen = SCREEN_UNKNOWN;
    /* Clearing an adapter raises no event while its link is down, as it may be all night. */
    if (now >= adapter->check_at || screen != adapter->player.screen) {
        check_adapter(adapter, now);
        read_events(adapter, now); /* Configuring it has taken any old addresses away. */
    }
    transmit(adapter, cec_player_update(&adapter->player, screen, switches_power, now));
    return earlier(adapter->check_at, cec_player_deadline(&adapter->player));
}

nanoseconds cec_update(struct cec *cec, const struct cec_setup *setup, enum screen_use screen,
                       nanoseconds now)
{
    bool was_lacking = cec->is_enabled && !cec->count;
    nanoseconds deadline = NEVER;

    if (!setup->is_enabled) {
        cec_finish(cec);
        return NEVER;
    }
    follow_setup(cec, setup);
    if (cec->needs_scan)
        add_new_adapters(cec, now);
    for (int i = cec->count - 1; i >= 0; i--) {
        struct cec_adapter *adapter = &cec->adapters[i];

        if (adapter->wiring == WIRING_UNKNOWN)
            find_wiring(adapter, setup, now);
        if (adapter->wiring == WIRING_OTHER)
            remove_adapter(cec, i, ENXIO);
        else
            deadline =
                earlier(deadline, update_adapter(adapter, screen, setup->switches_power, now));
    }
    if (!cec->count && !was_lacking)
        report(cec->scan_error);
    return deadline;
}

void cec_finish(struct cec *cec)
{
    while (cec->count)
        remove_adapter(cec, cec->count - 1, ENODEV);
    cec->is_enabled = false;
}

void cec_hotplug(struct cec *cec)
{
    cec->needs_scan = true;
}

/* One working adapter is enough, since a Pi has one for each port and often only one TV. */
const char *cec_problem(const struct cec *cec)
{
    const char *problem = cec->is_enabled ? describe(cec->scan_error) : NULL;

    for (int i = 0; i < cec->count; i++) {
        const struct cec_adapter *adapter = &cec->adapters[i];
        const char *own =
            adapter->error ? describe(adapter->error) : cec_player_problem(&adapter->player);

        if (!own)
            return NULL;
        /* An empty port must not hide what is wrong on the port that has the TV. */
        if (i == 0 || adapter->player.physical_address != CEC_PHYS_ADDR_INVALID)
            problem = own;
    }
    return problem;
}

void cec_poll_fds(const struct cec *cec, struct pollfd fds[CEC_ADAPTERS_MAX])
{
    for (int i = 0; i < CEC_ADAPTERS_MAX; i++)
        fds[i] = (struct pollfd){i < cec->count ? cec->adapters[i].fd : -1, POLLIN | POLLPRI, 0};
}

static void report_key(const struct cec_reaction *reaction, const struct input_listener *listener)
{
    struct keystroke key = {
        .code = reaction->key, .device = KEYS_OF_REMOTE, .repeated = !reaction->is_press};

    /* No other program sees these keys, so like motion they leave no release to be swallowed. */
    if (reaction->is_press)
        listener->on_activity(listener->context, ACTIVITY_MOTION);
    input_listener_act(listener, keymap_action(key));
}

static void read_messages(struct cec_adapter *adapter, const struct input_listener *listener,
                          nanoseconds now)
{
    for (struct cec_msg message = {0}; ioctl(adapter->fd, CEC_RECEIVE, &message) == 0;) {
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
            remove_adapter(cec, i, ENODEV);
            if (!cec->count)
                report(cec->scan_error);
        } else if (fds[i].revents) {
            read_events(&cec->adapters[i], now);
            read_messages(&cec->adapters[i], listener, now);
        }
    }
}
