"""A QEMU guest under software emulation: its monitor, a shell on its serial port, its screen."""

import json
import shlex
import socket
import subprocess
import tempfile
import time
from pathlib import Path


def wait_for(condition, what, limit=30.0):
    """Returns the first true value of condition()."""
    deadline = time.monotonic() + limit
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {limit} s in vain for {what}")
        time.sleep(0.05)
    return value


class Image:
    """Packed RGB pixels."""

    def __init__(self, width, height, data):
        self.width, self.height, self.data = width, height, data

    @classmethod
    def from_ppm(cls, ppm):
        _, size, _, data = ppm.split(b"\n", 3)
        width, height = map(int, size.split())
        pitch = len(data) // height  # QEMU 7.2 pads rows to four bytes
        return cls(width, height,
                   b"".join(data[at:at + 3 * width] for at in range(0, len(data), pitch)))

    def __eq__(self, other):
        return (self.width, self.data) == (other.width, other.data)

    def pixel(self, x, y):
        at = 3 * (y * self.width + x)
        return self.data[at:at + 3]

    def share(self, test, box=(0, 0, 1, 1)):
        """The share of sampled pixels that pass test(r, g, b), in a box given as fractions."""
        left, top, right, bottom = box
        samples = [
            test(*self.pixel(int(self.width * (left + (right - left) * (i + 0.5) / 64)),
                             int(self.height * (top + (bottom - top) * (j + 0.5) / 48))))
            for i in range(64) for j in range(48)
        ]
        return sum(samples) / len(samples)


class Qemu:
    """`arguments` give the machine. The shell must be on the last serial port, and say "ready"."""

    def __init__(self, program, arguments, boot_limit=240):
        self.folder = tempfile.TemporaryDirectory(prefix="kmsfire-guest-")
        self.path = Path(self.folder.name)
        self.process = subprocess.Popen(
            [program, "-accel", "tcg", "-nic", "none", "-display", "none", "-no-reboot",
             "-qmp", f"unix:{self.path}/qmp,server=on,wait=off", *map(str, arguments),
             "-serial", f"unix:{self.path}/shell,server=on"],
            stdin=subprocess.DEVNULL, stderr=(self.path / "errors").open("w"))
        try:
            self.shell = self._connect("shell", boot_limit)
            self.monitor = self._connect("qmp", 60)
            self.monitor.readline()
            self.qmp("qmp_capabilities")
            self._read_until(b"ready")
        except BaseException:
            print((self.path / "errors").read_text())
            self.close()
            raise

    def _connect(self, name, timeout):
        with socket.socket(socket.AF_UNIX) as connection:
            wait_for(lambda: connection.connect_ex(str(self.path / name)) == 0, f"QEMU's {name}")
            connection.settimeout(timeout)
            return connection.makefile("rwb")

    def _read_until(self, mark):
        output = b""
        while not (line := self.shell.readline()).startswith(mark):
            if not line:
                raise AssertionError("the guest has stopped")
            output += line
        return output.decode(errors="replace").strip(), line[len(mark):]

    def close(self):
        self.process.kill()
        self.process.wait()
        self.folder.cleanup()

    def qmp(self, command, **arguments):
        self.monitor.write(json.dumps({"execute": command, "arguments": arguments}).encode())
        self.monitor.flush()
        while "event" in (reply := json.loads(self.monitor.readline())):
            pass
        assert "return" in reply, reply
        return reply["return"]

    def try_run(self, command):
        """Runs a command in the guest's root shell, and returns its status and output."""
        line = f"eval {shlex.quote(command)} </dev/null 2>&1; printf '\\n@@status %d\\n' $?\n"
        self.shell.write(line.encode())
        self.shell.flush()
        output, status = self._read_until(b"@@status")
        return int(status), output

    def run(self, command):
        status, output = self.try_run(command)
        assert status == 0, f"{command}: status {status}: {output}"
        return output

    def succeeds(self, command):
        return self.try_run(command)[0] == 0

    def send(self, *events):
        self.qmp("input-send-event", events=[{"type": kind, "data": data} for kind, data in events])

    def key(self, name, down):
        self.send(("key", {"down": down, "key": {"type": "qcode", "data": name}}))

    def press(self, *chords):
        """Presses and releases each chord, such as "ctrl-alt-f2", in turn."""
        for chord in chords:
            names = chord.split("-")
            for name in names:
                self.key(name, True)
            for name in reversed(names):
                self.key(name, False)
            time.sleep(0.03)

    def screen(self, **which):
        self.qmp("screendump", filename=str(self.path / "screen.ppm"), **which)
        return Image.from_ppm((self.path / "screen.ppm").read_bytes())
