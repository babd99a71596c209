#include "app/session/cec_setup.h"

#include <strings.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "app/session/display_setup.h"
#include "drm/connector.h"
#include "drm/kms.h"

static bool is_card(const struct display_device *device, unsigned number)
{
    struct stat node;

    return device->backend == &kms_backend && fstat(device->fd, &node) == 0 &&
           minor(node.st_rdev) == number;
}

/* Only the display's cards are asked, since opening one could take it from a starting kiosk. */
static enum cec_wiring check_wiring(const struct cec_setup *setup,
                                    struct cec_drm_connector_info connector)
{
    const struct display *display = setup->context;
    char name[CONNECTOR_NAME_SIZE];

    for (int i = 0; i < display->set.device_count; i++) {
        const struct display_device *device = &display->set.devices[i];

        if (is_card(device, connector.card_no) &&
            connector_read_name(device->fd, connector.connector_id, name))
            return !setup->connector[0] || strcasecmp(setup->connector, name) == 0 ? WIRING_OURS
                                                                                   : WIRING_OTHER;
    }
    return WIRING_UNKNOWN;
}

struct cec_setup cec_setup_from_options(const struct options *options,
                                        const struct display *display)
{
    /* A framebuffer device does not say which connectors show it, so it rules out no TV. */
    bool uses_cards = options->cec != CEC_OPTION_OFF &&
                      display_setup_from_options(options).source.backend == &kms_backend;

    return (struct cec_setup){
        .is_enabled = options->cec != CEC_OPTION_OFF,
        .switches_power = options->cec == CEC_OPTION_POWER,
        .device = uses_cards ? options->device : "",
        .connector = uses_cards ? options->connector : "",
        .check_wiring = check_wiring,
        .context = display,
    };
}
