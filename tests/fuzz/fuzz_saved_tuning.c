#include "fuzz.h"

#include "options/saved_tuning.h"

static void check_can_be_saved_again(const struct saved_tuning *saved)
{
    static struct saved_tuning copy;
    struct diagnostics diagnostics = {0};
    FILE *file = fmemopen(NULL, sizeof *saved, "w+");

    saved_tuning_write(saved, file);
    rewind(file);
    assert(saved_tuning_read(&copy, file, "copy", &diagnostics));
    check_same_tuning(&saved->values, &copy.values);
    fclose(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static struct saved_tuning saved;
    struct diagnostics diagnostics = {0};
    FILE *file = fmemopen(NULL, size + 1, "w+");

    fwrite(bytes, 1, size, file);
    rewind(file);
    if (saved_tuning_read(&saved, file, "tuning", &diagnostics))
        check_can_be_saved_again(&saved);
    else
        assert(strstr(diagnostics.error, "tuning") && !strchr(diagnostics.error, '\n'));
    fclose(file);
    return 0;
}
