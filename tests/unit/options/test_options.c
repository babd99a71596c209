#include "tests/unit/support/support.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "fire/classic/classic.h"
#include "options/command_line.h"
#include "options/config_file.h"
#include "vga/scaler/scaler.h"

static struct options options;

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
    return command_line_parse(&options, argc, argv);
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
    ck_assert_msg(parse(same_configs[_i], ""), "%s", take_log());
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
};

START_TEST(text_stays_text)
{
    ck_assert(parse(texts[_i][0], ""));
    ck_assert_str_eq(options.text, texts[_i][1]);
}
END_TEST

START_TEST(files_are_found_beside_the_config)
{
    ck_assert(parse("logo = my.png\nfont = /f.ttf\npalette = gas", ""));
    ck_assert_str_eq(options.logo, scratch_path("my.png"));
    ck_assert_str_eq(options.font, "/f.ttf");
    ck_assert_str_eq(options.palette, "gas");
}
END_TEST

static const struct {
    const char *config, *arguments, *message;
} mistakes[] = {
    {"", "--scen3 x", "did you mean --scene?"},
    {"", "-z", "no option -z"},
    {"", "--fps", "--fps needs a value"},
    {"", "--lock=yes", "takes no value"},
    {"", "candle", "'candle' is no option"},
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
    {"", "--idle 5x", "90s, 5m or 1h"},
    {"", "--idle never", "not a duration"},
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
    {"# x\r\nlock = maybe", "", "k.conf:2: lock: 'maybe' is neither yes nor no"},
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
    expect_log(mistakes[_i].message);
}
END_TEST

START_TEST(a_refused_name_leaves_the_last_one)
{
    ck_assert(!parse("scene = candle\nscene = caeldn", ""));
    expect_log("k.conf:2");
    ck_assert_str_eq(scenes[options.scene].name, "candle");
    ck_assert(!parse("scale = integer\nscale = intger", ""));
    expect_log("k.conf:2");
    ck_assert_int_eq(options.scale, SCALE_INTEGER);
}
END_TEST

START_TEST(limits_of_a_config)
{
    static char config[CONFIG_MAX_BYTES + 2];

    snprintf(config, sizeof config, "\ntext = %0192d\r\n# %0500d\nlock = yes # %0500d", 0, 0, 0);
    ck_assert(parse(config, "") && options.lock && strlen(options.text) == 192);
    snprintf(config, sizeof config, "\ntext = %0193d", 0);
    ck_assert(!parse(config, ""));
    expect_log("k.conf:2: the line is longer than 199");
    memset(config, '\n', CONFIG_MAX_BYTES + 1);
    ck_assert(!parse(config, ""));
    expect_log("larger than 1 MB");
    ck_assert(!parse_bytes("\xff\xfel\0o\0", 6, ""));
    expect_log("save the file as UTF-8");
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

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_defaults);
    tcase_add_test(tests, values_of_every_kind);
    tcase_add_test(tests, the_command_line_wins);
    ADD_TABLE_TEST(tests, a_config_reads_the_same_however_it_was_typed, same_configs);
    ADD_TABLE_TEST(tests, text_stays_text, texts);
    tcase_add_test(tests, files_are_found_beside_the_config);
    ADD_TABLE_TEST(tests, a_mistake_gets_one_clear_line, mistakes);
    tcase_add_test(tests, a_refused_name_leaves_the_last_one);
    tcase_add_test(tests, limits_of_a_config);
    tcase_add_test(tests, a_broken_config_stops_neither_help_nor_restore);
    tcase_add_test(tests, messages_cannot_command_a_terminal);
}
