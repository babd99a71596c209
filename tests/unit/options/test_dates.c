/* Dates and holidays, alone and in the hours. */
#include "tests/unit/support/support.h"

#include <stdlib.h>
#include <string.h>

#include "options/hours/hours_parser.h"

static struct diagnostics diagnostics;
static struct holidays holidays;

static void set_up(void)
{
    setenv("TZ", "UTC", 1);
    tzset();
    diagnostics = (struct diagnostics){0};
}

/* The first of each row is how the others are printed. */
static const char *const spellings[][10] = {
    {"Dec 25", "25 December", "DEC 25", "dec. 25th", "25. Dec", "Dec25", " December\u00a025, "},
    {"Dec 24-Dec 26", "Dec 24-26", "24-26 Dec", "24.-26. December", "Dec 24 \u2013 26",
     "Dec 24 to Dec 26"},
    {"Dec 20-Jan 6", "20 Dec - 6 Jan", "december 20th through january 6th"},
    {"2027-03-26", "2027-3-26", "26 March 2027", "Mar 26, 2027"},
    {"2027-12-20-2028-01-06", "2027-12-20..2028-01-06", "Dec 20-Jan 6 2028", "20 Dec 2027 - 6 Jan"},
    {"Jan 1, Feb 29, Sep 3", "jan 1; 29 feb and Sept 3", "Jan 1\r\nFeb 29\r\nSep 3\r\n"},
    {"none", "", "None"},
};

START_TEST(spellings_mean_the_same)
{
    static char text[HOLIDAYS_TEXT_SIZE];

    for (const char *const *spelling = spellings[_i]; *spelling; spelling++) {
        ck_assert_msg(holidays_parse(*spelling, &holidays, &diagnostics), "%s", diagnostics.error);
        holidays_format(&holidays, text);
        ck_assert_msg(strcmp(text, spellings[_i][0]) == 0, "'%s' gives %s", *spelling, text);
    }
}
END_TEST

static const char *const refusals[][2] = {
    {"Feb 30", "'Feb 30' is not in the calendar"},
    {"31 April", "is not in the calendar"},
    {"Dec 0", "is not in the calendar"},
    {"Dec 24-32", "is not in the calendar"},
    {"2027-02-29", "is not in the calendar"},
    {"2027-13-01", "is not in the calendar"},
    {"Dec 26-24", "ends before it begins"},
    {"2028-01-06-2027-12-20", "ends before it begins"},
    {"3/4", "'3/4' is ambiguous"},
    {"3.4.", "'3.4.' is ambiguous"},
    {"Jan 1, 3/4/2027", "'3/4/2027' is ambiguous"},
    {"Christmas", "'Christmas' is no da"},
};

START_TEST(a_bad_date_is_refused_everywhere_with_the_reason)
{
    struct hours hours;

    holidays.count = 7;
    ck_assert(!holidays_parse(refusals[_i][0], &holidays, &diagnostics) && holidays.count == 7);
    ck_assert_msg(strstr(diagnostics.error, refusals[_i][1]), "%s", diagnostics.error);
    diagnostics = (struct diagnostics){0};
    ck_assert(!hours_parse(refusals[_i][0], &hours, &diagnostics));
    ck_assert_msg(strstr(diagnostics.error, refusals[_i][1]), "%s", diagnostics.error);
}
END_TEST

START_TEST(a_weekday_beside_a_date_is_refused)
{
    struct hours hours;

    ck_assert(!hours_parse("Dec 1-24 Sat 9-12", &hours, &diagnostics));
    ck_assert_ptr_nonnull(strstr(diagnostics.error, "could mean either or both"));
    ck_assert(!hours_parse("Dec 1-31 9-17 except Sunday", &hours, &diagnostics));
    ck_assert(!hours_parse("Dec 1-31 16-22, Sun off", &hours, &diagnostics));
    ck_assert_ptr_nonnull(strstr(diagnostics.error, "takes a weekday out of dates"));
}
END_TEST

START_TEST(the_limit_of_400_holidays_is_exact)
{
    static char text[HOLIDAYS_TEXT_SIZE + 64], printed[HOLIDAYS_TEXT_SIZE];
    char *end = text;

    for (int count = 0; count < HOLIDAYS_MAX; count++)
        end = stpcpy(end, count ? ", 2027-12-24-2028-01-06" : "2027-12-24-2028-01-06");
    ck_assert(holidays_parse(text, &holidays, &diagnostics));
    holidays_format(&holidays, printed);
    ck_assert(strcmp(printed, text) == 0);
    stpcpy(end, ", Jan 1");
    ck_assert(!holidays_parse(text, &holidays, &diagnostics));
    ck_assert_str_eq(diagnostics.error, "there are more than 400 dates");
}
END_TEST

/* 24 December 2027 is a Friday. The holidays are the 25th and the 26th. */
static const struct {
    const char *hours, *day;
    const char *open; /* These are the hours of that day that begin open, with a dot for others. */
} days[] = {
    {"Mo-Fr 8-18, Dec 24 8-12", "2027-12-24", "........8901............"},
    {"Mo-Fr 8-18, Dec 24 8-12", "2027-12-23", "........8901234567......"},
    {"Mo-Fr 8-18, Dec 24 20-22", "2032-12-24", "....................01.."},
    {"8-18, PH off", "2027-12-26", "........................"},
    {"8-18, PH off", "2027-12-27", "........8901234567......"},
    {"Mo-Fr 8-18, Su,PH 10-12", "2028-12-25", "..........01............"},
    {"daily 8-18 except Dec 24", "2027-12-24", "........................"},
    {"8-18, Dec 24 closed 12-18", "2027-12-24", "........8901............"},
    {"Dec 24-26", "2027-12-26", "012345678901234567890123"},
    {"Dec 24-26", "2027-12-27", "........................"},
    {"Dec 20-Jan 6 10-14", "2028-01-06", "..........0123.........."},
    {"Dec 20-Jan 6 10-14", "2028-01-07", "........................"},
    {"2027-12-24 10-14", "2028-12-24", "........................"},
    {"Feb 29", "2027-03-01", "........................"},
    {"Dec 24 2000-2300", "2027-12-24", "....................012."},
    {"10-12 on 24 December", "2027-12-24", "..........01............"},
    /* The narrowest entry wins, wherever it stands. */
    {"Dec 25 9-10, PH 11-12, Dec 1-31 13-14", "2027-12-25", ".........9.............."},
    {"Dec 25 9-10, PH 11-12, Dec 1-31 13-14", "2027-12-26", "...........1............"},
    {"Dec 25 9-10, PH 11-12, Dec 1-31 13-14", "2027-12-27", ".............3.........."},
    /* The night belongs to the day on which it begins. */
    {"8-18, Dec 31 20:00-02:00", "2028-01-01", "01......8901234567......"},
    {"20:00-02:00, PH off", "2027-12-25", "01......................"},
    {"20:00-02:00, PH off", "2027-12-27", "....................0123"},
};

START_TEST(a_date_takes_the_place_of_its_weekday)
{
    struct tm midnight = {0};
    struct hours hours;
    char open[25] = "";

    ck_assert(holidays_parse("Dec 25-26", &holidays, &diagnostics));
    ck_assert_msg(hours_parse(days[_i].hours, &hours, &diagnostics), "%s", diagnostics.error);
    strptime(days[_i].day, "%F", &midnight);
    for (int hour = 0; hour < 24; hour++)
        open[hour] = hours_are_open(&hours, &holidays, timegm(&midnight) + hour * 3600L)
                         ? (char)('0' + hour % 10)
                         : '.';
    ck_assert_msg(strcmp(open, days[_i].open) == 0, "%s on %s: %s", days[_i].hours, days[_i].day,
                  open);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    ADD_TABLE_TEST(tests, spellings_mean_the_same, spellings);
    ADD_TABLE_TEST(tests, a_bad_date_is_refused_everywhere_with_the_reason, refusals);
    tcase_add_test(tests, a_weekday_beside_a_date_is_refused);
    tcase_add_test(tests, the_limit_of_400_holidays_is_exact);
    ADD_TABLE_TEST(tests, a_date_takes_the_place_of_its_weekday, days);
}
