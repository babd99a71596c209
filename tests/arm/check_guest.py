#!/usr/bin/env python3
"""Shows the fire on an arm64 guest's display, and changes it from the guest's keyboard.

usage: check_guest.py KERNEL INITRAMFS
"""
import contextlib
import sys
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


def check(guest):
    def expect(what, condition):
        wait_for(condition, what, limit=60)
        print(f"ok: {what}", flush=True)

    assert guest.run("uname -m") == "aarch64"
    expect("a card and a keyboard", lambda: guest.succeeds("ls /dev/dri/card0 /dev/input/event0"))

    guest.run("(kmsfire --output kms >/run/log 2>&1; echo $? >/run/status) &")
    expect("an orange fire", lambda: burns(guest, is_orange, is_blue))
    first = guest.screen()
    expect("it moves", lambda: guest.screen() != first)

    guest.press("c")
    expect("C turns it blue", lambda: burns(guest, is_blue, is_orange))

    guest.press("esc")
    expect("Esc ends it with status 0", lambda: guest.try_run("cat /run/status") == (0, "0"))
    expect("the fire is gone", lambda: guest.screen().share(is_blue) == 0)


def main():
    kernel, initramfs = sys.argv[1:]
    machine = ["-M", "virt", "-cpu", "cortex-a53", "-m", "512", "-kernel", kernel,
               "-initrd", initramfs, "-append", "console=ttyAMA0 loglevel=1 panic=-1",
               "-device", "virtio-gpu-pci,xres=640,yres=480", "-device", "virtio-keyboard-pci"]
    with contextlib.closing(Qemu("qemu-system-aarch64", machine)) as guest:
        try:
            check(guest)
        except AssertionError:
            print(guest.try_run("cat /run/log; dmesg | tail")[1], file=sys.stderr)
            raise


if __name__ == "__main__":
    main()
