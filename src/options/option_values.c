/* Turns the text of one value into a setting. */
#include "options/options.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"

static const nanoseconds LONGEST_DURATION = SECOND * 3600 * 24 * 366;

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* Reads a number and returns what follows it, or NULL if there is none. */
static const char *read_number(const char *text, double *number)
{
    char *end;

    *number = strtod(text, &end);
    return end != text && isfinite(*number) ? skip_blanks(end) : NULL;
}

/* 1 for yes, 0 for no, -1 for anything else. */
static int read_switch(const char *text)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};

    return name_find(NAME_TABLE(words, COUNT(words)), text) % 2;
}

static bool parse_switch(const char *text, bool *on, const char *where)
{
    if (read_switch(text) < 0)
        return log_error("%s: '%.60s' is neither yes nor no", where, text);
    *on = read_switch(text);
    return true;
}

static bool parse_number(const struct option_row *row, const char *text, int *value,
                         const char *where)
{
    double number;
    const char *rest = read_number(text, &number);

    if (!isdigit((unsigned char)row->default_value[0]) &&
        strcasecmp(text, row->default_value) == 0) {
        *value = AUTOMATIC;
        return true;
    }
    if (rest && *rest == '%' && strcmp(row->argument, "PERCENT") == 0)
        rest++;
    if (!rest || *rest || number != floor(number) || number < row->min || number > row->max)
        return log_error("%s: '%.60s' is not a whole number from %d to %d", where, text, row->min,
                         row->max);
    *value = (int)number;
    return true;
}

static bool keep_choice(int index, int *choice)
{
    if (index >= 0)
        *choice = index;
    return index >= 0;
}

static bool parse_choice(const struct option_row *row, const char *text, int *choice,
                         const char *where)
{
    char joined[64], *rest = joined;
    const char *words[8];
    int count = 0;

    snprintf(joined, sizeof joined, "%s", row->argument);
    while (rest)
        words[count++] = strsep(&rest, "|");
    return keep_choice(name_find_or_log(NAME_TABLE(words, count), text, where, "choice"), choice);
}

static bool parse_duration(const struct option_row *row, const char *text, nanoseconds *duration,
                           const char *where)
{
    static const struct {
        const char *name;
        int seconds;
    } units[] = {{"", 1},         {"s", 1},    {"sec", 1},     {"second", 1},
                 {"seconds", 1},  {"m", 60},   {"min", 60},    {"minute", 60},
                 {"minutes", 60}, {"h", 3600}, {"hour", 3600}, {"hours", 3600}};
    bool may_be_never = strcmp(row->default_value, "never") == 0;
    double number;
    const char *rest = read_number(text, &number);
    int unit = rest ? name_find(NAME_TABLE(units, COUNT(units)), rest) : -1;

    if (may_be_never && strcasecmp(text, "never") == 0) {
        *duration = NEVER;
        return true;
    }
    number *= unit < 0 ? 0 : (double)(units[unit].seconds * SECOND);
    if (number < 0.1 * SECOND || number > (double)LONGEST_DURATION)
        return log_error("%s: '%.60s' is not a duration from 0.1s to a year; write 90s, 5m or 1h%s",
                         where, text, may_be_never ? ", or never" : "");
    *duration = (nanoseconds)number;
    return true;
}

static bool parse_text(const char *text, char field[TEXT_SIZE], const char *where)
{
    return snprintf(field, TEXT_SIZE, "%s", text) < TEXT_SIZE ||
           log_error("%s: longer than %d bytes", where, TEXT_SIZE - 1);
}

static bool parse_clock(const char *text, char field[TEXT_SIZE], const char *where)
{
    int on = read_switch(text);

    if (on >= 0)
        text = on ? "%H:%M" : "";
    return parse_text(text, field, where);
}

static bool parse_seed(const char *text, struct seed *seed, const char *where)
{
    char *end;

    errno = 0;
    seed->given = strcasecmp(text, "random") != 0;
    seed->value = strtoull(text, &end, 10);
    return !seed->given || (isdigit((unsigned char)*text) && !*end && !errno) ||
           log_error("%s: '%.60s' is not random or a whole number from 0 to 2^64-1", where, text);
}

static bool read_size(const char *text, struct mode_request *wish)
{
    char *end;
    long width = strtol(text, &end, 10);
    const char *rest = skip_blanks(end);

    if (tolower((unsigned char)*rest) != 'x')
        return false;
    long height = strtol(rest + 1, &end, 10);
    if (width < 1 || width > UINT16_MAX || height < 1 || height > UINT16_MAX)
        return false;

    *wish = (struct mode_request){MODE_EXACT, (int)width, (int)height, .interlaced = *end == 'i'};
    rest = skip_blanks(end + wish->interlaced);
    if (*rest != '@')
        return !*rest;
    rest = read_number(rest + 1, &wish->hertz);
    return rest && wish->hertz > 0 && (!*rest || strcasecmp(rest, "hz") == 0);
}

static bool parse_mode(const char *text, struct mode_request *wish, const char *where)
{
    bool preferred = strcasecmp(text, "preferred") == 0;

    *wish = (struct mode_request){.kind = preferred ? MODE_PREFERRED : MODE_CURRENT};
    return preferred || strcasecmp(text, "current") == 0 || read_size(text, wish) ||
           log_error("%s: '%.60s' is not current, preferred or a mode such as 1920x1080@60", where,
                     text);
}

bool options_set_param(struct options *options, int scene, const char *name, const char *value,
                       const char *where)
{
    const struct fire_model *model = scenes[scene].model;
    char what[64];
    double number;
    const char *rest = read_number(value, &number);

    snprintf(what, sizeof what, "%s parameter", scenes[scene].name);
    int index = name_find_or_log(NAME_TABLE(model->params, model->param_count), name, where, what);
    if (index < 0)
        return false;

    const struct param *param = &model->params[index];
    if (rest && !*rest && fabs(number) < 1e9 && param_accepts(param, (float)number)) {
        options->tuning.values[scene][index] = (float)number;
        return true;
    }
    char steps[32] = "";
    if (param->is_discrete)
        snprintf(steps, sizeof steps, " in steps of %g", (double)param->step);
    return log_error("%s: %s runs from %g to %g%s, not '%.60s'%s", where, param->name,
                     (double)param->min, (double)param->max, steps, value,
                     rest && *rest == ',' ? "; the decimal mark is a point" : "");
}

static bool parse_assignment(struct options *options, const char *text, const char *where)
{
    const char *equals = strchr(text, '=');
    char name[64];

    if (!equals)
        return log_error("%s: '%.60s' is not NAME=VALUE; see --list params", where, text);
    text = skip_blanks(text);
    int length = (int)(equals - text);
    while (length && isblank((unsigned char)text[length - 1]))
        length--;
    snprintf(name, sizeof name, "%.*s", length, text);
    return options_set_param(options, options->scene, name, skip_blanks(equals + 1), where);
}

bool options_set(struct options *options, const struct option_row *row, const char *value,
                 const char *where)
{
    void *field = (char *)options + row->offset;

    switch (row->kind) {
    case OPTION_SWITCH:
        return parse_switch(value, field, where);
    case OPTION_NUMBER:
        return parse_number(row, value, field, where);
    case OPTION_CHOICE:
        return parse_choice(row, value, field, where);
    case OPTION_DURATION:
        return parse_duration(row, value, field, where);
    case OPTION_TEXT:
    case OPTION_PATH:
    case OPTION_PALETTE:
        return parse_text(value, field, where);
    case OPTION_CLOCK:
        return parse_clock(value, field, where);
    case OPTION_SCENE:
        return keep_choice(name_find_or_log(NAME_TABLE(scenes, SCENE_COUNT), value, where, "scene"),
                           field);
    case OPTION_PARAM:
        return parse_assignment(options, value, where);
    case OPTION_SEED:
        return parse_seed(value, field, where);
    case OPTION_MODE:
        return parse_mode(value, field, where);
    }
    return false;
}

void options_init(struct options *options)
{
    *options = (struct options){.list = -1};
    tuning_reset(&options->tuning);
    for (const struct option_row *row = option_table; row < option_table + option_count; row++) {
        if (row->default_value)
            options_set(options, row, row->default_value, row->name);
    }
}
