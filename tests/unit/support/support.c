#include "tests/unit/support/support.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/features.h"
#include "base/log.h"

static char scratch_folder[] = "/tmp/kmsfire-check-XXXXXX";
static char pending_log[16384];
static FILE *log_stream;

static void capture_log(void)
{
    memset(pending_log, 0, sizeof pending_log);
    log_stream = fmemopen(pending_log, sizeof pending_log - 1, "w");
    log_redirect(log_stream);
}

static void release_log(void)
{
    log_redirect(NULL);
    fclose(log_stream);
}

void report_skipped(const char *reason)
{
    printf("skipped: %s: %s\n", program_invocation_short_name, reason);
    fflush(stdout);
}

bool require_feature(const char *feature)
{
    char reason[64];

    snprintf(reason, sizeof reason, "built with WITH_%s=0", feature);
    if (!feature_is_built(feature))
        report_skipped(reason);
    return feature_is_built(feature);
}

bool require_simd_path(enum simd_path path)
{
    if (path <= simd_best_path())
        return true;
    report_skipped("this build or this CPU has no second SIMD path");
    return false;
}

const char *take_log(void)
{
    static char taken[sizeof pending_log];

    release_log();
    memcpy(taken, pending_log, sizeof taken);
    capture_log();
    return taken;
}

void expect_log(const char *words)
{
    const char *log = take_log();

    ck_assert_msg(strstr(log, words), "expected \"%s\" in the log: %s", words, log);
    ck_assert_msg(strchr(log, '\n')[1] == '\0', "more than one line was logged: %s", log);
}

static void expect_empty_log(void)
{
    release_log();
    ck_assert_msg(!pending_log[0], "unexpected message: %s", pending_log);
}

const char *scratch_path(const char *name)
{
    static char paths[8][PATH_MAX];
    static size_t next;
    char *path = paths[next++ % COUNT(paths)];

    snprintf(path, PATH_MAX, "%s/%s", scratch_folder, name);
    return path;
}

const char *scratch_file(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");

    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(bytes, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}

char *read_whole_file(const char *path, size_t *size)
{
    static char bytes[1 << 20];
    FILE *file = fopen(path, "rb");

    ck_assert_msg(file, "cannot read %s", path);
    size_t count = fread(bytes, 1, sizeof bytes - 1, file);
    fclose(file);
    bytes[count] = '\0';
    if (size)
        *size = count;
    return bytes;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int main(void)
{
    if (!mkdtemp(scratch_folder))
        return EXIT_FAILURE;
    /* The user's own control socket and saved tuning are left alone. */
    setenv("XDG_RUNTIME_DIR", scratch_folder, true);
    setenv("XDG_STATE_HOME", scratch_folder, true);

    TCase *tests = tcase_create("all");
    tcase_add_checked_fixture(tests, capture_log, expect_empty_log);
    tcase_set_timeout(tests, 300); /* Only against hangs. Emulators and sanitizers are slow. */
    add_tests(tests);

    Suite *suite = suite_create(program_invocation_short_name);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);

    nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
