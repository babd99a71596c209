/* --help, the manual page, completion and the sample config agree with the option table. */
#include "tests/unit/support/support.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "options/command_line.h"
#include "options/config_file.h"

static void expect_in(const char *text, const char *what, const char *before, const char *name,
                      const char *after)
{
    char wanted[128];

    snprintf(wanted, sizeof wanted, "%s%s%s", before, name, after);
    ck_assert_msg(strstr(text, wanted), "%s lacks %s", what, wanted);
}

static void expect_every_option(const char *text, const char *what, const char *after)
{
    for (const struct option_row *row = option_table; row < option_table + option_count; row++) {
        expect_in(text, what, "--", row->name, after);
        if (option_is_negatable(row))
            expect_in(text, what, "--no-", row->name, after);
    }
    for (const char *at = text; (at = strstr(at, "--")); at += 2) {
        const char *start = at + (strncmp(at, "--no-", 5) == 0 ? 5 : 2);
        char name[32];

        snprintf(name, sizeof name, "%.*s", (int)strspn(start, "abcdefghijklmnopqrstuvwxyz-"),
                 start);
        ck_assert_msg(name_find(NAME_TABLE(option_table, option_count), name) >= 0,
                      "%s has --%s, which is no option", what, name);
    }
}

static const char *write_help(void)
{
    FILE *file = fopen(scratch_path("help"), "w");

    command_line_print_help(file);
    fclose(file);
    return scratch_path("help");
}

START_TEST(help_has_every_option)
{
    expect_every_option(read_whole_file(write_help(), NULL), "--help", "");
}
END_TEST

START_TEST(the_manual_page_has_every_option_letter_and_choice)
{
    const char *page = read_whole_file("docs/kmsfire.1.scd", NULL);

    expect_every_option(page, "the manual page", "*");
    for (const struct option_row *row = option_table; row < option_table + option_count; row++) {
        if (row->letter)
            expect_in(page, "the manual page", (char[]){'-', row->letter, 0}, "*, *--", row->name);
        if (row->kind == OPTION_CHOICE)
            expect_in(page, "the manual page", row->name, "* ", row->argument);
    }
}
END_TEST

/* What bash offers for `word` after `option`, joined by |. The program prints today's --help. */
static const char *complete(const char *option, const char *word)
{
    char command[2 * PATH_MAX + 200];

    snprintf(command, sizeof command,
             "bash -c 'kmsfire() { cat %s; }; . docs/completion.bash; _kmsfire kmsfire \"%s\" %s; "
             "printf \"%%s|\" \"${COMPREPLY[@]}\"' >%s",
             write_help(), word, option, scratch_path("offers"));
    ck_assert_int_eq(system(command), 0);
    return read_whole_file(scratch_path("offers"), NULL);
}

START_TEST(completion_offers_every_option_and_choice)
{
    expect_every_option(complete("kmsfire", "--"), "completion", "|");
    for (const struct option_row *row = option_table; row < option_table + option_count; row++) {
        char option[32];

        snprintf(option, sizeof option, "--%s", row->name);
        if (row->kind == OPTION_CHOICE)
            expect_in(complete(option, ""), option, "", row->argument, "|");
    }
}
END_TEST

START_TEST(the_sample_config_has_every_key_with_its_default)
{
    static struct options options;
    char *sample = read_whole_file("systemd/kmsfire.conf", NULL);

    for (const struct option_row *row = option_table; row < option_table + option_count; row++) {
        char setting[64];

        snprintf(setting, sizeof setting, " = %s", row->default_value ? row->default_value : "");
        if (!row->command_line_only)
            expect_in(sample, "the sample config", "\n#", row->name, setting);
    }
    for (const char *line = sample; *line; line = strchr(line, '\n') + 1)
        ck_assert_msg(strchr("#\n", *line), "the sample sets something: %.20s", line);

    for (char *at = sample; (at = strstr(at, "\n#")); at++) {
        if (isalpha((unsigned char)at[2]) || at[2] == '[')
            at[1] = ' ';
    }
    options_init(&options);
    ck_assert(
        config_file_load(&options, scratch_file("uncommented", sample, strlen(sample)), true));
}
END_TEST

START_TEST(the_parameter_table_has_every_parameter)
{
    const char *page = read_whole_file("docs/fires.md", NULL);

    for (const struct scene *scene = scenes; scene < scenes + SCENE_COUNT; scene++) {
        for (int i = 0; i < scene->model->param_count; i++)
            expect_in(page, "docs/fires.md", "`", scene->model->params[i].name, "`");
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, help_has_every_option);
    tcase_add_test(tests, the_manual_page_has_every_option_letter_and_choice);
    tcase_add_test(tests, completion_offers_every_option_and_choice);
    tcase_add_test(tests, the_sample_config_has_every_key_with_its_default);
    tcase_add_test(tests, the_parameter_table_has_every_parameter);
}
