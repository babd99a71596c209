#include "drm/output_discovery.h"

#include <errno.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"
#include "base/name_lookup.h"
#include "drm/card.h"

struct scan {
    struct display *display;
    enum card_status status;
    char connector_names[256];
    bool chosen_exists;
    int monitors_with_mode;
    char mode_trouble[sizeof((struct display *)0)->problem];
    char failure[256];
};

void scan_drop_output(struct display *display, int index)
{
    output_destroy(display->outputs[index]);
    for (display->output_count--; index < display->output_count; index++)
        display->outputs[index] = display->outputs[index + 1];
}

void scan_drop_card(struct display *display, int index)
{
    for (int i = display->output_count - 1; i >= 0; i--) {
        if (display->outputs[i]->card == display->cards[index].fd)
            scan_drop_output(display, i);
    }
    close(display->cards[index].fd); /* which also drops master */
    display->cards[index] = display->cards[--display->card_count];
}

static const struct connector *connector_of(const struct output *output,
                                            const struct connectors *connectors)
{
    for (int i = 0; i < connectors->count; i++) {
        if (connectors->all[i].state->connector_id == output->connector_id)
            return &connectors->all[i];
    }
    return NULL;
}

static void review_outputs(struct display *display, int card, const struct connectors *connectors)
{
    for (int i = display->output_count - 1; i >= 0; i--) {
        struct output *output = display->outputs[i];
        if (output->card != card)
            continue;

        const struct connector *connector = connector_of(output, connectors);
        if (!connector || connector->skip_reason ||
            !mode_is_offered(connector->state, &output->mode)) {
            log_verbose("%s: the monitor has gone or changed", output->name);
            scan_drop_output(display, i);
        } else if (connector_link_is_bad(card, connector)) {
            output_relight(output);
        }
    }
}

/* Object ids are unique within a card, so one test serves connectors and CRTCs. */
static bool is_in_use(const struct display *display, int card, uint32_t id)
{
    for (int i = 0; i < display->output_count; i++) {
        const struct output *output = display->outputs[i];
        if (output->card == card && (output->connector_id == id || output->crtc_id == id))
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

/* Its own CRTC, else an idle one, else any that we do not use; 0 if there is none. */
static uint32_t choose_crtc(const struct display *display, int card,
                            const struct connectors *connectors, const struct connector *connector)
{
    uint32_t chosen = 0;

    if (connector->crtc_id && !is_in_use(display, card, connector->crtc_id))
        return connector->crtc_id;
    for (int i = 0; i < min_int(connectors->resources->count_crtcs, 32); i++) {
        uint32_t crtc_id = connectors->resources->crtcs[i];
        if (!(connector->possible_crtcs >> i & 1) || is_in_use(display, card, crtc_id))
            continue;
        if (!drives_a_connector(connectors, crtc_id))
            return crtc_id;
        chosen = crtc_id;
    }
    return chosen;
}

static const drmModeModeInfo *choose_mode(struct scan *scan, const struct connector *connector,
                                          const drmModeCrtc *crtc)
{
    const drmModeModeInfo *current = crtc && crtc->mode_valid ? &crtc->mode : NULL;
    const drmModeModeInfo *mode = mode_choose(connector->state, current, scan->display->setup.mode);
    char offered[700];

    scan->monitors_with_mode += mode != NULL;
    if (mode)
        return mode;
    mode_list(connector->state, offered, sizeof offered);
    snprintf(scan->mode_trouble, sizeof scan->mode_trouble,
             "--mode: %s has no such mode; it has %s", connector->name, offered);
    return mode_choose(connector->state, current, (struct mode_request){.kind = MODE_CURRENT});
}

static void add_output(struct scan *scan, int card, const struct connectors *connectors,
                       const struct connector *connector)
{
    struct display *display = scan->display;
    uint32_t crtc_id = choose_crtc(display, card, connectors, connector);

    if (!crtc_id || display->output_count == OUTPUTS_MAX) {
        snprintf(scan->failure, sizeof scan->failure, "%s: the card cannot drive one more monitor",
                 connector->name);
        return;
    }
    drmModeCrtc *before = crtc_id == connector->crtc_id ? drmModeGetCrtc(card, crtc_id) : NULL;
    const drmModeModeInfo *mode = choose_mode(scan, connector, before);
    struct output *output =
        output_create(card, connector, crtc_id, mode, before, &display->setup.style);

    if (output) {
        output->flip_data = display;
        display->outputs[display->output_count++] = output;
    } else {
        snprintf(scan->failure, sizeof scan->failure,
                 "%s: cannot make a %dx%d buffer (%s); try a smaller --mode or another --format",
                 connector->name, mode->hdisplay, mode->vdisplay, strerror(errno));
    }
    drmModeFreeCrtc(before);
}

static void add_outputs(struct scan *scan, int card, const struct connectors *connectors)
{
    const char *chosen = scan->display->setup.connector;

    for (int i = 0; i < connectors->count; i++) {
        const struct connector *connector = &connectors->all[i];

        name_list_append(scan->connector_names, sizeof scan->connector_names, connector->name);
        scan->chosen_exists |= chosen && strcasecmp(chosen, connector->name) == 0;
        if (!connector->skip_reason &&
            !is_in_use(scan->display, card, connector->state->connector_id))
            add_output(scan, card, connectors, connector);
    }
}

static void scan_card(struct scan *scan, int index, enum probing probing)
{
    struct display *display = scan->display;
    int card = display->cards[index].fd;
    struct connectors connectors;

    if (connectors_read(&connectors, card, display->setup.connector, probing)) {
        int had = display->output_count;
        review_outputs(display, card, &connectors);
        if (display->output_count < had) { /* the CRTCs have changed */
            connectors_free(&connectors);
            connectors_read(&connectors, card, display->setup.connector, PROBE_NONE);
        }
        add_outputs(scan, card, &connectors);
    } else {
        log_verbose("%s has gone", display->cards[index].path);
        scan_drop_card(display, index);
    }
    connectors_free(&connectors);
}

static void add_card(struct scan *scan, const char *path, enum probing probing)
{
    struct display *display = scan->display;
    int fd;

    for (int i = 0; i < display->card_count; i++) {
        if (strcmp(display->cards[i].path, path) == 0)
            return;
    }
    enum card_status status = card_open(path, &fd);
    scan->status = max_int(scan->status, status);
    if (status != CARD_MASTER || display->card_count == CARDS_MAX) {
        if (fd >= 0)
            close(fd);
        return;
    }
    struct card *card = &display->cards[display->card_count++];
    card->fd = fd;
    snprintf(card->path, sizeof card->path, "%s", path);
    log_verbose("using %s", path);
    scan_card(scan, display->card_count - 1, probing);
}

static enum display_state judge(const struct scan *scan)
{
    if (scan->display->output_count)
        return DISPLAY_READY;
    if (scan->failure[0])
        return DISPLAY_BROKEN;
    if (scan->display->card_count && scan->status != CARD_BUSY)
        return DISPLAY_NO_MONITOR;
    return scan->status == CARD_DENIED ? DISPLAY_DENIED : DISPLAY_NO_CARD;
}

static void report(const struct scan *scan)
{
    struct display *display = scan->display;
    const char *chosen = display->setup.connector;
    const char *problem = scan->failure[0] ? scan->failure : scan->mode_trouble;

    display->state = judge(scan);
    display->request_unmet = scan->mode_trouble[0] && !scan->monitors_with_mode;
    if (display->state == DISPLAY_NO_MONITOR && chosen && !scan->chosen_exists) {
        display->request_unmet = true;
        snprintf(display->problem, sizeof display->problem,
                 "--connector: there is no connector '%.60s'; choose from %s", chosen,
                 scan->connector_names);
        return;
    }
    if (display->state < DISPLAY_BROKEN)
        problem =
            card_status_message(display->state == DISPLAY_NO_MONITOR ? CARD_MASTER : scan->status);
    snprintf(display->problem, sizeof display->problem, "%s", problem);
}

bool scan_display(struct display *display, enum probing probing)
{
    struct scan scan = {.display = display};
    glob_t found = {0};

    /* Old cards first: a new one may have the name of one that has gone. */
    for (int i = display->card_count - 1; i >= 0; i--)
        scan_card(&scan, i, probing);
    glob(display->setup.nodes, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        add_card(&scan, found.gl_pathv[i], probing);
    globfree(&found);
    report(&scan);
    return scan.status == CARD_BUSY;
}
