#include "tests/unit/support/support.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/atomic_file.h"

static void replace(const char *name, const char *text)
{
    struct atomic_file file = {0};
    FILE *stream = atomic_file_open(&file, scratch_path(name));

    ck_assert_ptr_nonnull(stream);
    fputs(text, stream);
    ck_assert(atomic_file_commit(&file));
}

static void expect_only(const char *name, const char *text)
{
    glob_t hidden;

    ck_assert_str_eq(read_whole_file(scratch_path(name), NULL), text);
    ck_assert_int_eq(glob(scratch_path(".[!.]*"), 0, NULL, &hidden), GLOB_NOMATCH);
}

static mode_t mode_of(const char *name)
{
    struct stat status;

    ck_assert_int_eq(lstat(scratch_path(name), &status), 0);
    return status.st_mode;
}

START_TEST(a_new_file_obeys_the_umask_and_an_old_one_keeps_its_permissions)
{
    umask(027);
    replace("file", "first");
    ck_assert_uint_eq(mode_of("file"), S_IFREG | 0640);
    ck_assert_int_eq(chmod(scratch_path("file"), 0604), 0);
    replace("file", "second");
    ck_assert_uint_eq(mode_of("file"), S_IFREG | 0604);
    expect_only("file", "second");
}
END_TEST

START_TEST(a_killed_writer_leaves_the_folder_as_it_was)
{
    const char *path = scratch_file("old", "precious", 8);
    int status;

    pid_t writer = fork();
    if (writer == 0) {
        struct atomic_file file = {0};
        FILE *stream = atomic_file_open(&file, path);

        if (stream && fputs("half", stream) >= 0 && fflush(stream) == 0)
            raise(SIGKILL);
        _exit(1);
    }
    ck_assert_int_eq(waitpid(writer, &status, 0), writer);
    ck_assert(WIFSIGNALED(status));
    expect_only("old", "precious");
}
END_TEST

START_TEST(a_failed_commit_leaves_the_folder_as_it_was)
{
    struct atomic_file file = {0};
    FILE *stream = atomic_file_open(&file, scratch_file("old", "precious", 8));
    struct rlimit before;

    ck_assert_ptr_nonnull(stream);
    ck_assert(fputs("too long", stream) >= 0 && fflush(stream) == 0);
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    bool is_committed = atomic_file_commit(&file);
    int error = errno;
    setrlimit(RLIMIT_FSIZE, &before);

    atomic_file_discard(&file);
    ck_assert(!is_committed);
    ck_assert_int_eq(error, EFBIG);
    expect_only("old", "precious");
}
END_TEST

START_TEST(a_chain_of_dangling_links_is_written_through)
{
    ck_assert_int_eq(mkdir(scratch_path("folder"), 0700), 0);
    ck_assert_int_eq(symlink(scratch_path("folder/relative"), scratch_path("absolute")), 0);
    ck_assert_int_eq(symlink("new", scratch_path("folder/relative")), 0);
    replace("absolute", "through");
    expect_only("folder/new", "through");
    ck_assert(S_ISLNK(mode_of("absolute")) && S_ISLNK(mode_of("folder/relative")));
}
END_TEST

START_TEST(what_cannot_be_replaced_is_refused_before_any_writing)
{
    static const struct {
        const char *name;
        int error;
    } cases[] = {{"loop", ELOOP}, {"astray", ENOENT}, {"pipe", ENOTSUP}, {".", EISDIR}};

    ck_assert_int_eq(symlink("loop", scratch_path("loop")), 0);
    ck_assert_int_eq(symlink("no/folder", scratch_path("astray")), 0);
    ck_assert_int_eq(mkfifo(scratch_path("pipe"), 0600), 0);
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct atomic_file file = {0};
        FILE *stream = atomic_file_open(&file, scratch_path(cases[i].name));
        int error = errno;

        ck_assert_ptr_null(stream);
        ck_assert_int_eq(error, cases[i].error);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_new_file_obeys_the_umask_and_an_old_one_keeps_its_permissions);
    tcase_add_test(tests, a_killed_writer_leaves_the_folder_as_it_was);
    tcase_add_test(tests, a_failed_commit_leaves_the_folder_as_it_was);
    tcase_add_test(tests, a_chain_of_dangling_links_is_written_through);
    tcase_add_test(tests, what_cannot_be_replaced_is_refused_before_any_writing);
}
