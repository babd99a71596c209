#include "tests/unit/support/support.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "options/hours/hours_parser.h"

enum { WEEK = DAYS_PER_WEEK * MINUTES_PER_DAY * 60, MONDAY = 4 * 24 * 3600 };

static const struct holidays none;
static struct diagnostics said; /* The last parse() leaves its warnings here. */

static struct hours parse(const char *text)
{
    struct hours hours;

    said = (struct diagnostics){0};
    ck_assert_msg(hours_parse(text, &hours, &said), "%s: %s", text, said.error);
    return hours;
}

static void set_zone(const char *zone)
{
    setenv("TZ", zone, 1);
    tzset();
}

/* Lists each stretch of open minutes, such as "Mo0900-Mo1700 ". The week is cut at its end. */
static const char *describe(const struct hours *hours)
{
    static char text[512];
    bool was_open = false;
    int length = 0;

    text[0] = '\0';
    set_zone("UTC");
    for (int minute = 0; minute <= WEEK / 60; minute++) {
        bool is_open = minute < WEEK / 60 && hours_are_open(hours, &none, MONDAY + 60 * minute);

        if (is_open != was_open)
            length += sprintf(text + length, "%.2s%02d%02d%c",
                              &"MoTuWeThFrSaSuMo"[minute / MINUTES_PER_DAY * 2], minute / 60 % 24,
                              minute % 60, is_open ? '-' : ' ');
        was_open = is_open;
    }
    return text;
}

static bool mean_the_same(const struct hours *a, const struct hours *b)
{
    char first[512];

    stpcpy(first, describe(a));
    return strcmp(first, describe(b)) == 0;
}

static const struct {
    const char *text, *meaning;
} meanings[] = {
    {"always", "Mo0000-Mo0000 "},
    {"never", ""},
    {"Tue 9:05-17:30", "Tu0905-Tu1730 "},
    {"Mon-Wed 8:00-18:00, Sat 10:00-14:00",
     "Mo0800-Mo1800 Tu0800-Tu1800 We0800-We1800 Sa1000-Sa1400 "},
    {"Mon, Wed, Fri 9-12, 14-18",
     "Mo0900-Mo1200 Mo1400-Mo1800 We0900-We1200 We1400-We1800 Fr0900-Fr1200 Fr1400-Fr1800 "},
    {"Fri 22:00-02:00", "Fr2200-Sa0200 "},
    {"Sun 22-2", "Mo0000-Mo0200 Su2200-Mo0000 "},
    {"Sat-Mon", "Mo0000-Tu0000 Sa0000-Mo0000 "},
    {"Thu 18:00-24:00", "Th1800-Fr0000 "},
    {"Thu 9am-5am", "Th0900-Fr0500 "},
    {"Thu 10:00-02:00", "Th1000-Fr0200 "},
    {"Mon 09:00-17:00, Thu 09:00-05:00", "Mo0900-Mo1700 Th0900-Fr0500 "},
    {"Thu 12am-12pm", "Th0000-Th1200 "},
    {"Fri 20-2, Sat closed", "Fr2000-Sa0200 "},
    {"Mon; Tue 9-10", "Mo0000-Tu0000 Tu0900-Tu1000 "},
    {"Mon-Tue 9-17, Tue 20-23", "Mo0900-Mo1700 Tu0900-Tu1700 Tu2000-Tu2300 "},
    {"Mon-Tue 9-17, Tue 9-20", "Mo0900-Mo1700 Tu0900-Tu2000 "},
    {"Mon-Tue 9-17; Tue 12-13 off", "Mo0900-Mo1700 Tu0900-Tu1200 Tu1300-Tu1700 "},
    {"Mon 9-17, closed 12-13, Sat 10-14", "Mo0900-Mo1200 Mo1300-Mo1700 Sa1000-Sa1400 "},
    {"Fri 20-4, off 1-2", "Fr2000-Sa0100 Sa0200-Sa0400 "},
    {"off 12-13 Mon; Sun closed; 12-13",
     "Tu1200-Tu1300 We1200-We1300 Th1200-Th1300 Fr1200-Fr1300 Sa1200-Sa1300 "},
    {"Sun off 23-7", "Mo0700-Su2300 "},
    {"Mon-Tue 9-18 except Tue; Tue 9-12", "Mo0900-Mo1800 Tu0900-Tu1200 "},
};

START_TEST(text_gives_the_right_minutes)
{
    struct hours hours = parse(meanings[_i].text);

    ck_assert_str_eq(describe(&hours), meanings[_i].meaning);
    ck_assert_str_eq(hours.text, meanings[_i].text);
    ck_assert_int_eq(said.warning_count, 0);
}
END_TEST

/* Each row starts with the clean form. */
static const char *const spellings[][16] = {
    {"Mon-Sun 09:00-17:00", "9-17", "9am-5pm", " 9 A.M. to 5 P.M. ", "9-5pm", "9am-5", "0900-1700",
     "9h-17h", "daily from 9.00 until 17.00", "09:00:00-17:00:00", "9-17\r\n", "every day 9..17",
     "9a-5p", "9 a thru 5 p"},
    {"09:00-17:30", "9:00 – 17:30", "9h00—17h30", "9:00\u202fAM\u2009–\u20095:30\u202fPM"},
    {"Mon-Fri 09:00-17:00", "mo-fr 9-17", "MONDAY - FRIDAY: 9-17", "Mon.-Fri., 9-17", "M-F 9-17",
     "weekdays 9-17", "9-17 Mon-Fri", "9-17, Mon-Fri", "9-17 on weekdays", "Mon-Fri - 9-17",
     "Mo,Tues,Weds,Thurs, and Fridays 9-17", "daily 9-17, Sat & Sun closed", "Mo-Fr9-17;",
     "closed weekends; Mon through Fri 9-17", "Mon-Fri 9-17, closed Sat/Sun"},
    {"Mon-Sat 09:00-18:00", "Mon thru Sat 9-18", "daily 9-18 except Sunday",
     "9-18, except on Sundays", "daily except Sun 9-18", "9-18 daily except Sun",
     "9-18, Sunday closed", "9-18, Sun - closed", "9-18 closed Sunday", "9-18; Sun closed all day",
     "9-18, closed all day Sunday", "Sun closed 9-18 Mon-Sat"},
    {"07:00-23:00", "off 23:00-07:00", "on 07:00-23:00, off 23:00-07:00", "off 23-7, on 7-23",
     "on 7-23 off 23-7", "23-7 off 7-23 on", "7-23 on, 23-7 off", "closed: 11pm-7am",
     "always except 23-7", "daily except 23-7", "off 0-7, off 23-24"},
    {"09:00-12:00, 13:00-17:00", "9-17, 12-13 off", "9-17 closed 12-13", "closed 12-13; 9-17",
     "9am-5pm, 12-1pm closed", "daily 9-17 except 12-13", "9-12 noon, 1-5pm"},
    {"Mon-Fri 08:00-18:00, Sat 10:00-14:00", "Mo-Fr 8-18; Sa 10-14", "Mo-Fr 8-18 Sa 10-14",
     "Mo-Fr 8-18\r\nSa 10-14\r\nSu off", "8-18 Mo-Fr, 10-14 Sa"},
    {"18:00-24:00", "18-0", "6pm-midnight", "6pm-12am", "18h-24h", "6pm-12 midnight", "18:00-23:59",
     "6pm-12"},
    {"18:00-23:00", "6pm-23"},
    {"12:00-17:00", "noon-5", "12-5pm", "12 noon-5pm", "12:00 noon - 5"},
    {"09:00-17:00", "9-12 noon-5"},
    {"11:00-14:00, 19:00-22:00", "11-2pm, 7-10pm", "daily 11-2pm; daily 7-10pm"},
    {"22:00-02:00", "10pm-2am", "10pm-2", "22-24, 0-2"},
    {"always", "", "ALWAYS", "24/7", "24h", "24 hrs", "0-24", "00:00-23:59", "Mon-Sun",
     "daily, 0:00-24:00"},
    {"Sat-Sun 00:00-24:00", "weekends", "Sa, Su all day", "Sat+Sun open 24 hours",
     "Sat 24h, Sun - 24h"},
};

START_TEST(spellings_mean_the_same)
{
    struct hours clean = parse(spellings[_i][0]);

    for (const char *const *text = spellings[_i] + 1; *text; text++) {
        struct hours hours = parse(*text);

        ck_assert_msg(mean_the_same(&hours, &clean), "'%s' gives %s", *text, describe(&hours));
        ck_assert_msg(said.warning_count == 0, "%s", said.warnings[0]);
    }
}
END_TEST

static const struct {
    const char *text, *meaning, *warning;
} guesses[] = {
    {"Mo-Fr 09:00-5:00", "Mo-Fr 9am-5pm",
     "'09:00-5:00' is read as 09:00-17:00; to say so plainly, write 9am-5pm"},
    {"09:00-12:00,01:00-05:00", "9-12, 13-17", "'01:00-05:00' is read as 13:00-17:00"},
    {"09:00-01:00, 02:00-06:00", "9-13, 14-18", "write 9am-1pm, 2pm-6pm"},
    {"Su 9-12 am", "Su 9-12", "write 9am-noon"},
    {"7-midnight", "7-24", "as 07:00-24:00; to say so plainly, write 7am-midnight"},
    {"10:30-11pm", "10:30-23", "write 10:30am-11pm"},
    {"9-10pm", "9-22", "write 9am-10pm"},
    {"9-09:00", "9-21", "write 9am-9pm"},
    {"9am-05:00", "9-17", "write 9am-5pm"},
    {"02:00-06:00 pm", "14-18", "write 2pm-6pm"},
    {"Su 1-5", "Su 13-17", "write 1pm-5pm"},
    {"1-3, 4-8", "13-15, 16-20", "write 1pm-3pm, 4pm-8pm"},
    {"6-11pm", "18-23", "write 6pm-11pm"},
    {"6-12am", "18-24", "write 6pm-midnight"},
    {"10-2am", "22-2", "write 10pm-2am"},
    {"09:00-05:00", "9am-5am", "as 09:00-05:00 overnight; to say so plainly, write 9am-5am"},
    /* From 7 in the morning, Friday's times would clash with those of the weekdays. */
    {"Fr 7-10pm, Mo-Fr 9-17", "Mo-Fr 9-17, Fr 19-22", "write 7pm-10pm"},
    {"9am-5pm, closed 1-2", "9-13, 14-17", "write 1pm-2pm"},
    {"off 10-midnight", "0-22", "write 10pm-midnight"},
    {"0-6, 22-24 off", "0-6", "'22-24' is read as closed"},
    {"9-17, closed 12-13, 15-16", "9-12, 13-15, 16-17", "'15-16' is read as closed"},
    {"9am-5pm; 3am-2pm, 14-18 off", "never", "is read as never"},
    {"9-17, closed", "never", "is read as never"},
    {"Mon 9-17, Mon closed", "never", "is read as never"},
};

START_TEST(a_guess_takes_the_likely_reading_and_says_so_once)
{
    struct hours plain = parse(guesses[_i].meaning);

    ck_assert_int_eq(said.warning_count, 0);

    struct hours hours = parse(guesses[_i].text);
    ck_assert_msg(mean_the_same(&hours, &plain), "%s", describe(&hours));
    ck_assert_int_eq(said.warning_count, 1);
    ck_assert_msg(strstr(said.warnings[0], guesses[_i].warning), "%s", said.warnings[0]);
}
END_TEST

static const struct {
    const char *text, *reason;
} refusals[] = {
    {"9-5", "'9-5' could mean morning or evening"},
    {"Mon 9:00-5:30", "'9:00-5:30' could mean morning or evening"},
    {"9-12, 1-5", "'1-5' could mean morning or evening"},
    {"7am-11", "'7am-11' could mean morning or evening"},
    {"09:00-09:00", "could mean no time or all day"},
    {"T 9-17", "'T' could be two days"},
    {"daily 9-17, Sat 10-14", "'Sat 10-14' could add to the earlier times"},
    {"9-17 Mon-Fri, Sat 10-14", "which times go with which days"},
    {"9-17, Sat 10-14", "which times go with which days"},
    {"Mon 9-17, 10-14 Sat", "which times go with which days"},
    {"9-17 except Sat 10-14", "which times go with which days"},
    {"except Sun", "'except' must follow an entry"},
    {"Mon 9-12; 14-18", "'14-18' names no days"},
    {"Sun closed", "names no time to burn"},
    {"off", "write always or never"},
    {",", "names no time to burn"},
    {"9-25", "'25' is no time of day"},
    {"9:60-17", "'9:60' is no time of day"},
    {"9:5-17", "'9:5' is no time of day"},
    {"9-24:01", "'24:01' is no time of day"},
    {"9am-17pm", "'17pm' is no time of day"},
    {"99999999999999999999-1", "is no time of day"},
    {"Mon 9", "'9' has no end"},
    {"9-", "'9-' has no end"},
    {"-17", "'-' must stand between"},
    {"Mon-", "'Mon-' is no range of days"},
    {"Mon-weekend", "is no range of days"},
    {"Montag 9-17", "'Montag' is no day or time"},
    {"пн 9-17", "'пн' is no day or time"},
};

START_TEST(bad_or_ambiguous_text_is_refused_with_the_reason)
{
    struct diagnostics diagnostics = {0};
    struct hours hours = parse("always"), before = hours;

    ck_assert(!hours_parse(refusals[_i].text, &hours, &diagnostics));
    ck_assert_msg(strstr(diagnostics.error, refusals[_i].reason), "%s", diagnostics.error);
    ck_assert_mem_eq(&hours, &before, sizeof hours);
}
END_TEST

START_TEST(the_limit_on_length_is_exact)
{
    struct diagnostics diagnostics = {0};
    char text[HOURS_TEXT_SIZE + 1] = "";
    struct hours hours;

    memset(text, ',', HOURS_TEXT_SIZE - 1);
    text[0] = 'M';
    ck_assert(hours_parse(text, &hours, &diagnostics));
    text[HOURS_TEXT_SIZE - 1] = ',';
    ck_assert(!hours_parse(text, &hours, &diagnostics));
    ck_assert_ptr_nonnull(strstr(diagnostics.error, "longer than 511 bytes"));
}
END_TEST

static time_t from_utc(const char *text)
{
    struct tm fields = {0};

    ck_assert_ptr_nonnull(strptime(text, "%Y-%m-%d %H:%M", &fields));
    return timegm(&fields);
}

/* The times are in UTC. Berlin's clocks change on 28 March and 31 October 2027, at 01:00 UTC. */
static const struct {
    const char *zone, *hours, *from;
    bool is_open;
    const char *changes[5];
} calendars[] = {
    {"Europe/Berlin",
     "8-22",
     "2027-03-27 12:00",
     true,
     {"2027-03-27 21:00", "2027-03-28 06:00", "2027-03-28 20:00"}},
    /* The beginning is skipped, and then the whole range. */
    {"Europe/Berlin", "02:30-04:00", "2027-03-28 00:00", false, {"2027-03-28 01:00"}},
    {"Europe/Berlin", "Sun 02:10-02:50", "2027-03-21 12:00", false, {"2027-04-04 00:10"}},
    /* The end comes twice. */
    {"Europe/Berlin",
     "22:00-02:30",
     "2027-10-30 21:00",
     true,
     {"2027-10-31 00:30", "2027-10-31 01:00", "2027-10-31 01:30", "2027-10-31 21:00"}},
    {"America/New_York", "Mon-Fri 9am-5pm", "2027-03-12 22:00", false, {"2027-03-15 13:00"}},
    {"Asia/Kathmandu", "9-17", "2027-01-01 00:00", false, {"2027-01-01 03:15"}},
    /* Daylight saving moves this clock by half an hour. */
    {"Australia/Lord_Howe", "22-6", "2027-10-02 12:00", true, {"2027-10-02 19:00"}},
    {"Pacific/Kiritimati", "Mon", "2027-01-03 09:59", false, {"2027-01-03 10:00"}},
    /* A machine that has no clock starts on a Thursday. */
    {"UTC", "Thu 0-1", "1970-01-01 00:00", true, {"1970-01-01 01:00"}},
};

START_TEST(the_hours_follow_the_local_clock)
{
    struct hours hours = parse(calendars[_i].hours);
    time_t time = from_utc(calendars[_i].from) + 17;

    set_zone(calendars[_i].zone);
    ck_assert(hours_are_open(&hours, &none, time) == calendars[_i].is_open);
    for (const char *const *change = calendars[_i].changes; *change; change++) {
        time = hours_next_change(&hours, &none, time, time + 2 * WEEK);
        ck_assert_msg(time == from_utc(*change), "%s is off by %lld s (is tzdata installed?)",
                      *change, (long long)(time - from_utc(*change)));
    }
}
END_TEST

static const char *const zones[] = {"Europe/London", "America/St_Johns", "Pacific/Chatham"};

START_TEST(the_next_change_is_the_first_minute_that_differs)
{
    struct hours hours = parse("Sun 00:50-01:10, 01:55-02:05, 02:50-03:20; Mon-Sat 19:01-07:02");
    struct random random = {1};
    bool all_agree = true;

    set_zone(zones[_i]);
    for (time_t time = from_utc("2027-03-01 00:00"); time < from_utc("2027-04-10 00:00");) {
        time_t change = hours_next_change(&hours, &none, time, time + 2 * WEEK);
        bool is_open = hours_are_open(&hours, &none, time);

        ck_assert(change > time);
        for (; time < change; time += random_between(&random, 1, 300))
            all_agree &= hours_are_open(&hours, &none, time) == is_open;
        all_agree &= hours_are_open(&hours, &none, change - 1) == is_open;
        all_agree &= hours_are_open(&hours, &none, change) != is_open;
        time = change;
    }
    ck_assert(all_agree);
}
END_TEST

START_TEST(always_and_never_do_not_change)
{
    struct hours always = parse("always"), never = parse("never"),
                 dated = parse("always, Dec 25 off");

    ck_assert(hours_are_constant(&always) && hours_are_constant(&never) &&
              !hours_are_constant(&dated));
    ck_assert(hours_are_open(&always, &none, 1) &&
              !hours_next_change(&always, &none, 1, 1 + 2 * WEEK));
    ck_assert(!hours_are_open(&never, &none, 1) &&
              !hours_next_change(&never, &none, 1, 1 + 2 * WEEK));
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, text_gives_the_right_minutes, meanings);
    ADD_TABLE_TEST(tests, spellings_mean_the_same, spellings);
    ADD_TABLE_TEST(tests, a_guess_takes_the_likely_reading_and_says_so_once, guesses);
    ADD_TABLE_TEST(tests, bad_or_ambiguous_text_is_refused_with_the_reason, refusals);
    tcase_add_test(tests, the_limit_on_length_is_exact);
    ADD_TABLE_TEST(tests, the_hours_follow_the_local_clock, calendars);
    ADD_TABLE_TEST(tests, the_next_change_is_the_first_minute_that_differs, zones);
    tcase_add_test(tests, always_and_never_do_not_change);
}
