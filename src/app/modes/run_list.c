#include "app/modes/run_list.h"

#include <errno.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>

#include "app/display_setup.h"
#include "base/log.h"
#include "drm/card.h"
#include "drm/connector.h"
#include "drm/mode.h"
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
        drmDropMaster(card); /* at once: its rightful owner may be about to ask */
    if (status == CARD_MASTER || status == CARD_BUSY)
        connectors_read(&connectors, card, display_setup_from_options(options).connector,
                        PROBE_NONE);
    else
        printf("%s\t-\tpassed over: %s\t-\t-\n", path, card_status_message(status));
    for (int i = 0; i < connectors.count; i++)
        list_connector(path, card, &connectors.all[i], status == CARD_BUSY);
    connectors_free(&connectors);
    if (card >= 0)
        close(card);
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

static void list_nodes(const char *nodes, void (*list)(const char *, const struct options *),
                       const struct options *options)
{
    glob_t found = {0};

    if (glob(nodes, 0, NULL, &found) != 0)
        log_notice("there is no %s", nodes);
    for (size_t i = 0; i < found.gl_pathc; i++)
        list(found.gl_pathv[i], options);
    globfree(&found);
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
        list_nodes(display_setup_from_options(options).source.nodes, list_card, options);
        break;
    case LIST_AUDIO:
        if (!cards_list(stdout))
            log_notice("ALSA offers no device to play on");
        break;
    default:
        list_nodes(DEVICE_NODES, list_input, options);
    }
}
