/* Reads --hours as people write opening hours. What could mean two things is never silent. */
#pragma once

#include "options/diagnostics.h"
#include "options/hours/hours.h"

/*
 * For bad text it leaves `hours` as it was, sets diagnostics->error and returns false. If it had to
 * guess, a warning says how it read the text.
 */
bool hours_parse(const char *text, struct hours *hours, struct diagnostics *diagnostics);
