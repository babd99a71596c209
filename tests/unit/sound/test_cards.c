/* The choice of a device, on machines that no guest can stand in for, and --list audio. */
#include "tests/unit/support/support.h"

#include <errno.h>
#include <stdlib.h>

#include "sound/owner_default.h"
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
#define USB_SPEAKER {"Speaker", "USB-Audio", .devices = {{FAKE_ANALOGUE}}}
#define PI_HDMI(id) {id, "vc4-hdmi", .devices = {{FAKE_HDMI}}} /* Its ELD is still blank. */
#define HD_AUDIO(...) {"PCH", "HDA-Intel", .devices = {{FAKE_ANALOGUE}, __VA_ARGS__}}

static const struct machine {
    struct fake_card cards[FAKE_CARDS_MAX];
    const uint8_t *monitors[2]; /* The monitors are on HDMI-A-1 and HDMI-A-2. */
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
    {{PI_HDMI("vc4hdmi0"), PI_HDMI("vc4hdmi1"), USB_SPEAKER},
     {without_speakers}, "HDMI-A-1", "sysdefault:CARD=Speaker"},
    {{PI_HDMI("vc4hdmi0"), USB_SPEAKER}, {tv}, "HDMI-A-1", "sysdefault:CARD=vc4hdmi0"},
    {{PI_HDMI("vc4hdmi0")}, {NULL}, "DSI-1", "sysdefault:CARD=vc4hdmi0"},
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

START_TEST(the_monitors_own_output_comes_first_and_then_a_speaker)
{
    const struct machine *machine = &machines[_i];
    struct monitor_id monitor;
    struct sound_outputs outputs;

    memcpy(fake_alsa.cards, machine->cards, sizeof fake_alsa.cards);
    fake_monitor("HDMI-A-1", machine->monitors[0]);
    const char *folder = fake_monitor("HDMI-A-2", machine->monitors[1]);
    bool is_known = monitor_id_read(folder, machine->connector, &monitor);

    ck_assert_int_eq(cards_rank_outputs(NULL, is_known ? &monitor : NULL, &outputs), 0);
    ck_assert_str_eq(outputs.at[0].name, machine->expected);
    ck_assert_int_eq(fake_alsa.open_controls, 0);
}
END_TEST

START_TEST(the_cause_is_given_if_there_is_no_output)
{
    struct sound_outputs outputs;

    fake_alsa.cards[0].open_error = -EACCES;
    ck_assert_int_eq(cards_rank_outputs(NULL, NULL, &outputs), -EACCES);
    fake_alsa.cards[0].id = NULL;
    ck_assert_int_eq(cards_rank_outputs(NULL, NULL, &outputs), -ENODEV);
}
END_TEST

START_TEST(too_many_outputs_do_not_crowd_out_the_best)
{
    struct sound_outputs outputs;

    for (int card = 0; card < FAKE_CARDS_MAX - 1; card++) {
        fake_alsa.cards[card] = (struct fake_card){.id = "GPU", .driver = "HDA-Intel"};
        for (int device = 0; device < FAKE_DEVICES_MAX; device++)
            fake_alsa.cards[card].devices[device].kind = FAKE_HDMI;
    }
    fake_alsa.cards[FAKE_CARDS_MAX - 1] = (struct fake_card)USB_SPEAKER;
    ck_assert_int_eq(cards_rank_outputs("default", NULL, &outputs), 0);
    ck_assert_int_eq(outputs.count, SOUND_OUTPUTS_MAX);
    ck_assert_str_eq(outputs.at[0].name, "default");
    ck_assert_str_eq(outputs.at[1].name, "sysdefault:CARD=Speaker");
}
END_TEST

static const struct {
    const char *path, *text, *variable;
    const char *expected;
} configurations[] = {
    {"/etc/asound.conf", "defaults.pcm.card 1", NULL, "sysdefault"},
    {"/etc/asound.conf", "defaults.pcm.card 0", NULL, "sysdefault"},
    {"/etc/asound.conf", "defaults { pcm { !card Speaker } }", NULL, "sysdefault"},
    {"/etc/asound.conf", "defaults.pcm.device 3", NULL, "sysdefault"},
    {"/etc/asound.conf", "pcm.!default { type hw; card 1 }", NULL, "default"},
    {"/etc/asound.conf", "# defaults.pcm.card 1\npcm.mine { type null }", NULL, NULL},
    {"/etc/asound.conf", "} pcm {{", NULL, NULL},
    {"/etc/alsa/conf.d/99-pipewire-default.conf", "pcm.!default { type pipewire }", NULL, NULL},
    {"/home/owner/.asoundrc", "pcm.!default \"plughw:1\"", NULL, "default"},
    {"/home/owner/.config/alsa/asoundrc", "defaults.pcm.card 1", NULL, "sysdefault"},
    {"1/alsa/asoundrc", "defaults.pcm.card 1", "XDG_CONFIG_HOME", "sysdefault"},
    {NULL, NULL, "ALSA_CARD", "sysdefault"},
    {NULL, NULL, "ALSA_PCM_CARD", "sysdefault"},
};

START_TEST(only_a_default_that_the_owner_has_set_counts)
{
    fake_alsa.config_path = configurations[_i].path;
    fake_alsa.config_text = configurations[_i].text;
    if (configurations[_i].variable)
        setenv(configurations[_i].variable, "1", true);
    cards_capture_messages();
    ck_assert_pstr_eq(owner_default_device(), configurations[_i].expected);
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
    ADD_TABLE_TEST(tests, the_monitors_own_output_comes_first_and_then_a_speaker, machines);
    tcase_add_test(tests, the_cause_is_given_if_there_is_no_output);
    tcase_add_test(tests, too_many_outputs_do_not_crowd_out_the_best);
    ADD_TABLE_TEST(tests, only_a_default_that_the_owner_has_set_counts, configurations);
    tcase_add_test(tests, the_list_has_one_clean_line_for_each_output);
}
