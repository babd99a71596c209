#include "options/command_line.h"

#include <getopt.h>
#include <string.h>

#include "base/log.h"
#include "options/config_file.h"

/* getopt_long returns a letter, or one of these plus the row's index. */
enum { LONG_FORM = 256, NEGATED_FORM = LONG_FORM + OPTIONS_MAX };

struct grammar {
    struct option longs[2 * OPTIONS_MAX + 1];
    char negations[OPTIONS_MAX][32];
    char letters[sizeof "+:" + 2 * (size_t)OPTIONS_MAX];
};

static int argument_rule(const struct option_row *row)
{
    if (row->kind == OPTION_CLOCK)
        return optional_argument;
    return row->argument ? required_argument : no_argument;
}

static void build_grammar(struct grammar *grammar)
{
    struct option *next = grammar->longs;
    char *letter = grammar->letters;

    memset(grammar, 0, sizeof *grammar);
    *letter++ = '+'; /* leave argv in order, for the passes that follow */
    *letter++ = ':';
    for (int index = 0; index < option_count; index++) {
        const struct option_row *row = &option_table[index];

        *next++ = (struct option){row->name, argument_rule(row), NULL, LONG_FORM + index};
        if (option_is_negatable(row)) {
            snprintf(grammar->negations[index], sizeof grammar->negations[0], "no-%s", row->name);
            *next++ = (struct option){grammar->negations[index], 0, NULL, NEGATED_FORM + index};
        }
        if (row->letter)
            *letter++ = row->letter;
        if (row->letter && row->argument)
            *letter++ = ':';
    }
}

static const struct option_row *row_for(int code)
{
    for (int index = 0; index < option_count; index++) {
        if (code == LONG_FORM + index || code == NEGATED_FORM + index ||
            (code && code == option_table[index].letter))
            return &option_table[index];
    }
    return NULL;
}

static bool refuse(int code, const char *argument)
{
    const struct option_row *row = row_for(optopt);
    char name[64];

    if (row && code == ':')
        return log_error("--%s needs a value: %s", row->name, row->argument);
    if (row)
        return log_error("%.60s: this option takes no value", argument);
    if (optopt)
        return log_error("there is no option -%c; see --help", optopt);
    argument += strspn(argument, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    return log_error("there is no option --%s; did you mean --%s? See --help", name,
                     name_nearest(NAME_TABLE(option_table, option_count), name));
}

/* The config file comes between the first two passes, and --set needs to know the scene. */
enum pass { PASS_JOB, PASS_SETTINGS, PASS_PARAMS };

static enum pass pass_for(const struct option_row *row)
{
    if (row->command_line_only)
        return PASS_JOB;
    return row->kind == OPTION_PARAM ? PASS_PARAMS : PASS_SETTINGS;
}

static bool apply_arguments(struct options *options, int argc, char **argv, enum pass pass)
{
    struct grammar grammar;
    char where[40];

    build_grammar(&grammar);
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, grammar.letters, grammar.longs, NULL)) != -1;) {
        const struct option_row *row = row_for(code);
        const char *implied = code >= NEGATED_FORM ? "no" : "yes";

        if (!row)
            return refuse(code, argv[optind - 1]);
        if (pass_for(row) != pass)
            continue;
        snprintf(where, sizeof where, "--%s", row->name);
        if (row->command_line_only && optarg && !*optarg)
            return log_error("%s needs a value: %s", where, row->argument);
        if (!options_set(options, row, optarg ? optarg : implied, where))
            return false;
        options->watch |= row->offset == offsetof(struct options, idle);
    }
    return optind == argc ||
           log_error("'%.60s' is no option; write, say, --scene candle or --clock=%%H:%%M",
                     argv[optind]);
}

static bool check_jobs(const struct options *options)
{
    int jobs = options->saver + options->watch + (options->record[0] != '\0') +
               (options->list >= 0) + options->restore;

    if (jobs > 1)
        return log_error("choose one of --saver, --watch (or --idle), --record, --list, --restore");
    if (options->watch && options->output == OUTPUT_TERMINAL)
        return log_error("--watch needs the display, but output is set to terminal");
    return true;
}

bool command_line_parse(struct options *options, int argc, char **argv)
{
    options_init(options);
    if (!apply_arguments(options, argc, argv, PASS_JOB))
        return false;
    if (options->help || options->version)
        return true;

    /* A broken config file must not stand between a user and their console. */
    bool named = options->config[0];
    if (!options->restore &&
        !config_file_load(options, named ? options->config : SYSCONFDIR "/kmsfire.conf", named))
        return false;
    return apply_arguments(options, argc, argv, PASS_SETTINGS) &&
           apply_arguments(options, argc, argv, PASS_PARAMS) && check_jobs(options);
}

static void print_option(FILE *stream, const struct option_row *row)
{
    enum { HELP_COLUMN = 26 };
    int width = row->letter ? fprintf(stream, "  -%c, --%s", row->letter, row->name)
                            : fprintf(stream, "      --%s", row->name);

    if (row->argument)
        width += fprintf(stream, row->kind == OPTION_CLOCK ? "[=%s]" : " %s", row->argument);
    if (width > HELP_COLUMN - 2) {
        fputc('\n', stream);
        width = 0;
    }
    fprintf(stream, "%*s%s", HELP_COLUMN - width, "", row->help);
    if (row->default_value)
        fprintf(stream, " [%s]", row->default_value);
    fputc('\n', stream);
}

void command_line_print_help(FILE *stream)
{
    fputs("Usage: kmsfire [OPTION]...\nShows a 320x200 fire on the Linux console.\n\n", stream);
    for (int index = 0; index < option_count; index++)
        print_option(stream, &option_table[index]);
    fputs("\nA DURATION is 90, 90s, 5m or 1h. To overrule the config file:\n ", stream);
    for (int index = 0; index < option_count; index++) {
        if (option_is_negatable(&option_table[index]))
            fprintf(stream, " --no-%s", option_table[index].name);
    }
    fputs("\nWhile it burns, H shows the keys and Esc quits. See also: man kmsfire\n", stream);
}
