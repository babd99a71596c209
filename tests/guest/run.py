"""Runs guest tests, two guests at a time: all of them, or those named as unittest names them."""

import concurrent.futures
import sys
import time
import traceback
import unittest
from pathlib import Path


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


def find_classes():
    """Every test class beside this file, longest first, so that both guests end together."""
    loader = unittest.TestLoader()
    modules = loader.discover(str(Path(__file__).parent))
    if loader.errors:
        sys.exit("\n".join(loader.errors))
    classes = {type(test) for module in modules for suite in module for test in suite}
    return [f"{case.__module__}.{case.__name__}"
            for case in sorted(classes, key=lambda case: (-case.minutes, case.__name__))]


def run(name):
    report = unittest.defaultTestLoader.loadTestsFromName(name).run(Report())
    return report.passed, report.failed


if __name__ == "__main__":
    with concurrent.futures.ProcessPoolExecutor(2) as pool:
        passed, failed = map(sum, zip(*pool.map(run, sys.argv[1:] or find_classes())))
    print(f"{passed} passed, {failed} failed")
    sys.exit(bool(failed or not passed))
