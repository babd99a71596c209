"""Runs guest tests, two guests at a time: all of them, or those named as unittest names them."""

import concurrent.futures
import io
import sys
import time
import unittest

# The longest first.
MACHINES = ["test_kiosk.Kiosks", "test_kiosk.Saver", "test_console.Bochs", "test_console.Virtio",
            "test_hardware.OneMonitor", "test_hardware.ManyMonitors", "test_hardware.SidewaysPanel"]


def run(name):
    report = io.StringIO()
    start = time.monotonic()
    suite = unittest.defaultTestLoader.loadTestsFromName(name)
    result = unittest.TextTestRunner(report, verbosity=2).run(suite)
    print(f"== {name}, {time.monotonic() - start:.0f} s\n{report.getvalue()}", flush=True)
    failed = len(result.failures) + len(result.errors)
    return max(result.testsRun - failed, 0), failed


if __name__ == "__main__":
    with concurrent.futures.ProcessPoolExecutor(2) as pool:
        passed, failed = map(sum, zip(*pool.map(run, sys.argv[1:] or MACHINES)))
    print(f"{passed} passed, {failed} failed")
    sys.exit(bool(failed or not passed))
