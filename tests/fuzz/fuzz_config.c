#include "fuzz.h"

#include "options/config_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct diagnostics diagnostics = {0};
    struct options options;
    struct plan plan = {0};
    FILE *file = fmemopen(NULL, size + 1, "w+");

    fwrite(bytes, 1, size, file);
    rewind(file);
    options_init(&options);
    if (!config_file_read(&options, &plan, file, "/etc/fuzz.conf", &diagnostics))
        assert(strstr(diagnostics.error, "/etc/fuzz.conf") && !strchr(diagnostics.error, '\n'));
    fclose(file);

    /* A value that was accepted at load cannot be refused when its section begins. */
    for (const struct section *section = plan.sections;
         section && section < plan.sections + plan.section_count; section++) {
        for (int index = 0; index < section->entry_count; index++)
            assert(setting_set(&options, section->entries[index].key, section->entries[index].value,
                               &diagnostics));
    }
    plan_finish(&plan);
    check_tuning(&options);
    return 0;
}
