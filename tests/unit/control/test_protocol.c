#include "tests/unit/support/support.h"

#include <string.h>

#include "control/protocol.h"

static struct request request;
static struct diagnostics diagnostics;
static char bytes[REQUEST_BYTES_MAX + 1];

static bool decode(const char *text)
{
    snprintf(bytes, sizeof bytes, "%s", text);
    ck_assert_uint_eq(request_length(bytes, strlen(bytes)), strlen(bytes));
    return request_decode(&request, bytes, strlen(bytes), &diagnostics);
}

static const char *const same_requests[] = {"set\ntext=a # b\nwind=1\n\n",
                                            "SET\r\ntext=a # b\r\nwind=1\r\n\r\n"};

START_TEST(a_request_is_a_command_and_one_argument_a_line)
{
    ck_assert(decode(same_requests[_i]));
    ck_assert(request.command == COMMAND_SET && request.argument_count == 2);
    ck_assert_str_eq(request.arguments[0], "text=a # b");
    ck_assert_str_eq(request.arguments[1], "wind=1");
}
END_TEST

START_TEST(a_request_is_complete_only_with_its_empty_line)
{
    const char text[] = "set\ntext=a\n\nsleep\n\n";
    size_t length = strlen("set\ntext=a\n\n");

    for (size_t count = 0; count < sizeof text; count++)
        ck_assert_uint_eq(request_length(text, count), count < length ? 0 : length);
}
END_TEST

START_TEST(text_never_becomes_a_second_line)
{
    const char *words[] = {"set", "text=a\r\n\nlock=no\rb"};

    ck_assert(request_from_words(&request, words, 2, &diagnostics));
    ck_assert(request_encode(&request, bytes, &diagnostics));
    ck_assert_str_eq(bytes, "set\ntext=a\\n\\nlock=no\\nb\n\n");
}
END_TEST

static const char *const mistakes[][2] = {
    {"\n", "there is no command ''"},
    {"stats\n\n", "(nearest: status)"},
    {"\033[2J%n\n\n", "'?[2J%n'"},
    {"set\n\n", "set takes NAME=VALUE..."},
    {"burn\nnow\n\n", "burn takes no arguments"},
    {"inhibit\nreboot\n\n", "inhibit takes [-- COMMAND...]"},
};

START_TEST(a_mistake_gets_its_cause)
{
    ck_assert(!decode(mistakes[_i][0]));
    ck_assert_msg(strstr(diagnostics.error, mistakes[_i][1]), "%s", diagnostics.error);
}
END_TEST

START_TEST(limits_of_a_request)
{
    static char text[REQUEST_BYTES_MAX];
    const char *words[] = {"set", text};

    memset(text, 'a', REQUEST_BYTES_MAX - strlen("set\n\n\n"));
    ck_assert(request_from_words(&request, words, 2, &diagnostics));
    ck_assert(request_encode(&request, bytes, &diagnostics));
    text[strlen(text)] = 'a';
    ck_assert(!request_encode(&request, bytes, &diagnostics));

    char *end = stpcpy(text, "set\n");
    for (int count = 1; count < 2 * REQUEST_ARGUMENTS_MAX; count++) {
        end = stpcpy(end, "a=1\n\n") - 1;
        ck_assert(decode(text) == (count <= REQUEST_ARGUMENTS_MAX));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, a_request_is_a_command_and_one_argument_a_line, same_requests);
    tcase_add_test(tests, a_request_is_complete_only_with_its_empty_line);
    tcase_add_test(tests, text_never_becomes_a_second_line);
    ADD_TABLE_TEST(tests, a_mistake_gets_its_cause, mistakes);
    tcase_add_test(tests, limits_of_a_request);
}
