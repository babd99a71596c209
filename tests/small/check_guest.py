#!/usr/bin/env python3
"""Shows the fire in a guest that has only a kernel and busybox, and changes it from the keyboard.

usage: check_guest.py aarch64|x86_64 KERNEL INITRAMFS
"""
import contextlib
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "guest"))
from qemu import Qemu, wait_for  # noqa: E402


def is_orange(red, green, blue):
    return red > 120 and red > blue + 60 and red >= green


def is_blue(red, green, blue):
    return blue > 120 and blue > red + 60


def burns(guest, colour, other_colour):
    """The coals glow orange under flames of any colour."""
    screen = guest.screen()
    return screen.share(colour) > 0.02 + 2 * screen.share(other_colour)


def expect(what, condition):
    wait_for(condition, what, limit=60)
    print(f"ok: {what}", flush=True)


def start(guest, command):
    guest.run(f"rm -f /run/status; ({command} >/run/log 2>&1; echo $? >/run/status) &")


def expect_exit(guest, status):
    expect(f"it ends with status {status}",
           lambda: guest.try_run("cat /run/status") == (0, str(status)))


def check_fire(guest, booted_at):
    wait_for(lambda: guest.succeeds("ls /dev/dri/card0 /dev/input/event0"), "a card and a keyboard")
    start(guest, "kmsfire --output kms")
    wait_for(lambda: guest.screen().share(lambda red, _, blue: red > blue + 8) > 0, "a frame")
    print(f"the first frame came {time.monotonic() - booted_at:.1f} s after QEMU started")
    expect("an orange fire", lambda: burns(guest, is_orange, is_blue))
    first = guest.screen()
    expect("it moves", lambda: guest.screen() != first)
    guest.press("c")
    expect("C turns it blue", lambda: burns(guest, is_blue, is_orange))
    guest.press("esc")
    expect_exit(guest, 0)

    expect("the fire is gone", lambda: guest.screen().share(is_blue) == 0)
    before = guest.screen().share(lambda *pixel: min(pixel) > 100)
    guest.run("yes '################' | head -n 40 >/dev/tty0")
    expect("the console shows text again",
           lambda: guest.screen().share(lambda *pixel: min(pixel) > 100) > before + 0.01)


def check_minimal_build(guest):
    """It runs as docs/packaging.md says that a service does."""
    def says(line):
        return lambda: guest.succeeds(f"kmsfire ctl status | grep '{line}'")

    def set_monitor(status):
        guest.run(f"echo {status} >/sys/class/drm/card0-Virtual-1/status")

    start(guest, "kmsfire --output kms --text Hi")
    expect_exit(guest, 2)
    assert "WITH_TEXT" in guest.run("cat /run/log")

    set_monitor("off")
    start(guest, "NOTIFY_SOCKET= STATE_DIRECTORY=/run kmsfire --output kms -s classic --text Hi")
    expect("a service reports what it lacks", says("^problem=no monitor.*WITH_TEXT"))
    set_monitor("detect")
    expect("it finds a monitor", lambda: burns(guest, is_orange, is_blue))

    guest.qmp("device_del", id="keyboard")
    wait_for(lambda: not guest.succeeds("test -e /dev/input/event0"), "the keyboard to go")
    guest.qmp("device_add", driver="virtio-keyboard-pci")
    expect("it finds a new keyboard", lambda: guest.press("3") or says("scene=candle")())
    guest.run("kmsfire ctl save && grep candle /run/tuning && killall kmsfire")
    expect_exit(guest, 0)


MACHINES = {
    "aarch64": ["-M", "virt", "-cpu", "cortex-a53"],
    "x86_64": ["-M", "pc,i8042=off", "-cpu", "qemu64", "-vga", "none"],
}


def main():
    architecture, kernel, initramfs = sys.argv[1:]
    console = "ttyAMA0" if architecture == "aarch64" else "ttyS0"
    machine = [*MACHINES[architecture], "-m", "512", "-kernel", kernel, "-initrd", initramfs,
               "-append", f"console={console} loglevel=1 panic=-1 cryptomgr.notests",
               "-device", "virtio-gpu-pci,xres=640,yres=480",
               "-device", "virtio-keyboard-pci,id=keyboard"]
    booted_at = time.monotonic()
    with contextlib.closing(Qemu(f"qemu-system-{architecture}", machine)) as guest:
        try:
            assert guest.run("uname -m") == architecture
            check_fire(guest, booted_at)
            if "features: none" in guest.run("kmsfire --version"):
                check_minimal_build(guest)
        except AssertionError:
            print(guest.try_run("cat /run/log; dmesg | tail")[1], file=sys.stderr)
            raise


if __name__ == "__main__":
    main()
