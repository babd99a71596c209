"""Runs guest tests, two guests at a time: all of them, or those named as unittest names them."""

import concurrent.futures
import sys
import time
import traceback
import unittest

# The longest first.
MACHINES = ["test_kiosk.Kiosk", "test_console.Bochs", "test_console.Virtio",
            "test_hardware.OneMonitor", "test_hardware.ManyMonitors", "test_hardware.SidewaysPanel"]


class Report(unittest.TestResult):
    """A line for each test as it ends, since two guests share the output."""

    passed = failed = 0
    started = time.monotonic()

    def startTest(self, test):
        self.started = time.monotonic()

    def say(self, verdict, test, details=""):
        seconds = time.monotonic() - self.started
        print(f"{verdict} {seconds:3.0f} s {test.id()}{details}", flush=True)

    def addSuccess(self, test):
        self.passed += 1
        self.say("ok  ", test)

    def addError(self, test, error):
        self.failed += 1
        self.say("FAIL", test, "\n" + "".join(traceback.format_exception(*error)))

    addFailure = addError

    def addSubTest(self, test, subtest, error):
        if error:
            self.addError(subtest, error)


def run(name):
    report = unittest.defaultTestLoader.loadTestsFromName(name).run(Report())
    return report.passed, report.failed


if __name__ == "__main__":
    with concurrent.futures.ProcessPoolExecutor(2) as pool:
        passed, failed = map(sum, zip(*pool.map(run, sys.argv[1:] or MACHINES)))
    print(f"{passed} passed, {failed} failed")
    sys.exit(bool(failed or not passed))
