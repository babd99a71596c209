"""The TV's remote and its power over HDMI-CEC, with the vivid driver as the TV, and a gamepad."""

import re

from guest import ABS, CLASSIC, SYN, tap
from test_console import is_blue, shows_readout
from test_kiosk import SAVER, KioskCase

TV = "cec-ctl -s -d /dev/cec0"
PLAYER = "cec-ctl -d /dev/cec1"
BTN_EAST, BTN_WEST, BTN_TL, BTN_TR, BTN_START = 0x131, 0x134, 0x136, 0x137, 0x13B
HAT_X, HAT_Y = 0x10, 0x11


class Remote(KioskCase):
    minutes = 2

    def tearDown(self):
        self.guest.try_run("pkill -x cec-ctl")
        super().tearDown()

    def plug_in_tv(self):
        self.guest.run(f"modprobe vivid; udevadm settle; {TV} --tv --no-rc-passthrough")
        self.guest.spawn("stdbuf -oL cec-ctl -d /dev/cec0 --monitor", "/tmp/bus")
        self.guest.wait("grep -aq 'Initial Event' /tmp/bus")

    def wait_player(self):
        self.guest.wait(f"{PLAYER} | grep 'Logical Address  *: 4'")

    def start_appliance(self, config):
        self.guest.start_unit("kmsfire", f"fps = 10\n{config}")
        self.guest.wait_fire()

    def press(self, *keys):
        for key in keys:
            self.guest.run(f"{TV} -t4 --user-control-pressed ui-cmd={key} --user-control-released")

    def wait_setting(self, name, value):
        self.guest.wait(f"kmsfire ctl get {name} | grep -x {value}")

    def heard_by_tv(self):
        """What the player has said since the last call. It answers in order, so ask it last."""
        self.guest.run(f"{TV} -t4 --give-device-power-status")
        self.guest.wait("grep -aq REPORT_POWER_STATUS /tmp/bus")
        bus = self.guest.run("tr -d '\\0' </tmp/bus; : >/tmp/bus")
        return re.findall(r"from Playback Device 1 .*: (IMAGE_VIEW_ON|ACTIVE_SOURCE|STANDBY)", bus)

    def enter(self, command, state):
        self.guest.run(f"kmsfire ctl {command}")
        self.guest.wait(f"kmsfire ctl status | grep -x state={state}")

    def assert_power_key_is_harmless(self):
        self.guest.spawn("systemd-inhibit --what=handle-power-key sleep 997")
        self.addCleanup(self.guest.try_run, "pkill -f 'sleep 997$'")
        self.guest.wait("systemd-inhibit --list | grep sleep.997")
        self.press("power", "power-toggle-function", "power-off-function")
        self.heard_by_tv()
        self.assertNotIn("Power key", self.guest.run("journalctl --sync; journalctl -b -q"))

    def test_an_adapter_that_comes_late_costs_one_line_and_its_keys_work(self):
        self.guest.try_run("rmmod vivid")
        self.start_appliance("cec = remote")
        self.plug_in_tv()
        self.wait_player()
        self.assertEqual(self.journal("kmsfire").count("CEC"), 1)
        self.assertEqual(self.heard_by_tv(), [], "`remote` leaves the TV alone")
        self.guest.run(f"{TV} --set-stream-path phys-addr=1.0.0.0")
        self.assertEqual(self.heard_by_tv(), ["ACTIVE_SOURCE"])

        pid = self.guest.run("pgrep -xo kmsfire")
        self.press("right", "f1-blue", "volume-up")
        for name, value in ("size", "1.1"), ("palette", "gas"), ("volume", "5"):
            self.wait_setting(name, value)
        self.press("display-information")
        self.guest.wait_screen(shows_readout, "the help page")
        self.press("back")
        self.guest.wait_screen(lambda screen: not shows_readout(screen), "the help page to go")
        self.press("channel-down")
        self.wait_setting("scene", "candle")
        self.assertEqual(self.guest.run("pgrep -xo kmsfire"), pid)

        self.guest.run("systemctl stop kmsfire")
        self.assertRegex(self.guest.run(PLAYER), r"Logical Addresses\s*: 0")

    def test_the_remote_wakes_the_kiosk_and_its_power_key_never_reaches_logind(self):
        self.plug_in_tv()
        self.guest.run(f"{PLAYER} --playback")  # which passes keys to evdev
        self.addCleanup(self.guest.run, f"{PLAYER} --clear")
        self.start_kiosk("text")
        self.start_saver("idle = 1h\ncec = remote")
        self.guest.wait(f"! {PLAYER} | grep 'Allow RC Passthrough'")
        self.wait_player()
        self.assert_power_key_is_harmless()
        self.ignite()
        self.press("select")
        self.assert_kiosk_works()
        self.guest.run(f"systemctl stop {SAVER}; {PLAYER} | grep 'Allow RC Passthrough'")

        self.wait_player()  # Without kmsfire, logind does hear it.
        self.press("power")
        self.guest.wait("journalctl -b -q | grep 'Power key'")

    def test_the_tv_follows_the_fire_unless_it_shows_another_source(self):
        self.plug_in_tv()
        self.start_appliance("cec = power")
        self.guest.wait("grep -aq ACTIVE_SOURCE /tmp/bus")
        self.assertEqual(self.heard_by_tv()[-2:], ["IMAGE_VIEW_ON", "ACTIVE_SOURCE"])
        self.enter("sleep", "dark")
        self.assertEqual(self.heard_by_tv(), ["STANDBY"])
        self.guest.wait_asleep(allowed=1)
        self.enter("wake", "burning")
        self.assertEqual(self.heard_by_tv(), ["IMAGE_VIEW_ON", "ACTIVE_SOURCE"])

        self.guest.run(f"{TV} --routing-change orig-phys-addr=1.0.0.0,new-phys-addr=2.0.0.0")
        self.enter("sleep", "dark")
        self.enter("wake", "burning")
        self.assertEqual(self.heard_by_tv(), [])

    def test_a_gamepad_tunes_the_fire(self):
        self.guest.log_in()
        with self.guest.virtual("gamepad") as pad:
            self.burn(f"{CLASSIC} >/tmp/changes")
            pad(*tap(BTN_START))
            self.guest.wait_screen(shows_readout, "the help page")
            pad(*tap(BTN_EAST) * 2)
            self.guest.wait_screen(lambda screen: not shows_readout(screen), "the help page to go")
            for axis, direction in (HAT_Y, 1), (HAT_X, -1), (HAT_X, -1):
                pad((ABS, axis, direction), SYN, (ABS, axis, 0), SYN)
            pad(*tap(BTN_TL), *tap(BTN_TR), *tap(BTN_WEST))
            self.guest.wait_screen(is_blue, "the next palette")
            self.quit()
        self.assertEqual(self.guest.run("cat /tmp/changes"),
                         "--scene classic --set speed=0.9 --palette gas")
