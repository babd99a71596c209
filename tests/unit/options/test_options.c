#include "tests/unit/support/support.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "fire/classic/classic.h"
#include "options/command_line.h"
#include "options/config_file.h"
#include "vga/builtin_palettes.h"
#include "vga/scaler/scaler.h"

static struct options options;
static struct diagnostics diagnostics;
static bool is_service;

static void expect_error(const char *words)
{
    ck_assert_msg(strstr(diagnostics.error, words), "\"%s\" lacks \"%s\"", diagnostics.error,
                  words);
}

static void expect_warning(const char *words)
{
    ck_assert_int_eq(diagnostics.warning_count, 1);
    ck_assert_msg(strstr(diagnostics.warnings[0], words), "\"%s\" lacks \"%s\"",
                  diagnostics.warnings[0], words);
}

/* The arguments are split at spaces, and follow --config with a file of that content. */
static bool parse_bytes(const char *config, size_t size, const char *arguments)
{
    char line[1024], *argv[32];
    int argc = 0;

    snprintf(line, sizeof line, "kmsfire -c %s %s", scratch_file("k.conf", config, size),
             arguments);
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " "))
        argv[argc++] = word;
    argv[argc] = NULL;

    struct settings settings = {
        .invocation = {.argc = argc, .argv = argv, .is_service = is_service}};
    bool is_valid = command_line_parse(&settings, &diagnostics);
    settings_resolve(&settings);
    options = settings.options;
    return is_valid;
}

static bool parse(const char *config, const char *arguments)
{
    return parse_bytes(config, strlen(config), arguments);
}

static float classic_value(enum classic_param param)
{
    return options.tuning.values[3][param];
}

START_TEST(the_defaults)
{
    ck_assert(parse("", ""));
    ck_assert_str_eq(scenes[options.scene].name, "hearth");
    ck_assert(options.idle == 300 * SECOND && options.blank_after == NEVER);
    ck_assert(options.fps == AUTOMATIC && options.frames == AUTOMATIC && options.vt == AUTOMATIC);
    ck_assert(!options.watch && !options.seed.given && options.mode.kind == MODE_CURRENT);
}
END_TEST

START_TEST(values_of_every_kind)
{
    ck_assert(parse("", "--set COAL_min=7 --set=wind=-0.5 -s Classic --idle 1.5h --blank-after 90 "
                        "--seed 18446744073709551615 --mode 720x480i@59.94 --rotate 270 --clock "
                        "--margin 5% --scale INTEGER -vo kms"));
    ck_assert(classic_value(CLASSIC_COAL_MIN) == 7 && classic_value(CLASSIC_WIND) == -0.5f);
    ck_assert(options.watch && options.idle == 5400 * SECOND && options.blank_after == 90 * SECOND);
    ck_assert(options.seed.given && options.seed.value == UINT64_MAX);
    ck_assert(options.mode.width == 720 && options.mode.height == 480 && options.mode.interlaced);
    ck_assert_double_eq_tol(options.mode.hertz, 59.94, 1e-9);
    ck_assert(options.rotate == 4 && options.margin == 5 && options.scale == 2);
    ck_assert(options.verbose && options.output == OUTPUT_KMS);
    ck_assert_str_eq(options.clock, "%H:%M");
}
END_TEST

START_TEST(the_command_line_wins)
{
    ck_assert(parse("scene=candle\nidle=1m\nlock=yes\nclock=%S\nfps=9\ntext=hi\n"
                    "[classic]\nwind=1\ncooling=3",
                    "-s classic --no-lock --no-clock --fps auto --text= --set wind=2"));
    ck_assert(!options.lock && !options.clock[0] && !options.text[0] && options.fps == AUTOMATIC);
    ck_assert(classic_value(CLASSIC_WIND) == 2 && classic_value(CLASSIC_COOLING) == 3);
    ck_assert_msg(options.idle == 60 * SECOND && !options.watch, "idle in a file implies nothing");
}
END_TEST

static const char *const same_configs[] = {
    "scene = classic\nblank-after = 2m\nlock = yes\ntext = a b\n[classic]\ncoal-min = 7\n",
    "\xef\xbb\xbfscene=classic\r\nblank-after=120\r\nlock=1\r\ntext=a b\r\n[classic]\r\ncoal-min=7",
    "scene=classic\rblank-after=2 min\rlock=on\rtext=a b\r[classic]\rcoal-min=7.0\r",
    "SCENE = Classic\nBlank_After = 2M\nLock = TRUE\nText = a b\n[CLASSIC]\nCOAL_MIN = 7\n",
    "\n  scene =  classic \n\tblank-after\t=\t2m\n\n  lock: yes\n text = a b \n [ classic ] \n"
    "  coal-min = +7\n\n",
    "scene = \"classic\"\nblank-after = '2m'\nlock = \"yes\"\ntext = \"a b\"\n[classic]\n"
    "coal-min = '7'\n",
    "# a\n; b\nscene = classic # it's c\nblank-after = 2m ;d\nlock = yes\t#e\n"
    "text = \"a b\"# \"f\"\n[classic] # g\n  # h\ncoal-min = 7 ; i\n",
    "\u00a0scene\u00a0=\u00a0classic\u00a0\nblank-after = 2m\nlock = yes\ntext = a b\n[classic]\n"
    "coal-min = 7\n",
    "--scene = classic\nblank-after = 2m\nlock = yes\ntext = a b\nset = coal-min = 7\n",
};

START_TEST(a_config_reads_the_same_however_it_was_typed)
{
    ck_assert_msg(parse(same_configs[_i], ""), "%s", diagnostics.error);
    ck_assert_str_eq(scenes[options.scene].name, "classic");
    ck_assert(options.blank_after == 120 * SECOND && options.lock);
    ck_assert_str_eq(options.text, "a b");
    ck_assert(classic_value(CLASSIC_COAL_MIN) == 7);
}
END_TEST

static const char *const texts[][2] = {
    {"text = \"We are #1 ; yes\" # no", "We are #1 ; yes"},
    {"text = ' 50% \"off\" '", " 50% \"off\" "},
    {"text = Joe's C# café", "Joe's C# café"},
    {"text = 'Joe's'", "Joe's"},
    {"text = a=b:c", "a=b:c"},
    {"text = \"Say \\\"hi\\\" # twice\" # no", "Say \"hi\" # twice"},
    {"text = 'Joe\\'s'", "Joe's"},
    {"text = \"a\\nb\"", "a\\nb"},
    {"text = \"C:\\\"", "C:\\"},
    {"text = \"Open\" daily", "\"Open\" daily"},
};

START_TEST(text_stays_text)
{
    ck_assert(parse(texts[_i][0], ""));
    ck_assert_str_eq(options.text, texts[_i][1]);
    ck_assert_int_eq(diagnostics.warning_count, 0);
}
END_TEST

START_TEST(files_are_found_beside_the_config)
{
    ck_assert(parse("logo = my.png\nfont = /f.ttf\npalette = gas", ""));
    ck_assert_str_eq(options.logo, scratch_path("my.png"));
    ck_assert_str_eq(options.font, "/f.ttf");
    ck_assert_str_eq(options.palette, "gas");

    ck_assert(parse("font = Mine.OTF", ""));
    ck_assert_str_eq(options.font, scratch_path("Mine.OTF"));
    ck_assert(parse("font = Noto Sans:bold", ""));
    ck_assert_str_eq(options.font, "Noto Sans:bold");
    scratch_file("house-font", "", 0);
    ck_assert(parse("font = house-font", ""));
    ck_assert_str_eq(options.font, scratch_path("house-font"));
}
END_TEST

static const struct {
    const char *config, *arguments, *message;
} mistakes[] = {
    {"", "--scen3 x", "did you mean --scene?"},
    {"", "-z", "no option -z"},
    {"", "--fps", "--fps needs a value"},
    {"", "--stats=yes", "takes no value"},
    {"", "candle", "'candle' is not an option"},
    {"", "--record=", "--record needs a value"},
    {"", "-s kandle", "(nearest: candle); choose from hearth, bonfire, candle, classic"},
    {"", "-s \033[2J%s%n", "'?[2J%s%n'"},
    {"", "--scale big", "fill, aspect, integer"},
    {"", "--fps 0", "from 1 to 1000"},
    {"", "--frames 1.5", "whole number"},
    {"", "--skip 99999999999999999999", "whole number"},
    {"", "--seed -1", "whole number"},
    {"", "--seed 18446744073709551616", "whole number"},
    {"", "--idle 0", "not a duration"},
    {"", "--idle 5x", "90s, 5m, 1h30m or never"},
    {"", "--idle 1h30", "not a duration"},
    {"", "--idle 30m1h", "not a duration"},
    {"", "--idle 1h-30m", "not a duration"},
    {"idle = 1 30m", "", "not a duration"},
    {"", "--idle 8784h1s", "not a duration"},
    {"", "--loudness 5", "there is no option --loudness; see --help"},
    {"", "--design x", "there is no option --design; see --help"},
    {"", "--idle-timeout 5", "did you mean --idle?"},
    {"", "--size 5", "did you mean --sign-size?"},
    {"", "-s volcano", "'volcano' (nothing similar); choose from hearth"},
    {"wallpaper = x", "", "there is no key 'wallpaper'; see man kmsfire"},
    {"", "--mode 1920", "such as 1920x1080@60"},
    {"", "--mode 1x1@", "such as"},
    {"", "--set wind", "NAME=VALUE"},
    {"", "-s classic --set oxygen=1", "coal-min, coal-max"},
    {"", "-s classic --set wind=3", "wind runs from -2 to 2"},
    {"", "-s classic --set wind=nan", "wind runs from -2 to 2"},
    {"", "-s classic --set wind=", "wind runs from -2 to 2"},
    {"", "-s classic --set neighbours=6", "from 4 to 8 in steps of 4"},
    {"", "--watch --record x.png", "choose one of"},
    {"", "-c /nowhere.conf", "cannot read /nowhere.conf"},
    {"", "-c /", "Is a directory"},
    {"", "-c /dev/zero", "not UTF-8"},
    {"\n\nidel = 5m", "", "k.conf:3: there is no key 'idel'; did you mean 'idle'?"},
    {"# x\r\nlock = maybe", "", "k.conf:2: lock: 'maybe' is neither yes, no nor all"},
    {"blank = of", "", "k.conf:1: blank: there is no choice 'of' (nearest: off)"},
    {"watch = yes", "", "command line only"},
    {"wind = 1", "", "put it under a scene"},
    {"[candle]\nidle = 1", "", "k.conf:2: 'idle' is an option"},
    {"[candel]\nwind = 0", "", "(nearest: candle)"},
    {"[candle]\nwnid = 0", "", "(nearest: wind)"},
    {"[candle]\nwind = 0,2", "", "decimal mark"},
    {"lock\nidel = 1", "", "k.conf:1: expected KEY = VALUE"},
    {"[candle", "", "k.conf:1: expected KEY = VALUE"},
    {"text = We are #1", "", "put the value in quotes"},
    {"set = wind=0\nscene = candle", "", "above the 'set' lines"},
};

START_TEST(a_mistake_gets_one_clear_line)
{
    ck_assert(!parse(mistakes[_i].config, mistakes[_i].arguments));
    expect_error(mistakes[_i].message);
}
END_TEST

START_TEST(a_refused_name_leaves_the_last_one)
{
    ck_assert(!parse("scene = candle\nscene = caeldn", ""));
    expect_error("k.conf:2");
    ck_assert_str_eq(scenes[options.scene].name, "candle");
    ck_assert(!parse("scale = integer\nscale = intger", ""));
    expect_error("k.conf:2");
    ck_assert_int_eq(options.scale, SCALE_INTEGER);
}
END_TEST

START_TEST(limits_of_a_config)
{
    static char config[CONFIG_MAX_BYTES + 2];

    snprintf(config, sizeof config, "\ntext = %0*d\r\n# %09000d\nlock = yes # %09000d",
             TEXT_SIZE - 1, 0, 0, 0);
    ck_assert(parse(config, "") && options.lock && strlen(options.text) == TEXT_SIZE - 1);
    snprintf(config, sizeof config, "\ntext = %0*d", TEXT_SIZE, 0);
    ck_assert(!parse(config, ""));
    expect_error("k.conf:2: text: the value is longer than 4095 bytes");
    memset(config, '\n', CONFIG_MAX_BYTES + 1);
    ck_assert(!parse(config, ""));
    expect_error("larger than 1 MB");
    ck_assert(!parse_bytes("\xff\xfel\0o\0", 6, ""));
    expect_error("save the file as UTF-8");
}
END_TEST

START_TEST(the_config_takes_160_russian_letters)
{
    char config[400] = "text = ";

    for (size_t letter = 0; letter < 160; letter++)
        memcpy(config + strlen("text = ") + 2 * letter, "Ж", sizeof "Ж");
    ck_assert(parse(config, ""));
    ck_assert_str_eq(options.text, config + strlen("text = "));
}
END_TEST

START_TEST(a_comment_cuts_text_with_a_warning)
{
    ck_assert(parse("\ntext = Room # 5", ""));
    ck_assert_str_eq(options.text, "Room");
    expect_warning(
        "k.conf:2: text: '# 5' is taken as a comment; to keep it, put the whole value in quotes");
    ck_assert(parse("clock = %H ; %M", ""));
    expect_warning("'; %M'");
    ck_assert(parse("clock = yes # the time\nidle = 1m # soon", ""));
    ck_assert_int_eq(diagnostics.warning_count, 0);
}
END_TEST

START_TEST(a_semicolon_cuts_hours_with_a_warning)
{
    ck_assert(parse("hours = Mo-Fr 09:00-18:00 ; Sa 10:00-14:00", ""));
    expect_warning("k.conf:1: hours: '; Sa 10:00-14:00' is taken as a comment");
    ck_assert(parse("hours = \"Mo 9-18 ; Sa 10-14\"\nhours = Mo 9-18; Sa 10-14 # the shop", ""));
    ck_assert_int_eq(diagnostics.warning_count, 0);
}
END_TEST

static const struct {
    const char *line;
    int seconds;
} durations[] = {
    {"idle = 1h30m", 5400},
    {"idle = 1H 30M 15S", 5415},
    {"idle = 1 hour 30 minutes", 5400},
    {"idle = 0h1.5min", 90},
};

START_TEST(the_parts_of_a_duration_add_up)
{
    ck_assert_msg(parse(durations[_i].line, ""), "%s", diagnostics.error);
    ck_assert(options.idle == durations[_i].seconds * SECOND);
}
END_TEST

START_TEST(never_and_infinity_mean_never)
{
    ck_assert(parse("idle = Never\nblank-after = 1m", "--blank-after infinity"));
    ck_assert(options.idle == NEVER && options.blank_after == NEVER);
    ck_assert(parse("idle = INFINITY", ""));
    ck_assert(options.idle == NEVER);
}
END_TEST

static const char *const non_finite_numbers[] = {"inf",   "-inf",      "nan",        "NAN(1)",
                                                 "1e999", "-infinity", "infinity s", "1e308h"};

START_TEST(no_option_takes_a_non_finite_number)
{
    const char *number = non_finite_numbers[_i];
    char config[80];

    for (const struct option_row *row = option_table; row < option_table + option_count; row++) {
        if (row->kind != OPTION_NUMBER && row->kind != OPTION_DURATION &&
            row->kind != OPTION_SPAN && row->kind != OPTION_SEED)
            continue;
        snprintf(config, sizeof config, "%s = %s", row->name, number);
        ck_assert_msg(!parse(config, ""), "%s", config);
        expect_error(number);
    }
    snprintf(config, sizeof config, "mode = 640x480@%s", number);
    ck_assert(!parse(config, ""));
    snprintf(config, sizeof config, "[candle]\nwind = %s", number);
    ck_assert(!parse(config, ""));
}
END_TEST

START_TEST(a_screensaver_is_never_unlit)
{
    ck_assert(parse("unlit = yes", "--watch") && !options.unlit);
    expect_warning("unlit is ignored");
    ck_assert(parse("", "--saver --unlit") && !options.unlit);
    ck_assert(parse("unlit = yes", "") && options.unlit);
}
END_TEST

START_TEST(frames_in_the_config_never_end_a_service)
{
    ck_assert(parse("frames = 5", "--idle 1m") && options.frames == AUTOMATIC);
    expect_warning("frames is ignored");
    ck_assert(parse("frames = 5", "") && options.frames == 5);
    is_service = true;
    ck_assert(parse("frames = 5", "") && options.frames == AUTOMATIC);
    ck_assert(parse("frames = 5", "--frames 7") && options.frames == 7);
    ck_assert(parse("frames = 5", "--record x.gif") && options.frames == 5);
    is_service = false;
}
END_TEST

START_TEST(every_default_is_valid_and_every_value_can_be_read_back)
{
    static struct options copy;
    char text[VALUE_SIZE];

    ck_assert(parse("", "-c tests/unit/options/samples/config-1.conf"));
    options_init(&copy);
    copy.tuning = options.tuning;
    for (const struct option_row *row = option_table; row < option_table + option_count; row++) {
        if (row->default_value)
            ck_assert_msg(options_set(&copy, row, row->default_value, &diagnostics), "%s",
                          row->name);
        if (row->command_line_only || row->kind == OPTION_PARAM)
            continue;
        options_format(&options, row, text);
        ck_assert_msg(options_set(&copy, row, text, &diagnostics), "%s", diagnostics.error);
        ck_assert_msg(!options_differ(&options, &copy, row), "%s", row->name);
    }
}
END_TEST

START_TEST(a_burn_down_may_be_zero_but_not_endless)
{
    ck_assert(parse("burn-down = 10 min", "") && options.burn_down == 600 * SECOND);
    ck_assert(parse("burn-down = 10m", "--burn-down 0") && options.burn_down == 0);
    ck_assert(!parse("burn-down = never", ""));
    expect_error("from 0 to a year");
    ck_assert(!parse("burn-down = -1", ""));
}
END_TEST

START_TEST(stay_awake_takes_a_list)
{
    if (!require_feature("LOGIND"))
        return;

    char text[VALUE_SIZE];

    ck_assert(parse("", "") && options.stay_awake == STAY_AWAKE_INHIBITORS);
    ck_assert(parse("stay_awake = Sound , INHIBITORS,", ""));
    options_format(&options, option_named("stay-awake"), text);
    ck_assert_str_eq(text, "inhibitors, sound");
    ck_assert(parse("stay-awake = sound", "--stay-awake None") && options.stay_awake == 0);
    options_format(&options, option_named("stay-awake"), text);
    ck_assert_str_eq(text, "none");
    ck_assert(!parse("stay-awake = sound,none", ""));
    expect_error("'none' must stand alone");
    ck_assert(!parse("stay-awake = sound,video", ""));
    expect_error("no choice 'video'");
}
END_TEST

static const char *const format_1_values[][2] = {
    {"scene", "candle"},
    {"palette", "tests/unit/options/samples/my colours.gpl"},
    {"quality", "low"},
    {"unlit", "yes"},
    {"seed", "18446744073709551615"},
    {"text", "Joe's #1 ; café\\nC:\\bar"},
    {"clock", "%H:%M:%S"},
    {"font", "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"},
    {"logo", "tests/unit/options/samples/logo.png"},
    {"idle", "90s"},
    {"blank-after", "2h"},
    {"blank", "black"},
    {"lock", "yes"},
    {"output", "kms"},
    {"device", "/dev/dri/card1"},
    {"connector", "HDMI-A-1"},
    {"mode", "1920x1080i@59.94"},
    {"scale", "integer"},
    {"rotate", "270"},
    {"margin", "5"},
    {"format", "rgb565"},
    {"fps", "30"},
    {"vt", "9"},
    {"frames", "100"},
    {"skip", "10"},
    {"stats", "yes"},
    {"verbose", "yes"},
};

/* config-1.params holds what release 1.0.0 made of the sample: scene, parameter and value. */
START_TEST(a_config_of_format_1_is_read_whole)
{
    char text[VALUE_SIZE];
    int param_count = 0;

    ck_assert_msg(parse("", "-c tests/unit/options/samples/config-1.conf"), "%s",
                  diagnostics.error);
    ck_assert_int_eq(diagnostics.warning_count, 0);
    for (size_t index = 0; index < COUNT(format_1_values); index++) {
        options_format(&options, option_named(format_1_values[index][0]), text);
        ck_assert_str_eq(text, format_1_values[index][1]);
    }
    for (char *rest = read_whole_file("tests/unit/options/samples/config-1.params", NULL); *rest;) {
        int scene = name_find(NAME_TABLE(scenes, SCENE_COUNT), strsep(&rest, "\t"));
        const struct fire_model *model = scenes[scene].model;
        int param = name_find(NAME_TABLE(model->params, model->param_count), strsep(&rest, "\t"));

        ck_assert(options.tuning.values[scene][param] == strtof(strsep(&rest, "\n"), NULL));
        param_count++;
    }
    ck_assert_int_eq(param_count, 74);
}
END_TEST

START_TEST(a_broken_config_stops_neither_help_nor_restore)
{
    ck_assert(parse("nonsense", "--help") && parse("nonsense", "--restore --vt 9"));
    ck_assert_int_eq(options.vt, 9);
}
END_TEST

START_TEST(messages_cannot_command_a_terminal)
{
    char text[] = "a\n\x1b\x7f\x9b\xc2\x9b Привет ▀";

    make_printable(text);
    ck_assert_str_eq(text, "a?????? Привет ▀");
}
END_TEST

START_TEST(a_scene_and_a_palette_answer_to_their_aliases)
{
    ck_assert(parse("palette = Blue\n[Fireplace]\nwind = 0.25", "-s candle"));
    ck_assert_int_eq(name_find(builtin_palette_names(), options.palette), PALETTE_GAS);

    struct tuning by_alias = options.tuning;
    ck_assert(parse("scene = candle\n[hearth]\nwind = 0.25", "-s fireplace"));
    ck_assert_str_eq(scenes[options.scene].name, "hearth");
    ck_assert_mem_eq(&options.tuning, &by_alias, sizeof by_alias);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_scene_and_a_palette_answer_to_their_aliases);
    tcase_add_test(tests, the_defaults);
    tcase_add_test(tests, values_of_every_kind);
    tcase_add_test(tests, the_command_line_wins);
    ADD_TABLE_TEST(tests, a_config_reads_the_same_however_it_was_typed, same_configs);
    ADD_TABLE_TEST(tests, text_stays_text, texts);
    tcase_add_test(tests, files_are_found_beside_the_config);
    ADD_TABLE_TEST(tests, a_mistake_gets_one_clear_line, mistakes);
    tcase_add_test(tests, a_refused_name_leaves_the_last_one);
    tcase_add_test(tests, limits_of_a_config);
    tcase_add_test(tests, the_config_takes_160_russian_letters);
    tcase_add_test(tests, a_comment_cuts_text_with_a_warning);
    tcase_add_test(tests, a_semicolon_cuts_hours_with_a_warning);
    ADD_TABLE_TEST(tests, the_parts_of_a_duration_add_up, durations);
    tcase_add_test(tests, never_and_infinity_mean_never);
    tcase_add_test(tests, a_screensaver_is_never_unlit);
    tcase_add_test(tests, frames_in_the_config_never_end_a_service);
    tcase_add_test(tests, every_default_is_valid_and_every_value_can_be_read_back);
    tcase_add_test(tests, a_burn_down_may_be_zero_but_not_endless);
    tcase_add_test(tests, stay_awake_takes_a_list);
    tcase_add_test(tests, a_config_of_format_1_is_read_whole);
    ADD_TABLE_TEST(tests, no_option_takes_a_non_finite_number, non_finite_numbers);
    tcase_add_test(tests, a_broken_config_stops_neither_help_nor_restore);
    tcase_add_test(tests, messages_cannot_command_a_terminal);
}
