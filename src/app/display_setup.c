#include "app/display_setup.h"

#include "drm/card.h"
#include "drm/kms.h"

struct display_setup display_setup_from_options(const struct options *options)
{
    /* In --rotate, choice 0 is "auto". */
    return (struct display_setup){
        .source = {&kms_backend, options->device[0] ? options->device : CARD_NODES},
        .connector = options->connector[0] ? options->connector : NULL,
        .mode = options->mode,
        .style.scale = (enum scale_mode)options->scale,
        .style.rotation = options->rotate ? 90 * (options->rotate - 1) : ROTATE_AS_PANEL,
        .style.margin_percent = options->margin,
        .style.format = (enum format_request)options->format,
    };
}

struct touch_rotation touch_rotation_from_options(const struct options *options)
{
    return (struct touch_rotation){
        .is_given = options->touch_rotate != 0,
        .degrees = 90 * (options->touch_rotate - 1),
    };
}
