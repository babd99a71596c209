/*
 * ALSA's merged configuration always has a default. It cannot tell an owner's "defaults.pcm.card 0"
 * from the stock one, or an owner's "pcm.!default" from that of a sound server's package. So this
 * parses only the files that owners write.
 */
#include "sound/owner_default.h"

#include <alsa/asoundlib.h>
#include <limits.h>

#include "base/base.h"

static void load_file(snd_config_t *config, const char *folder, const char *name)
{
    char path[PATH_MAX];
    snd_input_t *input;

    if (!folder)
        return;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (snd_input_stdio_open(&input, path, "re") < 0)
        return;
    snd_config_load(config, input);
    snd_input_close(input);
}

static bool defines(snd_config_t *config, const char *key)
{
    return snd_config_search(config, key, NULL) >= 0;
}

const char *owner_default_device(void)
{
    const char *name = NULL, *config_home = getenv("XDG_CONFIG_HOME");
    snd_config_t *config;

    if (snd_config_top(&config) < 0)
        return NULL;
    load_file(config, "/etc", "asound.conf");
    load_file(config, getenv("HOME"), ".asoundrc");
    if (config_home)
        load_file(config, config_home, "alsa/asoundrc");
    else
        load_file(config, getenv("HOME"), ".config/alsa/asoundrc");

    if (defines(config, "pcm.default"))
        name = "default";
    else if (defines(config, "defaults.pcm.card") || defines(config, "defaults.pcm.device") ||
             getenv("ALSA_PCM_CARD") || getenv("ALSA_CARD"))
        name = "sysdefault"; /* It obeys these even where a sound server has taken "default". */
    snd_config_delete(config);
    return name;
}
