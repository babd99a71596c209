#!/usr/bin/env python3
"""Keeps the control socket busy with silent, endless and garbled clients, until it goes away."""

import collections
import contextlib
import socket
import sys

REQUESTS = [b"", b"sta", b"x" * 20000, bytes(range(256)) + b"\n\n", b"get\n\n", b"events\n\n"]


def main() -> None:
    clients: collections.deque[socket.socket] = collections.deque(maxlen=100)
    while True:
        for request in REQUESTS * 10:
            client = socket.socket(socket.AF_UNIX)
            client.connect(sys.argv[1])
            clients.append(client)
            with contextlib.suppress(ConnectionError):
                client.sendall(request)
        print("one round", flush=True)


if __name__ == "__main__":
    main()
