/* An app and its playback, on options that a test has filled in. */
#pragma once

#include "app/playback.h"

static struct settings settings;
static struct app app;
static struct playback playback;

static inline enum exit_code start_app_on_settings(void)
{
    playback = (struct playback){.app = &app};
    return app_init(&app, &settings);
}

static inline enum exit_code start_app(const struct options *options)
{
    settings_init(&settings);
    settings.layers[LAYER_CONFIG] = settings.layers[LAYER_COMMAND_LINE] = *options;
    settings_resolve(&settings);
    return start_app_on_settings();
}
