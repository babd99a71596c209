#include "sound/monitor_id.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { EDID_BLOCK_SIZE = 128, EDID_MODEL_OFFSET = 8 };

/* Sound is announced in an extension block of the kind that CTA-861 defines. */
enum { CTA_TAG = 2, CTA_FLAGS_OFFSET = 3, CTA_BASIC_AUDIO = 0x40 };

/* Returns false if the monitor takes no sound. With nothing connected, the file is empty. */
static bool read_model(const char *edid_path, uint8_t model[MONITOR_MODEL_SIZE])
{
    uint8_t block[EDID_BLOCK_SIZE];
    bool takes_sound = false;
    FILE *file = fopen(edid_path, "rbe");

    if (!file)
        return false;
    if (fread(block, sizeof block, 1, file) == 1) {
        memcpy(model, block + EDID_MODEL_OFFSET, MONITOR_MODEL_SIZE);
        while (!takes_sound && fread(block, sizeof block, 1, file) == 1)
            takes_sound = block[0] == CTA_TAG && (block[CTA_FLAGS_OFFSET] & CTA_BASIC_AUDIO);
    }
    fclose(file);
    return takes_sound;
}

bool monitor_id_read(const char *drm_folder, const char *connector, struct monitor_id *id)
{
    char pattern[PATH_MAX], ending[PATH_MAX];
    glob_t edids = {0};
    size_t own = 0;

    snprintf(pattern, sizeof pattern, "%s/card*-*/edid", drm_folder);
    snprintf(ending, sizeof ending, "-%s/edid", connector);
    glob(pattern, 0, NULL, &edids);
    while (own < edids.gl_pathc && !strstr(edids.gl_pathv[own], ending))
        own++;

    bool is_known = own < edids.gl_pathc && read_model(edids.gl_pathv[own], id->model);
    id->connector = connector;
    id->twins_before = 0;
    for (size_t i = 0; is_known && i < own; i++) {
        uint8_t model[MONITOR_MODEL_SIZE];

        if (read_model(edids.gl_pathv[i], model) && memcmp(model, id->model, sizeof model) == 0)
            id->twins_before++;
    }
    globfree(&edids);
    return is_known;
}
