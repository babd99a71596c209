#include "drm/kms.h"

#include <assert.h>
#include <errno.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"
#include "base/name_lookup.h"
#include "drm/card.h"
#include "drm/mode.h"
#include "drm/output/kms_output.h"
#include "drm/sysfs.h"

enum { CRTCS_MAX = 32 };
static_assert(CRTCS_MAX == sizeof((drmModeEncoder){0}.possible_crtcs) * CHAR_BIT,
              "possible_crtcs has one bit for each CRTC");

/* A scan collects its findings from all cards, and only then chooses the one to report. */
struct scan {
    struct output_set *set;
    const struct display_setup *setup;
    enum probing probing;

    enum card_status highest_status;
    bool has_card, has_output;
    bool may_hide_monitor;
    char connector_names[256];
    bool found_requested_connector;
    bool found_requested_mode; /* One new monitor with the --mode is enough. */
    char mode_problem[DISPLAY_PROBLEM_SIZE];
    char output_problem[256]; /* Each problem is a message, or empty. */
};

static const struct connector *find_connector(const struct connectors *connectors, uint32_t id)
{
    for (int i = 0; i < connectors->count; i++) {
        if (connectors->all[i].state->connector_id == id)
            return &connectors->all[i];
    }
    return NULL;
}

/* Removes the card's outputs whose monitor has gone or changed, and retrains bad links. */
static void revalidate_outputs(struct output_set *set, int card_fd,
                               const struct connectors *connectors)
{
    for (int i = set->output_count - 1; i >= 0; i--) {
        if (set->outputs[i]->device_fd != card_fd)
            continue;

        struct kms_output *output = kms_output_of(set->outputs[i]);
        const struct connector *connector = find_connector(connectors, output->connector_id);
        if (!connector || connector->skip_reason ||
            !mode_is_offered(connector->state, &output->mode)) {
            log_verbose("%s: the monitor has gone or changed", output->base.monitor.name);
            output_set_remove_output(set, i);
        } else if (connector_link_is_bad(card_fd, connector)) {
            output_restart(&output->base);
        }
    }
}

/* Object ids are unique within a card, so `id` may be that of a connector or of a CRTC. */
static bool is_in_use(const struct output_set *set, int card_fd, uint32_t id)
{
    for (int i = 0; i < set->output_count; i++) {
        if (set->outputs[i]->device_fd != card_fd)
            continue;

        const struct kms_output *output = kms_output_of(set->outputs[i]);
        if (output->connector_id == id || output->crtc_id == id)
            return true;
    }
    return false;
}

static bool drives_a_connector(const struct connectors *connectors, uint32_t crtc_id)
{
    for (int i = 0; i < connectors->count; i++) {
        if (connectors->all[i].crtc_id == crtc_id)
            return true;
    }
    return false;
}

/*
 * Prefers the CRTC that drives the connector already, then an idle one, then any that we do not
 * use. Returns 0 if there is none.
 */
static uint32_t choose_crtc(const struct output_set *set, int card_fd,
                            const struct connectors *connectors, const struct connector *connector)
{
    uint32_t fallback = 0;

    if (connector->crtc_id && !is_in_use(set, card_fd, connector->crtc_id))
        return connector->crtc_id;
    for (int i = 0; i < min_int(connectors->resources->count_crtcs, CRTCS_MAX); i++) {
        uint32_t crtc_id = connectors->resources->crtcs[i];
        if (!(connector->possible_crtcs >> i & 1) || is_in_use(set, card_fd, crtc_id))
            continue;
        if (!drives_a_connector(connectors, crtc_id))
            return crtc_id;
        fallback = crtc_id;
    }
    return fallback;
}

/* A monitor that lacks the requested mode gets the default one, and the problem is noted. */
static drmModeModeInfo choose_mode(struct scan *scan, const struct connector *connector,
                                   const drmModeCrtc *crtc)
{
    const drmModeModeInfo *current = crtc && crtc->mode_valid ? &crtc->mode : NULL;
    drmModeModeInfo mode;
    char offered[DISPLAY_PROBLEM_SIZE - 100];

    if (mode_choose(connector->state, current, scan->setup->mode, &mode)) {
        scan->found_requested_mode = true;
        return mode;
    }
    mode_list(connector->state, offered, sizeof offered);
    snprintf(scan->mode_problem, sizeof scan->mode_problem,
             "--mode: %s has no such mode; it has %s", connector->name, offered);
    mode_choose(connector->state, current, (struct mode_request){.kind = MODE_CURRENT}, &mode);
    return mode;
}

static void add_output(struct scan *scan, int card_fd, const struct connectors *connectors,
                       const struct connector *connector)
{
    uint32_t crtc_id = choose_crtc(scan->set, card_fd, connectors, connector);

    if (!crtc_id || scan->set->output_count == OUTPUTS_MAX) {
        snprintf(scan->output_problem, sizeof scan->output_problem,
                 "%s: the card cannot drive another monitor", connector->name);
        return;
    }
    drmModeCrtc *previous = crtc_id == connector->crtc_id ? drmModeGetCrtc(card_fd, crtc_id) : NULL;
    struct kms_route route = {
        .card_fd = card_fd,
        .connector = connector,
        .crtc_id = crtc_id,
        .mode = choose_mode(scan, connector, previous),
        .upright_degrees = connector_rotation(card_fd, connectors, connector),
        .previous = previous,
    };
    struct output *output = kms_output_create(scan->set, &route, &scan->setup->style);

    if (output) {
        output_set_add_output(scan->set, &kms_backend, output);
    } else {
        snprintf(scan->output_problem, sizeof scan->output_problem,
                 "%s: cannot create a %dx%d buffer (%s); try a smaller --mode or another --format",
                 connector->name, route.mode.hdisplay, route.mode.vdisplay, strerror(errno));
    }
    drmModeFreeCrtc(previous);
}

static void add_outputs(struct scan *scan, int card_fd, const struct connectors *connectors)
{
    const char *requested = scan->setup->connector;

    for (int i = 0; i < connectors->count; i++) {
        const struct connector *connector = &connectors->all[i];

        name_list_append(scan->connector_names, sizeof scan->connector_names, connector->name);
        if (strcasecmp(requested, connector->name) == 0)
            scan->found_requested_connector = true;
        if (!connector->skip_reason &&
            !is_in_use(scan->set, card_fd, connector->state->connector_id))
            add_output(scan, card_fd, connectors, connector);
    }
}

static void scan_card(struct scan *scan, int index)
{
    struct output_set *set = scan->set;
    int card_fd = set->devices[index].fd;
    struct connectors connectors;

    if (connectors_read(&connectors, card_fd, scan->setup->connector, scan->probing)) {
        int outputs_before = set->output_count;

        revalidate_outputs(set, card_fd, &connectors);
        /* Removing an output changes which CRTC drives which connector. */
        if (set->output_count < outputs_before) {
            connectors_free(&connectors);
            connectors_read(&connectors, card_fd, scan->setup->connector, PROBE_NONE);
        }
        add_outputs(scan, card_fd, &connectors);
        scan->has_card = true;
        scan->has_output |= output_set_first_on(set, card_fd) != NULL;
    } else {
        log_verbose("%s has gone", set->devices[index].path);
        output_set_remove_device(set, index);
    }
    connectors_free(&connectors);
}

/* Anyone may read the status that the kernel has cached. */
static bool has_monitor(int card_fd, const char *requested)
{
    struct connectors connectors;
    bool is_found = false;

    connectors_read(&connectors, card_fd, requested, PROBE_NONE);
    for (int i = 0; i < connectors.count; i++)
        is_found |= !connectors.all[i].skip_reason;
    connectors_free(&connectors);
    return is_found;
}

static void add_card(struct scan *scan, const char *path)
{
    struct output_set *set = scan->set;
    int card_fd;

    if (output_set_has_device(set, path))
        return;

    enum card_status status = card_open(path, &card_fd);
    scan->highest_status = max_int(scan->highest_status, status);
    if (status == CARD_DENIED ||
        (status == CARD_BUSY && has_monitor(card_fd, scan->setup->connector)))
        scan->may_hide_monitor = true;
    if (status != CARD_MASTER || set->device_count == DISPLAY_DEVICES_MAX) {
        if (card_fd >= 0)
            close(card_fd);
        return;
    }
    log_verbose("using %s", path);
    output_set_add_device(set, &kms_backend, card_fd, path);
    scan_card(scan, set->device_count - 1);
}

static enum display_state state_after(const struct scan *scan)
{
    if (scan->has_output)
        return DISPLAY_READY;
    if (scan->output_problem[0])
        return DISPLAY_BROKEN;
    if (scan->has_card && scan->highest_status != CARD_BUSY)
        return DISPLAY_NO_MONITOR;
    return scan->highest_status == CARD_DENIED ? DISPLAY_DENIED : DISPLAY_NO_CARD;
}

static const char *problem_in(const struct scan *scan, enum display_state state)
{
    if (state == DISPLAY_READY || state == DISPLAY_BROKEN)
        return scan->output_problem[0] ? scan->output_problem : scan->mode_problem;
    return card_status_message(state == DISPLAY_NO_MONITOR ? CARD_MASTER : scan->highest_status);
}

static struct scan_result summarise(const struct scan *scan)
{
    const char *requested = scan->setup->connector;
    struct scan_result result = {
        .state = state_after(scan),
        .request_unmet = scan->mode_problem[0] && !scan->found_requested_mode,
        .card_was_busy = scan->highest_status == CARD_BUSY,
        .may_hide_monitor = scan->may_hide_monitor,
    };

    if (result.state == DISPLAY_NO_MONITOR && requested[0] && !scan->found_requested_connector) {
        result.request_unmet = true;
        snprintf(result.problem, sizeof result.problem, NO_SUCH_CONNECTOR, requested,
                 scan->connector_names);
    } else {
        snprintf(result.problem, sizeof result.problem, "%s", problem_in(scan, result.state));
    }
    return result;
}

static struct scan_result scan_cards(struct output_set *set, const struct display_source *source,
                                     const struct display_setup *setup, enum probing probing)
{
    struct scan scan = {.set = set, .setup = setup, .probing = probing};
    glob_t nodes = {0};

    /* Open cards come first, because a new card may have the path of one that has gone. */
    for (int i = set->device_count - 1; i >= 0; i--) {
        if (set->devices[i].backend == &kms_backend)
            scan_card(&scan, i);
    }
    glob(source->nodes, 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc; i++)
        add_card(&scan, nodes.gl_pathv[i]);
    globfree(&nodes);
    return summarise(&scan);
}

const struct backend kms_backend = {
    .list_connectors = sysfs_list_connectors,
    .scan = scan_cards,
    .read_events = kms_read_flip_events,
    .present = kms_output_present,
    .note_failure = kms_output_note_failure,
    .power_down = kms_output_power_down,
    .destroy = kms_output_destroy,
};
