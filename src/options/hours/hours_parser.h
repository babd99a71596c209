/* Reads --hours as people write opening hours, and refuses what could mean two things. */
#pragma once

#include "options/diagnostics.h"
#include "options/hours/hours.h"

/* For bad text it leaves `hours` as it was, sets diagnostics->error and returns false. */
bool hours_parse(const char *text, struct hours *hours, struct diagnostics *diagnostics);
