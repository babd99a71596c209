/*
 * The text is a list of entries, each with days, times or both, in either order:
 *
 *     entry = days [times] | times [days]
 *     days  = day [- day] {, day [- day]}
 *     times = time - time {, time - time} | all day | closed
 *
 * Commas separate the entries too. That needs only one token of lookahead, since a comma continues
 * a list only if more of the same follows it.
 *
 * The entries add up, and "closed" takes its days out. A range that passes midnight belongs to the
 * day on which it begins, so each day has 48 hours until the week is put together.
 */
#include "options/hours/hours_parser.h"

#include <string.h>

#include "options/hours/hours_lexer.h"

enum { HALF_DAY = MINUTES_PER_DAY / 2, TWO_DAYS = 2 * MINUTES_PER_DAY };

struct entry {
    unsigned days; /* 0 if it names none. */
    bool has_times;
    bool is_closed;
    bool open[TWO_DAYS];
};

struct parser {
    const struct hours_token *next;
    const struct hours_token *entry_start;
    struct diagnostics *diagnostics;

    bool open[DAYS_PER_WEEK][TWO_DAYS];
    unsigned open_days;
    unsigned closed_days;
    bool has_dayless_entry;
};

/* Quotes the text from `first` to the last token that was read. */
static bool refuse(struct parser *parser, const struct hours_token *first, const char *reason)
{
    const char *end = parser->next > first ? parser->next[-1].end : first->end;

    return diagnostics_error(parser->diagnostics, "'%.*s' %s", (int)(end - first->start),
                             first->start, reason);
}

static bool accept(struct parser *parser, enum hours_token_kind kind)
{
    if (parser->next->kind != kind)
        return false;
    parser->next++;
    return true;
}

/* True if a token of this kind comes next, after any commas, which are then skipped. */
static bool continues_with(struct parser *parser, enum hours_token_kind kind)
{
    const struct hours_token *token = parser->next;

    while (token->kind == TOKEN_COMMA)
        token++;
    if (token->kind != kind)
        return false;
    parser->next = token;
    return true;
}

static bool is_one_day(const struct hours_token *token)
{
    return token->kind == TOKEN_DAYS && __builtin_popcount(token->days) == 1;
}

/* As in "Sat - 10-14". */
static bool dash_leads_to_time(const struct hours_token *token)
{
    return token[0].kind == TOKEN_DASH && token[1].kind == TOKEN_TIME;
}

static bool read_days(struct parser *parser, struct entry *entry)
{
    while (continues_with(parser, TOKEN_DAYS)) {
        const struct hours_token *first = parser->next++;

        entry->days |= first->days;
        if (dash_leads_to_time(parser->next) || !accept(parser, TOKEN_DASH))
            continue;

        const struct hours_token *last = parser->next;
        if (!accept(parser, TOKEN_DAYS) || !is_one_day(first) || !is_one_day(last))
            return refuse(parser, first, "is no range of days; write Mon-Fri");
        for (unsigned day = first->days; day != last->days; entry->days |= day)
            day = (day << 1 & EVERY_DAY) ? day << 1 : 1;
    }
    if (entry->days && dash_leads_to_time(parser->next))
        parser->next++;
    return true;
}

/* The minutes from one time of day to the next time that the clock shows another: 0 to 1439. */
static int minutes_between(int from, int to)
{
    return (to - from + TWO_DAYS) % MINUTES_PER_DAY;
}

/* Of the two readings of an unmarked time, the one that makes the range at most 12 hours long. */
static int nearer_reading(int minute, int from, int to)
{
    int length = minutes_between(from, to);

    return length > 0 && length <= HALF_DAY ? minute : (minute + HALF_DAY) % MINUTES_PER_DAY;
}

/*
 * Settles the half of the day for times that do not name it. `previous_end` is that of the entry's
 * range before this one, or 0. Returns false if there are two likely readings.
 */
static bool settle_range(struct hours_token *start, struct hours_token *end, int previous_end)
{
    if (start->style == STYLE_UNMARKED && end->style == STYLE_12_HOUR) {
        /* 9-5pm starts in the morning, and 6-11pm in the evening. */
        start->minute = nearer_reading(start->minute, start->minute, end->minute);
    } else if (start->style == STYLE_12_HOUR && end->style == STYLE_UNMARKED) {
        /* 9am-5 ends in the afternoon, but 7am-11 could end in either half. */
        end->minute = nearer_reading(end->minute, start->minute, end->minute);
        return start->minute >= HALF_DAY || end->minute >= HALF_DAY;
    } else if (start->style == STYLE_UNMARKED && end->style == STYLE_UNMARKED) {
        /* As 24-hour times, 9-5 and "9-12, 1-5" would burn at night, which few would mean. */
        return start->minute < end->minute && start->minute >= previous_end;
    }
    return true;
}

static bool read_range(struct parser *parser, struct entry *entry, int *previous_end)
{
    const struct hours_token *first = parser->next++;

    if (!accept(parser, TOKEN_DASH) || !accept(parser, TOKEN_TIME))
        return refuse(parser, first, "has no end; write a range such as 9:00-17:30");

    struct hours_token start = *first, end = parser->next[-1];
    if (start.minute == end.minute && start.style == end.style)
        return refuse(parser, first, "could mean no time or all day; write closed or 00:00-24:00");
    if (!settle_range(&start, &end, *previous_end))
        return refuse(parser, first,
                      "could mean morning or evening; add am and pm, or write 24-hour times such "
                      "as 09:00-17:00");

    /* Forms that cannot say 24:00 have taught people to write 23:59 for it. */
    if (end.minute == MINUTES_PER_DAY - 1)
        end.minute++;
    if (end.minute <= start.minute)
        end.minute += MINUTES_PER_DAY;
    for (int minute = start.minute; minute < end.minute; minute++)
        entry->open[minute] = true;
    *previous_end = end.minute;
    return true;
}

static void open_all_day(struct entry *entry)
{
    memset(entry->open, true, MINUTES_PER_DAY);
}

static bool read_times(struct parser *parser, struct entry *entry)
{
    const struct hours_token *first = parser->next;
    int previous_end = 0;

    if (accept(parser, TOKEN_CLOSED)) {
        entry->is_closed = true;
    } else if (accept(parser, TOKEN_ALL_DAY)) {
        open_all_day(entry);
    } else {
        while (continues_with(parser, TOKEN_TIME)) {
            if (!read_range(parser, entry, &previous_end))
                return false;
        }
    }
    entry->has_times = parser->next > first;
    return true;
}

static bool is_separator(const struct hours_token *token)
{
    return token->kind == TOKEN_COMMA || token->kind == TOKEN_SEMICOLON;
}

static bool read_entry(struct parser *parser, struct entry *entry, bool follows_separator)
{
    const struct hours_token *first = parser->next;
    bool is_ambiguous;

    if (first->kind == TOKEN_DAYS) {
        if (!read_days(parser, entry) || !read_times(parser, entry))
            return false;
        is_ambiguous = !entry->has_times && !follows_separator; /* Mon 9-17, 10-14 Sat */
    } else {
        if (!read_times(parser, entry) || !read_days(parser, entry))
            return false;
        is_ambiguous = entry->days && !is_separator(parser->next) &&
                       parser->next->kind != TOKEN_END; /* 9-17 Mon, Sat 10-14 */
    }
    if (parser->next == first)
        return refuse(parser, first, "must stand between two days or two times");
    if (is_ambiguous)
        return refuse(parser, first,
                      "leaves open which times go with which days; write the days first, as in "
                      "Mon-Fri 9-17, Sat 10-14");
    if (!entry->has_times)
        open_all_day(entry);
    return true;
}

/* True if the new times overlap the old ones without covering them, like an exception to them. */
static bool may_replace(const bool old[TWO_DAYS], const bool new[TWO_DAYS])
{
    bool overlaps = false, covers = true;

    for (int minute = 0; minute < TWO_DAYS; minute++) {
        overlaps |= old[minute] && new[minute];
        covers &= !old[minute] || new[minute];
    }
    return overlaps && !covers;
}

static bool add_entry(struct parser *parser, const struct entry *entry)
{
    unsigned days = entry->days ? entry->days : EVERY_DAY;

    if (!entry->days && (parser->open_days || parser->closed_days) && !parser->has_dayless_entry)
        return refuse(parser, parser->entry_start, "names no days; write them before it");
    parser->has_dayless_entry |= !entry->days;
    if (entry->is_closed) {
        parser->closed_days |= days;
        return true;
    }
    parser->open_days |= days;
    for (int day = 0; day < DAYS_PER_WEEK; day++) {
        if (!(days & 1u << day))
            continue;
        if (may_replace(parser->open[day], entry->open))
            return refuse(parser, parser->entry_start,
                          "could add to the earlier times for its days or replace them; name each "
                          "day once");
        for (int minute = 0; minute < TWO_DAYS; minute++)
            parser->open[day][minute] |= entry->open[minute];
    }
    return true;
}

static bool read_entries(struct parser *parser)
{
    const struct hours_token *first = parser->next;

    while (parser->next->kind != TOKEN_END) {
        if (is_separator(parser->next)) {
            parser->next++;
            continue;
        }

        struct entry entry = {0};
        bool follows_separator = parser->next == first || is_separator(parser->next - 1);

        parser->entry_start = parser->next;
        if (!read_entry(parser, &entry, follows_separator) || !add_entry(parser, &entry))
            return false;
    }
    if (parser->open_days)
        return true;
    /* As a whole value, "off" could also switch the hours off. */
    if (parser->closed_days == EVERY_DAY && strncasecmp(first->start, "never", 5) == 0)
        return true;
    return refuse(parser, first, "names no time to burn; add one, or write always or never");
}

bool hours_parse(const char *text, struct hours *hours, struct diagnostics *diagnostics)
{
    struct hours_token tokens[HOURS_TEXT_SIZE];
    struct parser parser = {.next = tokens, .diagnostics = diagnostics};

    if (!*text)
        text = "always";
    if (strlen(text) >= HOURS_TEXT_SIZE)
        return diagnostics_error(diagnostics, "the hours are longer than %d bytes",
                                 HOURS_TEXT_SIZE - 1);
    if (!hours_split(text, tokens, diagnostics) || !read_entries(&parser))
        return false;

    *hours = (struct hours){0};
    for (int i = 0; text[i]; i++) /* Kept as one line, which is how settings are printed. */
        hours->text[i] = (char)(text[i] == '\n' ? ';' : text[i] == '\r' ? ' ' : text[i]);
    for (int day = 0; day < DAYS_PER_WEEK; day++) {
        for (int minute = 0; minute < TWO_DAYS; minute++) {
            if (parser.open[day][minute] && !(parser.closed_days & 1u << day))
                hours_add_minute(hours, day * MINUTES_PER_DAY + minute);
        }
    }
    return true;
}
