#!/bin/sh
# Reads the logs of Check suites. Prints what was skipped, then all that the failed suites said, and
# last the totals. Fails unless some test passed and none failed.
exec awk '
FNR == 1 { tests = failures = skips = 0; output = "" }

/^Running suite/ { next }

/^[0-9]+%: Checks: / { tests = $3; failures = $5 + $7; next }

/^skipped: / { skips++; if (!said[$0]++) print; next }

/^exit status / {
    passed += tests - failures - skips
    skipped += skips
    # A suite can also fail outside its tests: it crashes, runs none, or leaks under a sanitizer.
    if (!failures && ($3 != 0 || tests + 0 == 0)) {
        failures = 1
        output = output FILENAME ": " tests + 0 " tests ran, " $0 "\n"
    }
    failed += failures
    if (failures)
        report = report output
    next
}

{ output = output $0 "\n" }

END {
    printf "%s%d passed, %d failed%s\n", report, passed, failed, skipped ? ", " skipped " skipped" : ""
    exit failed || !passed
}' "$@"
