#include "fuzz.h"

#include "options/config_file.h"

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

    check_tuning(&options);
    return 0;
}
