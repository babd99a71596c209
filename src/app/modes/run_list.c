#include "app/modes/modes.h"

#include <errno.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>

#include "app/session/display_setup.h"
#include "base/log.h"
#include "drm/card.h"
#include "drm/connector.h"
#include "drm/mode.h"
#include "fbdev/fbdev.h"
#include "input/devices.h"
#include "sound/cards.h"
#include "vga/builtin_palettes.h"

static void list_params(const struct options *options)
{
    const struct fire_model *model = scenes[options->scene].model;

    for (int i = 0; i < model->param_count; i++) {
        const struct param *param = &model->params[i];
        printf("%s\t%g\t%g\t%g\t%s\n", param->name,
               (double)options->tuning.values[options->scene][i], (double)param->min,
               (double)param->max, param->help);
    }
}

static void print_verdict(const char *skip_reason, const char *otherwise)
{
    printf("%s%s", skip_reason ? "passed over: " : "", skip_reason ? skip_reason : otherwise);
}

static void list_connector(const char *path, int card, const struct connector *connector, bool busy)
{
    drmModeCrtc *crtc = connector->crtc_id ? drmModeGetCrtc(card, connector->crtc_id) : NULL;
    char current[MODE_NAME_SIZE] = "-", offered[2048];

    if (crtc && crtc->mode_valid)
        mode_name(&crtc->mode, current);
    drmModeFreeCrtc(crtc);
    mode_list(connector->state, offered, sizeof offered);
    printf("%s\t%s\t", path, connector->name);
    print_verdict(connector->skip_reason, busy ? "usable, but another program holds it" : "usable");
    printf("\t%s\t%s\n", current, *offered ? offered : "-");
}

static void list_card(const char *path, const struct options *options)
{
    int card;
    enum card_status status = card_open(path, &card);
    struct connectors connectors = {0};

    if (status == CARD_MASTER)
        drmDropMaster(card); /* A compositor may be about to ask for it. */
    if (status == CARD_MASTER || status == CARD_BUSY)
        connectors_read(&connectors, card, options->connector, PROBE_NONE);
    else
        printf("%s\t-\tpassed over: %s\t-\t-\n", path, card_status_message(status));
    for (int i = 0; i < connectors.count; i++)
        list_connector(path, card, &connectors.all[i], status == CARD_BUSY);
    connectors_free(&connectors);
    if (card >= 0)
        close(card);
}

static void list_framebuffer(const char *path, const struct options *options)
{
    struct display_setup setup = display_setup_from_options(options);
    struct framebuffer device = framebuffer_open(path, setup.fallback.is_fallback);
    const char *name = framebuffer_name(path), *skip_reason = NULL;
    const char *verdict =
        setup.fallback.is_fallback ? "usable, if no card has a monitor" : "usable";
    char size[32] = "-";

    if (device.fd >= 0)
        close(device.fd);
    if (device.layout.width)
        snprintf(size, sizeof size, "%dx%d", device.layout.width, device.layout.height);
    if (device.status < FRAMEBUFFER_BUSY)
        skip_reason = device.problem;
    else if (setup.connector[0] && strcasecmp(setup.connector, name) != 0)
        skip_reason = "not the chosen connector";
    else if (device.status == FRAMEBUFFER_BUSY)
        verdict = "usable, but another program holds it";
    printf("%s\t%s\t", path, name);
    print_verdict(skip_reason, verdict);
    printf("\t%s\t%s\n", size, size);
}

static void list_input(const char *path, const struct options *options)
{
    struct device device;
    char name[256];

    (void)options;
    if (!device_init(&device, path, 0)) {
        printf("%s\t-\t-\tpassed over: %s\n", path,
               errno == EACCES ? "no permission: join the group input" : strerror(errno));
        return;
    }
    snprintf(name, sizeof name, "%s", libevdev_get_name(device.evdev));
    make_printable(name);
    printf("%s\t%s\t%s\t", path, name, device.kind.name);
    print_verdict(device.kind.skip_reason,
                  device.kind.is_power_button ? "used, but never grabbed" : "used");
    putchar('\n');
    device_finish(&device);
}

/* Returns false if no node matches. */
static bool list_nodes(const char *nodes, void (*list)(const char *, const struct options *),
                       const struct options *options)
{
    glob_t found = {0};
    bool is_found = glob(nodes, 0, NULL, &found) == 0;

    for (size_t i = 0; i < found.gl_pathc; i++)
        list(found.gl_pathv[i], options);
    globfree(&found);
    return is_found;
}

static void list_displays(const struct options *options)
{
    struct display_setup setup = display_setup_from_options(options);
    bool is_found =
        list_nodes(setup.source.nodes,
                   setup.source.backend == &fbdev_backend ? list_framebuffer : list_card, options);

    if (setup.fallback.backend)
        is_found |= list_nodes(setup.fallback.nodes, list_framebuffer, options);
    if (!is_found)
        log_notice("there is no %s", setup.source.nodes);
}

void run_list(const struct options *options)
{
    switch (options->list) {
    case LIST_SCENES:
        for (int i = 0; i < SCENE_COUNT; i++)
            printf("%s\t%s\n", scenes[i].name, scenes[i].help);
        break;
    case LIST_PARAMS:
        list_params(options);
        break;
    case LIST_PALETTES:
        for (int i = 0; i < BUILTIN_PALETTE_COUNT; i++)
            printf("%s\t%s\n", builtin_palettes[i].name, builtin_palettes[i].help);
        break;
    case LIST_DISPLAYS:
        list_displays(options);
        break;
    case LIST_AUDIO:
        if (!cards_list(stdout))
            log_notice("ALSA offers no device to play on");
        break;
    default:
        if (!list_nodes(DEVICE_NODES, list_input, options))
            log_notice("there is no %s", DEVICE_NODES);
    }
}
