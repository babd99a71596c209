/* How live changes and the saved tuning merge with the config file and the command line. */
#include "tests/unit/support/support.h"

#include <string.h>

#include "options/command_line.h"
#include "options/config_file.h"
#include "options/live_changes.h"
#include "options/saved_tuning.h"
#include "options/setting_key.h"

static struct settings settings;
static struct saved_tuning saved;
static struct diagnostics diagnostics;

static void start(const char *config, const char *argument)
{
    char words[3][PATH_MAX] = {"kmsfire"};
    char *argv[] = {words[0], words[1], argument ? words[2] : NULL, NULL};

    snprintf(words[1], PATH_MAX, "-c%s", scratch_file("k.conf", config, strlen(config)));
    snprintf(words[2], PATH_MAX, "%s", argument ? argument : "");
    settings.invocation = (struct invocation){.argc = argument ? 3 : 2, .argv = argv};
    ck_assert_msg(command_line_parse(&settings, &diagnostics), "%s", diagnostics.error);
}

static bool assign(const char *first, const char *second)
{
    const char *assignments[] = {first, second};
    struct options changes = settings.options;

    if (!options_assign(&changes, assignments, second ? 2 : 1, &diagnostics))
        return false;
    settings_change(&settings, &changes);
    return true;
}

static const char *get(const char *name)
{
    static char value[VALUE_SIZE];
    struct setting_key key;

    ck_assert(setting_key_find(name, settings.options.scene, &key, &diagnostics));
    setting_format(&settings.options, key, value);
    return value;
}

static bool read_saved(const char *path)
{
    FILE *file = fopen(path, "r");
    bool is_valid = saved_tuning_read(&saved, file, "tuning", &diagnostics);

    fclose(file);
    return is_valid;
}

static void save(void)
{
    FILE *file = fopen(scratch_path("tuning"), "w");

    saved_tuning_take(&saved, &settings.options, &settings.layers[LAYER_CONFIG]);
    saved_tuning_write(&saved, file);
    fclose(file);
}

static void restart(const char *config, const char *argument)
{
    start(config, argument);
    ck_assert_msg(read_saved(scratch_path("tuning")), "%s", diagnostics.error);
    saved_tuning_drop_edited(&saved, &settings.layers[LAYER_CONFIG]);
    settings.layers[LAYER_SAVED] = saved.values;
    settings_resolve(&settings);
}

START_TEST(a_parameter_belongs_to_the_scene_that_is_set_with_it)
{
    start("", NULL);
    ck_assert(assign("Wind = 0.123456789", "--SCENE=candle"));
    ck_assert_str_eq(get("candle.wind"), "0.12345679");
    ck_assert_str_eq(get("hearth.wind"), "0");
    ck_assert(assign("classic.coal_min=7", "text= a=b "));
    ck_assert_str_eq(get("classic.coal-min"), "7");
    ck_assert_str_eq(get("text"), " a=b ");
}
END_TEST

static const char *const mistakes[][2] = {
    {"vt=3", "vt needs a restart"},
    {"config=/x", "command line only"},
    {"record=/x.png", "command line only"},
    {"world", "'world' is not NAME=VALUE"},
    {"texd=a", "did you mean 'text'?"},
    {"wnid=0", "did you mean 'wind'?"},
    {"wallpaper=a", "there is no setting 'wallpaper'; `kmsfire ctl get` lists them"},
    {"coal-min=3", "there is no hearth parameter 'coal-min'"},
    {"candel.wind=0", "(nearest: candle)"},
    {"wind=nan", "wind runs from"},
    {"idle=soon", "idle: 'soon' is not a duration"},
};

START_TEST(a_refusal_names_the_cause)
{
    start("", NULL);
    ck_assert(!assign("text=a", mistakes[_i][0]));
    ck_assert_msg(strstr(diagnostics.error, mistakes[_i][1]), "%s", diagnostics.error);
}
END_TEST

START_TEST(a_reload_puts_off_what_needs_a_restart)
{
    static struct options running;

    start("vt = 8", NULL);
    running = settings.options;
    start("vt = 9\ntext = new", NULL);
    settings_defer_restarts(&settings, &running, &diagnostics);
    ck_assert(settings.options.vt == 8 && diagnostics.warning_count == 1);
    ck_assert_str_eq(diagnostics.warnings[0], "vt has changed, which needs a restart");
    ck_assert_str_eq(get("text"), "new");
}
END_TEST

static const char *const texts[] = {
    "text=",           "text= a ",   "text=Room # 5; ok",     "text=\"Joe's\" # 1",
    "text=\"a\" #b\\", "text=a\\nb", "text=pass\\\\nword # 1"};

START_TEST(the_printed_settings_are_a_config_that_gives_them_again)
{
    static struct options copy;
    FILE *file = fopen(scratch_path("printed"), "w");
    struct setting_key key;

    start("mode = 640x480@60\nidle = 0.25\nseed = 7", "--set=wind=0.3");
    ck_assert(assign(texts[_i], NULL));
    options_print(&settings.options, file);
    fclose(file);
    options_init(&copy);
    ck_assert_msg(
        config_file_load(&copy, &(struct plan){0}, scratch_path("printed"), true, &diagnostics),
        "%s", diagnostics.error);
    for (int cursor = 0; setting_key_next(&cursor, &key);)
        ck_assert(setting_is_given(&copy, key) && !setting_differs(&copy, &settings.options, key));
}
END_TEST

static const char *const printed_values[][2] = {
    {"a\nb", "a\\nb"},
    {"a\r\nb", "a\\nb"},
    {"C:\\\nb", "C:\\\\\\nb"},
    {"pass\\\\nword\\n\\\\host\\", "pass\\\\nword\\n\\\\host\\"},
};

START_TEST(a_value_is_printed_as_one_line_that_shows_the_same)
{
    char printed[64] = "";
    FILE *stream = fmemopen(printed, sizeof printed, "w");

    config_print_value(stream, printed_values[_i][0]);
    fclose(stream);
    ck_assert_str_eq(printed, printed_values[_i][1]);
}
END_TEST

/* The config at the time of saving "scene=candle", the config at the next start, and who wins. */
static const struct {
    const char *before, *after, *argument, *scene;
} merges[] = {
    {"", "", NULL, "candle"},
    {"scene = bonfire", "# a comment\nSCENE: Bonfire\nidle = 1m", NULL, "candle"},
    {"scene = bonfire", "scene = classic", NULL, "classic"},
    {"scene = bonfire", "", NULL, "hearth"},
    {"", "scene = hearth", NULL, "hearth"},
    {"", "", "--scene=hearth", "hearth"},
    {"", "", "--set=wind=0.1", "hearth"},
};

START_TEST(saved_values_yield_to_edits_and_to_arguments)
{
    start(merges[_i].before, NULL);
    ck_assert(assign("scene=candle", "wind=0.3") && assign("palette=gas", "text=unsaved"));
    save();
    restart(merges[_i].after, merges[_i].argument);
    ck_assert_str_eq(get("scene"), merges[_i].scene);
    ck_assert_str_eq(get("candle.wind"), "0.3");
    ck_assert_str_eq(get("palette"), "gas");
    ck_assert_str_eq(get("text"), "");
}
END_TEST

START_TEST(a_parameter_yields_to_an_edit_too)
{
    start("[candle]\nwind = 0.1\n[hearth]\nwind = 0.1", NULL);
    ck_assert(assign("candle.wind=0.3", "hearth.wind=0"));
    save();
    restart("[candle]\nwind = 0.2\n[hearth]\nwind = 0.10", NULL);
    ck_assert_str_eq(get("candle.wind"), "0.2");
    ck_assert_str_eq(get("hearth.wind"), "0");
}
END_TEST

START_TEST(saved_tuning_of_format_1_is_read_whole)
{
    start("scene = bonfire\n[classic]\ncooling = 2", NULL);
    ck_assert_msg(read_saved("tests/unit/options/samples/tuning-1"), "%s", diagnostics.error);
    ck_assert(!saved_tuning_drop_edited(&saved, &settings.layers[LAYER_CONFIG]));
    settings.layers[LAYER_SAVED] = saved.values;
    settings_resolve(&settings);
    ck_assert_str_eq(get("scene"), "candle");
    ck_assert_str_eq(get("palette"), "/etc/colours #2.gpl");
    ck_assert_str_eq(get("volume"), "35");
    ck_assert_str_eq(get("candle.wind"), "0.25");
    ck_assert_str_eq(get("classic.cooling"), "3");
}
END_TEST

START_TEST(a_file_that_is_cut_anywhere_is_refused)
{
    size_t size;
    const char *whole = read_whole_file("tests/unit/options/samples/tuning-1", &size);

    for (size_t length = 0; length < size - 1; length++)
        ck_assert(!read_saved(scratch_file("cut", whole, length)));
}
END_TEST

static const char *const damaged[][2] = {
    {"format = 2\n", "tuning:1: expected format = 1"},
    {"format = 1\nconfig =\nlock = no\n[configured]\n[end]", "tuning:3: lock is never saved"},
    {"format = 1\nconfig =\ncandle.wind = 99\n[configured]\n[end]", "tuning:3: wind runs from"},
    {"format = 1\nconfig =\n[configured]\n[end]\nscene = candle", "nothing may follow"},
};

START_TEST(a_damaged_file_is_refused)
{
    ck_assert(!read_saved(scratch_file("damaged", damaged[_i][0], strlen(damaged[_i][0]))));
    ck_assert_msg(strstr(diagnostics.error, damaged[_i][1]), "%s", diagnostics.error);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_parameter_belongs_to_the_scene_that_is_set_with_it);
    ADD_TABLE_TEST(tests, a_refusal_names_the_cause, mistakes);
    tcase_add_test(tests, a_reload_puts_off_what_needs_a_restart);
    ADD_TABLE_TEST(tests, the_printed_settings_are_a_config_that_gives_them_again, texts);
    ADD_TABLE_TEST(tests, a_value_is_printed_as_one_line_that_shows_the_same, printed_values);
    ADD_TABLE_TEST(tests, saved_values_yield_to_edits_and_to_arguments, merges);
    tcase_add_test(tests, a_parameter_yields_to_an_edit_too);
    tcase_add_test(tests, saved_tuning_of_format_1_is_read_whole);
    tcase_add_test(tests, a_file_that_is_cut_anywhere_is_refused);
    ADD_TABLE_TEST(tests, a_damaged_file_is_refused, damaged);
}
