#include "tests/unit/support/support.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "control/socket_path.h"

static const struct {
    mode_t permissions;
    bool is_used;
} folders[] = {{0700, true}, {0755, true}, {0770, false}, {0707, false}};

START_TEST(the_socket_goes_only_where_nobody_else_can_replace_it)
{
    char path[SOCKET_PATH_SIZE];

    mkdir(scratch_path("runtime"), 0700);
    ck_assert_int_eq(chmod(scratch_path("runtime"), folders[_i].permissions), 0);
    setenv("XDG_RUNTIME_DIR", scratch_path("runtime"), 1);
    ck_assert(socket_path_for_server(path, false));
    ck_assert_int_eq(strcmp(path, scratch_path("runtime/kmsfire.sock")) == 0, folders[_i].is_used);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, the_socket_goes_only_where_nobody_else_can_replace_it, folders);
}
