#!/usr/bin/python3
"""In the guest: virtual_input.py KIND FIFO makes a uinput device and sends the "type code value"
triples that arrive on FIFO. The device goes when the line "unplug" does."""

import fcntl
import os
import struct
import sys

KEY, REL, ABS, SW = 1, 2, 3, 5
SET_BIT = {KEY: 0x40045565, REL: 0x40045566, ABS: 0x40045567, SW: 0x4004556D}
SET_EVENT_BIT, SET_PROPERTY, CREATE = 0x40045564, 0x4004556E, 0x5501
USB, CEC = 0x03, 0x1E
DIRECT, ACCELEROMETER = 1, 6
ENTER, UP, LEFT, RIGHT, DOWN = 28, 103, 105, 106, 108
POWER, SLEEP, WAKEUP, EXIT, OK = 116, 142, 143, 174, 0x160
BTN_LEFT, BTN_SOUTH, BTN_START, BTN_TOUCH = 0x110, 0x130, 0x13B, 0x14A
HAT_X, HAT_Y = 0x10, 0x11
SLOT, MT_X, MT_Y, TRACKING_ID = 0x2F, 0x35, 0x36, 0x39

# Each kind has a bus, properties, and codes by event type. Axes run from 0 to 1000, and slots to 4.
KINDS = {
    "keyboard": (USB, [], {KEY: range(1, 112)}),
    "mouse": (USB, [], {KEY: [BTN_LEFT], REL: [0, 1]}),
    "touch": (USB, [], {KEY: [BTN_TOUCH], ABS: [0, 1]}),
    "multitouch": (USB, [DIRECT], {KEY: [BTN_TOUCH], ABS: [0, 1, SLOT, MT_X, MT_Y, TRACKING_ID]}),
    "type-a-panel": (USB, [DIRECT], {ABS: [MT_X, MT_Y]}),
    "remote": (CEC, [], {KEY: [ENTER, UP, LEFT, RIGHT, DOWN, POWER, EXIT, OK], REL: [0, 1]}),
    "system-control": (USB, [], {KEY: [POWER, SLEEP, WAKEUP]}),
    "crowd": (USB, [], {KEY: [RIGHT]}),
    "accelerometer": (USB, [ACCELEROMETER], {ABS: [0, 1, 2]}),
    "jack": (USB, [], {SW: [2]}),
    "gamepad": (USB, [], {KEY: range(BTN_SOUTH, BTN_START + 1), ABS: [0, 1, HAT_X, HAT_Y]}),
    "joystick": (USB, [], {KEY: [BTN_SOUTH], ABS: [0, 1]}),
}

# Of these kinds several devices are made, and each sends every event.
COPIES = {"crowd": 70}


def create_device(kind: str) -> int:
    bus, properties, codes = KINDS[kind]
    device = os.open("/dev/uinput", os.O_WRONLY)
    for event_type, its_codes in codes.items():
        fcntl.ioctl(device, SET_EVENT_BIT, event_type)
        for code in its_codes:
            fcntl.ioctl(device, SET_BIT[event_type], code)
    for bit in properties:
        fcntl.ioctl(device, SET_PROPERTY, bit)
    maxima = [{SLOT: 4, HAT_X: 1, HAT_Y: 1}.get(axis, 1000) for axis in range(64)]
    minima = [-1 if axis in (HAT_X, HAT_Y) else 0 for axis in range(64)]
    name = f"virtual {kind}".encode()
    os.write(device, struct.pack("80s4HI256i", name, bus, 1, 1, 1, 0, *maxima, *minima,
                                 *[0] * 128))
    fcntl.ioctl(device, CREATE)
    return device


def main() -> None:
    kind, fifo = sys.argv[1:]
    devices = [create_device(kind) for _ in range(COPIES.get(kind, 1))]
    os.mkfifo(fifo)
    for line in os.fdopen(os.open(fifo, os.O_RDWR)):
        if line.strip() == "unplug":
            break
        numbers = list(map(int, line.split()))
        triples = zip(numbers[::3], numbers[1::3], numbers[2::3])
        events = b"".join(struct.pack("2l2Hi", 0, 0, *triple) for triple in triples)
        for device in devices:
            os.write(device, events)
    for device in devices:
        os.close(device)
    os.unlink(fifo)


if __name__ == "__main__":
    main()
