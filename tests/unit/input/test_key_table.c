/* The help page, docs/keys.md, the manual page and both keymaps agree with the key table. */
#include "tests/unit/support/support.h"

#include <stdio.h>
#include <string.h>

#include "input/keymap.h"
#include "show/scene_list.h"
#include "ui/readout.h"

/* Each page has its own way to write the table, which a blank line ends. */
static const struct page {
    const char *path;
    const char *heading;
    const char *row_start, *between_cells, *row_end;
} pages[] = {
    {"docs/keys.md", "| Key | Remote | Gamepad | Does |\n|---|---|---|---|\n", "| ", " | ", " |\n"},
    {"docs/kmsfire.1.scd", "[[ *Key*\n:[ *Remote*\n:[ *Gamepad*\n:[ *Does*\n", "|  ",
     "\n:  ", "\n"},
};

/* Asserts that the text at *at goes on with `expected`, and moves past it. */
static void expect_next(const char **at, const char *expected, const struct page *page)
{
    ck_assert_msg(strncmp(*at, expected, strlen(expected)) == 0,
                  "%s: expected \"%s\" in the table of keys, found \"%.40s\"", page->path, expected,
                  *at);
    *at += strlen(expected);
}

START_TEST(the_docs_list_exactly_the_rows_of_the_table)
{
    const struct page *page = &pages[_i];
    const char *at = strstr(read_whole_file(page->path, NULL), page->heading);

    ck_assert_msg(at, "%s has no table of keys", page->path);
    expect_next(&at, page->heading, page);
    for (const struct key_row *row = key_table; row < key_table + KEY_ROWS; row++) {
        expect_next(&at, page->row_start, page);
        for (int device = 0; device < KEY_DEVICE_COUNT; device++) {
            expect_next(&at, row->labels[device] ? row->labels[device] : "-", page);
            expect_next(&at, page->between_cells, page);
        }
        expect_next(&at, row->help, page);
        expect_next(&at, row->keyboard_hint ? row->keyboard_hint : "", page);
        expect_next(&at, page->row_end, page);
    }
    expect_next(&at, "\n", page);
}
END_TEST

START_TEST(a_help_page_has_its_devices_rows_whole_and_aligned)
{
    struct readout help = readout_help(_i);
    size_t help_column = strlen(help.lines[0]) - strlen(key_table[0].help);
    int line = 0;

    for (const struct key_row *row = key_table; row < key_table + KEY_ROWS; row++) {
        const char *label = row->labels[_i];
        if (!label)
            continue;

        ck_assert_mem_eq(help.lines[line], label, strlen(label));
        ck_assert_mem_eq(help.lines[line] + help_column, row->help, strlen(row->help));
        ck_assert_str_eq(help.lines[line] + help_column + strlen(row->help),
                         _i == KEYS_OF_KEYBOARD && row->keyboard_hint ? row->keyboard_hint : "");
        line++;
    }
    ck_assert_int_eq(help.line_count, line);
}
END_TEST

static void expect_action(struct action action, const struct key_binding *binding, int offset)
{
    ck_assert_int_eq(action.kind, binding->action);
    ck_assert_int_eq(action.number, binding->number + offset);
}

START_TEST(no_binding_is_hidden_by_another)
{
    for (int i = 0; i < BINDINGS_PER_ROW_MAX && key_table[_i].bindings[i].code; i++) {
        const struct key_binding *binding = &key_table[_i].bindings[i];

        for (int offset = 0; offset <= binding->following; offset++) {
            struct keystroke key = {
                .code = binding->code + offset,
                .shift = binding->modifiers & MODIFIER_SHIFT,
                .control = binding->modifiers & MODIFIER_CONTROL,
                .alt = binding->modifiers & MODIFIER_ALT,
            };

            expect_action(keymap_action(key), binding, offset);
            if (binding->character)
                expect_action(keymap_character_action(binding->character + offset), binding,
                              offset);
        }
    }
    ck_assert_ptr_nonnull(key_table[_i].help);
}
END_TEST

START_TEST(the_labels_name_a_digit_for_each_scene)
{
    char digits[16];

    snprintf(digits, sizeof digits, "1-%d ", SCENE_COUNT);
    for (int device = KEYS_OF_KEYBOARD; device <= KEYS_OF_REMOTE; device++) {
        struct readout help = readout_help(device);
        ck_assert_ptr_nonnull(memmem(help.lines, sizeof help.lines, digits, strlen(digits)));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, the_docs_list_exactly_the_rows_of_the_table, pages);
    tcase_add_loop_test(tests, a_help_page_has_its_devices_rows_whole_and_aligned, 0,
                        KEY_DEVICE_COUNT);
    ADD_TABLE_TEST(tests, no_binding_is_hidden_by_another, key_table);
    tcase_add_test(tests, the_labels_name_a_digit_for_each_scene);
}
