#!/usr/bin/python3
"""In the guest: prints the aspect-ratio flag of the mode that is set on a card's first CRTC.

`aspect_flag.py CARD FLAG` sets that flag first, as the console does on a TV, and then stays alive
without being master, because the kernel resets the mode when the card's last user closes it.
"""

import array
import fcntl
import os
import signal
import struct
import sys

SET_CLIENT_CAP, DROP_MASTER = 0x4010640D, 0x641F
GET_RESOURCES, GET_CRTC, SET_CRTC = 0xC04064A0, 0xC06864A1, 0xC06864A2
CAP_ASPECT_RATIO = 4
FLAG_SHIFT, FLAG_MASK = 19, 0xF

# Of struct drm_mode_crtc, in bytes.
CRTC_SIZE, CRTC_ID_OFFSET, MODE_FLAGS_OFFSET = 104, 12, 64


def address_of(ids: array.array) -> int:
    return ids.buffer_info()[0]


def main() -> None:
    card = os.open(sys.argv[1], os.O_RDWR)
    fcntl.ioctl(card, SET_CLIENT_CAP, struct.pack("2Q", CAP_ASPECT_RATIO, 1))
    crtc_ids, connector_ids = array.array("I", [0]), array.array("I", [0])
    fcntl.ioctl(card, GET_RESOURCES, struct.pack(
        "4Q4I16x", 0, address_of(crtc_ids), address_of(connector_ids), 0, 0, 1, 1, 0))
    crtc = bytearray(CRTC_SIZE)
    struct.pack_into("I", crtc, CRTC_ID_OFFSET, crtc_ids[0])
    fcntl.ioctl(card, GET_CRTC, crtc)
    flags, = struct.unpack_from("I", crtc, MODE_FLAGS_OFFSET)

    sets_flag = len(sys.argv) > 2
    if sets_flag:
        flags |= int(sys.argv[2]) << FLAG_SHIFT
        struct.pack_into("I", crtc, MODE_FLAGS_OFFSET, flags)
        struct.pack_into("QI", crtc, 0, address_of(connector_ids), 1)
        fcntl.ioctl(card, SET_CRTC, crtc)
        fcntl.ioctl(card, DROP_MASTER)
    print(flags >> FLAG_SHIFT & FLAG_MASK, flush=True)
    if sets_flag:
        signal.pause()


if __name__ == "__main__":
    main()
