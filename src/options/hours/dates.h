/* Days of the year and ranges of them, as `hours`, `holidays` and [when] take them. */
#pragma once

#include <time.h>

#include "base/base.h"
#include "options/diagnostics.h"

/* A date is the number YYYYMMDD. One that comes every year has the year 0. */
struct date_range {
    int first, last; /* A yearly range crosses the new year if `last` is the smaller. */
};

enum { HOLIDAYS_MAX = 400 };

struct holidays {
    int count;
    struct date_range ranges[HOLIDAYS_MAX];
};

int date_of(const struct tm *time);
bool date_is_valid(int date);
bool date_range_contains(struct date_range range, int date);
int date_range_days(struct date_range range);

/*
 * Reads Dec 25, 25 December, Dec 24-26, Dec 20-Jan 6, 2027-03-26 and the like, and moves past it.
 * Other text is left alone. A date that cannot be, such as Feb 30, sets diagnostics->error.
 */
enum date_reading { NOT_A_DATE, BAD_DATE, GOOD_DATE };
enum date_reading date_range_read(const char **text, struct date_range *range,
                                  struct diagnostics *diagnostics);

/* Sets diagnostics->error and returns true if the text has a date such as 3/4 or 3.4. in it. */
bool dates_refuse_numeric(const char *text, struct diagnostics *diagnostics);

/* Reads a list with commas between its items. For bad text it leaves `holidays` as it was. */
bool holidays_parse(const char *text, struct holidays *holidays, struct diagnostics *diagnostics);
bool holidays_contain(const struct holidays *holidays, int date);

enum { HOLIDAYS_TEXT_SIZE = HOLIDAYS_MAX * sizeof "2027-12-24-2028-01-06, " };
void holidays_format(const struct holidays *holidays, char text[HOLIDAYS_TEXT_SIZE]);
