#include "fuzz.h"

#include "options/config_file.h"

static void check_tuning(const struct tuning *tuning)
{
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        const struct fire_model *model = scenes[scene].model;

        for (int param = 0; param < model->param_count; param++)
            assert(param_accepts(&model->params[param], tuning->values[scene][param]));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct diagnostics diagnostics = {0};
    struct options options;
    FILE *file = fmemopen(NULL, size + 1, "w+");

    fwrite(bytes, 1, size, file);
    rewind(file);
    options_init(&options);
    if (!config_file_read(&options, file, "/etc/fuzz.conf", &diagnostics))
        assert(strstr(diagnostics.error, "/etc/fuzz.conf") && !strchr(diagnostics.error, '\n'));
    fclose(file);

    assert(options.scene >= 0 && options.scene < SCENE_COUNT);
    check_tuning(&options.tuning);
    return 0;
}
