/* The choice of a device, on machines that no guest can stand in for, and --list audio. */
#include "tests/unit/support/support.h"

#include <errno.h>
#include <stdlib.h>

#include "tests/unit/sound/fake_alsa.h"

#define TV                                                                                         \
    {                                                                                              \
        0x4c, 0x2d, 0x11, 0x70                                                                     \
    }
#define PANEL                                                                                      \
    {                                                                                              \
        0x10, 0xac, 0x5a, 0xa0                                                                     \
    }

static const uint8_t tv[] = TV, panel[] = PANEL, without_speakers[] = {0, 1, 2, 3};

/* clang-format off */
#define PI_JACK {"Headphones", "bcm2835", .devices = {{FAKE_ANALOGUE}}}
#define PI_HDMI(id) {id, "vc4-hdmi", .devices = {{FAKE_HDMI}}} /* Its ELD is still blank. */
#define HD_AUDIO(...) {"PCH", "HDA-Intel", .devices = {{FAKE_ANALOGUE}, __VA_ARGS__}}

static const struct machine {
    struct fake_card cards[FAKE_CARDS_MAX];
    const uint8_t *monitors[2]; /* On HDMI-A-1 and HDMI-A-2. */
    const char *connector;
    const char *expected;
} machines[] = {
    {{PI_JACK, PI_HDMI("vc4hdmi")}, {tv}, "HDMI-A-1", "sysdefault:CARD=vc4hdmi"},
    {{PI_JACK, PI_HDMI("vc4hdmi0"), PI_HDMI("vc4hdmi1")},
     {tv, tv}, "HDMI-A-1", "sysdefault:CARD=vc4hdmi0"},
    {{PI_JACK, PI_HDMI("vc4hdmi0"), PI_HDMI("vc4hdmi1")},
     {NULL, tv}, "HDMI-A-2", "sysdefault:CARD=vc4hdmi1"},
    {{PI_JACK, PI_HDMI("vc4hdmi0")}, {without_speakers}, "HDMI-A-1", "sysdefault:CARD=Headphones"},
    {{PI_JACK, PI_HDMI("vc4hdmi0")}, {tv}, "DSI-1", "sysdefault:CARD=Headphones"},
    {{HD_AUDIO([3] = {FAKE_HDMI, PANEL}, [7] = {FAKE_HDMI, TV})},
     {tv, panel}, "HDMI-A-1", "hdmi:CARD=PCH,DEV=1"},
    {{HD_AUDIO([3] = {FAKE_HDMI, TV}, [7] = {FAKE_HDMI, TV})},
     {tv, tv}, "HDMI-A-1", "hdmi:CARD=PCH,DEV=0"},
    {{HD_AUDIO([3] = {FAKE_HDMI, TV}, [7] = {FAKE_HDMI, TV})},
     {tv, tv}, "HDMI-A-2", "hdmi:CARD=PCH,DEV=1"},
    {{HD_AUDIO([3] = {FAKE_HDMI, TV})}, {tv, panel}, "HDMI-A-2", "sysdefault:CARD=PCH"},
    {{{"sofhdadsp", "sof-hda-dsp", .devices = {{FAKE_ANALOGUE}, [4] = {FAKE_HDMI, TV}}}},
     {tv}, "HDMI-A-1", "plughw:CARD=sofhdadsp,DEV=4"},
    {{{"Webcam", "USB-Audio", .devices = {{FAKE_MICROPHONE}}}, [2] = PI_JACK},
     {NULL}, "HDMI-A-1", "sysdefault:CARD=Headphones"},
};
/* clang-format on */

START_TEST(the_monitors_own_output_is_chosen_or_else_the_first)
{
    const struct machine *machine = &machines[_i];
    struct monitor_id monitor;
    char name[AUDIO_NAME_SIZE];

    memcpy(fake_alsa.cards, machine->cards, sizeof fake_alsa.cards);
    fake_monitor("HDMI-A-1", machine->monitors[0]);
    const char *folder = fake_monitor("HDMI-A-2", machine->monitors[1]);
    bool is_known = monitor_id_read(folder, machine->connector, &monitor);

    ck_assert_int_eq(cards_choose(is_known ? &monitor : NULL, name), 0);
    ck_assert_str_eq(name, machine->expected);
    ck_assert_int_eq(fake_alsa.open_controls, 0);
}
END_TEST

START_TEST(the_cause_is_given_if_there_is_no_output)
{
    char name[AUDIO_NAME_SIZE];

    fake_alsa.cards[0].open_error = -EACCES;
    ck_assert_int_eq(cards_choose(NULL, name), -EACCES);
    fake_alsa.cards[0].id = NULL;
    ck_assert_int_eq(cards_choose(NULL, name), -ENODEV);
}
END_TEST

START_TEST(the_list_has_one_clean_line_for_each_output)
{
    FILE *stream = fopen(scratch_path("list"), "w");

    ck_assert_int_eq(cards_list(stream), 2);
    fclose(stream);
    ck_assert_str_eq(read_whole_file(scratch_path("list"), NULL),
                     "sysdefault:CARD=First\tFirst?[2J, USB?Audio; Default\nmine\t-\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, fake_alsa_reset, NULL);
    ADD_TABLE_TEST(tests, the_monitors_own_output_is_chosen_or_else_the_first, machines);
    tcase_add_test(tests, the_cause_is_given_if_there_is_no_output);
    tcase_add_test(tests, the_list_has_one_clean_line_for_each_output);
}
