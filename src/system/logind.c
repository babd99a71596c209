/*
 * logind sums up all inhibitors in its property BlockInhibited, a list such as "sleep:idle". Since
 * systemd 257, those of the mode block-weak are in BlockWeakInhibited instead. An inhibitor is a
 * descriptor that its owner holds, so logind drops it however that process ends. We ask for both
 * lists at the start, whenever logind reports a change, and whenever logind itself comes or goes.
 */
#include "system/logind.h"

#include <stdio.h>
#include <string.h>
#include <systemd/sd-bus.h>

#include "base/log.h"

#define SERVICE "org.freedesktop.login1"
#define OBJECT "/org/freedesktop/login1"
#define PROPERTIES "org.freedesktop.DBus.Properties"

static const char *const signal_matches[] = {
    "type='signal',sender='" SERVICE "',path='" OBJECT "',interface='" PROPERTIES "'",
    "type='signal',sender='org.freedesktop.DBus',member='NameOwnerChanged',arg0='" SERVICE "'",
};

static const nanoseconds RETRY_INTERVAL = 30 * SECOND;

/* A flood of messages must not hold up a frame. The rest make the deadline due at once. */
enum { MESSAGES_PER_UPDATE = 8 };

static bool lists_idle(const char *list)
{
    char padded[256];

    snprintf(padded, sizeof padded, ":%s:", list);
    return strstr(padded, ":idle:") != NULL;
}

static int on_reply(sd_bus_message *reply, void *lists_idle_now, sd_bus_error *unused)
{
    const sd_bus_error *error = sd_bus_message_get_error(reply);
    const char *list = "";

    (void)unused;
    if (!error)
        sd_bus_message_read(reply, "v", "s", &list);
    else if (!sd_bus_error_has_name(error, SD_BUS_ERROR_UNKNOWN_PROPERTY))
        log_verbose("logind does not tell its inhibitors: %s", error->name);
    *(bool *)lists_idle_now = lists_idle(list);
    return 0;
}

static int ask_for_list(sd_bus *bus, const char *property, bool *lists_idle_now)
{
    return sd_bus_call_method_async(bus, NULL, SERVICE, OBJECT, PROPERTIES, "Get", on_reply,
                                    lists_idle_now, "ss", SERVICE ".Manager", property);
}

static int ask(struct logind *logind)
{
    int result = ask_for_list(logind->bus, "BlockInhibited", &logind->blocks_idle);

    return result < 0
               ? result
               : ask_for_list(logind->bus, "BlockWeakInhibited", &logind->blocks_idle_weakly);
}

static int on_signal(sd_bus_message *signal, void *context, sd_bus_error *unused)
{
    (void)signal;
    (void)unused;
    ask(context);
    return 0;
}

/* This function and the next return a negative errno value on failure, as sd-bus does. */
static int subscribe(struct logind *logind)
{
    int result = sd_bus_open_system(&logind->bus);

    for (size_t i = 0; i < COUNT(signal_matches) && result >= 0; i++)
        result =
            sd_bus_add_match_async(logind->bus, NULL, signal_matches[i], on_signal, NULL, logind);
    return result < 0 ? result : ask(logind);
}

static int process_messages(struct logind *logind)
{
    int result = 1;

    for (int i = 0; i < MESSAGES_PER_UPDATE && result > 0; i++)
        result = sd_bus_process(logind->bus, NULL);
    return result;
}

void logind_close(struct logind *logind)
{
    /* sd_bus_flush_close_unref() would wait for a bus that hangs. */
    sd_bus_close(logind->bus);
    sd_bus_unref(logind->bus);
    *logind = (struct logind){0};
}

struct pollfd logind_poll_fd(const struct logind *logind)
{
    int events = logind->bus ? sd_bus_get_events(logind->bus) : -1;

    if (events < 0)
        return (struct pollfd){.fd = -1};
    return (struct pollfd){.fd = sd_bus_get_fd(logind->bus), .events = (short)events};
}

nanoseconds logind_deadline(const struct logind *logind)
{
    uint64_t microseconds; /* sd-bus gives a time on the monotonic clock. */

    if (!logind->bus)
        return logind->retry_at;
    if (sd_bus_get_timeout(logind->bus, &microseconds) < 0)
        return 0; /* The connection has ended, which the next update finds. */
    return microseconds == UINT64_MAX ? NEVER : (nanoseconds)microseconds * 1000;
}

void logind_update(struct logind *logind, nanoseconds now)
{
    bool was_connected = logind->bus != NULL, has_logged = logind->has_logged_hangup;
    int result = was_connected ? process_messages(logind) : subscribe(logind);

    if (result >= 0)
        return;
    /* Having no bus is normal, but one that hangs up is most likely refusing our user. */
    if (was_connected && !has_logged)
        log_notice("the system bus has hung up, so inhibitors go unnoticed; if that lasts, "
                   "run systemd-sysusers and restart the service");
    else
        log_verbose("no system bus, and so no inhibitors: %s", strerror(-result));
    logind_close(logind);
    logind->has_logged_hangup = has_logged || was_connected;
    logind->retry_at = now + RETRY_INTERVAL;
}
