#include "options/command_line.h"

#include <getopt.h>
#include <string.h>

#include "base/clock.h"
#include "options/config_file.h"

/* getopt_long() returns a short option's letter, or one of these plus the row's index. */
enum { LONG_FORM = 256, NEGATED_FORM = LONG_FORM + OPTIONS_MAX };

/* These hold the option table in the form that getopt_long() takes. */
struct getopt_tables {
    struct option longs[2 * OPTIONS_MAX + 1];
    char negations[OPTIONS_MAX][32]; /* The long options that start with "no-" point here. */
    char letters[sizeof "+:" + 2 * (size_t)OPTIONS_MAX];
};

/* The arguments are read three times over, and each pass applies one group of options. */
enum pass {
    PASS_COMMAND,  /* These say what to do, and which config file to read next. */
    PASS_SETTINGS, /* These overrule the file. */
    PASS_PARAMS,   /* --set comes last, because it has to know the scene. */
};

static int argument_rule(const struct option_row *row)
{
    if (option_has_optional_value(row))
        return optional_argument;
    return row->argument ? required_argument : no_argument;
}

static void build_getopt_tables(struct getopt_tables *tables)
{
    struct option *next = tables->longs;
    char *letter = tables->letters;

    memset(tables, 0, sizeof *tables);
    *letter++ = '+'; /* Leave argv in order, for the passes that follow. */
    *letter++ = ':'; /* Print no messages, and return ':' for a missing value. */
    for (int index = 0; index < option_count; index++) {
        const struct option_row *row = &option_table[index];

        *next++ = (struct option){
            .name = row->name, .has_arg = argument_rule(row), .val = LONG_FORM + index};
        if (option_is_negatable(row)) {
            snprintf(tables->negations[index], sizeof tables->negations[0], "no-%s", row->name);
            *next++ =
                (struct option){.name = tables->negations[index], .val = NEGATED_FORM + index};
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

/* Explains why getopt_long() has returned `code` for `argument`. */
static bool refuse_argument(int code, const char *argument, struct diagnostics *diagnostics)
{
    const struct option_row *row = row_for(optopt);
    char name[64];

    if (row && code == ':')
        return diagnostics_error(diagnostics, "--%s needs a value: %s", row->name, row->argument);
    if (row)
        return diagnostics_error(diagnostics, "%.60s: this option takes no value", argument);
    if (optopt)
        return diagnostics_error(diagnostics, "there is no option -%c; see --help", optopt);
    argument += strspn(argument, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);

    const char *nearest = name_nearest(NAME_TABLE(option_table, option_count), name);
    if (!nearest)
        return diagnostics_error(diagnostics, "there is no option --%s; see --help", name);
    return diagnostics_error(diagnostics, "there is no option --%s; did you mean --%s? See --help",
                             name, nearest);
}

static enum pass pass_for(const struct option_row *row)
{
    if (row->command_line_only)
        return PASS_COMMAND;
    return row->kind == OPTION_PARAM ? PASS_PARAMS : PASS_SETTINGS;
}

static bool apply_option(struct options *options, const struct option_row *row, const char *value,
                         struct diagnostics *diagnostics)
{
    if (row->command_line_only && *value == '\0')
        return diagnostics_error(diagnostics, "--%s needs a value: %s", row->name, row->argument);

    diagnostics_set_location(diagnostics, "--%s", row->name);
    bool is_valid = options_set(options, row, value, diagnostics);
    diagnostics_clear_location(diagnostics);
    return is_valid;
}

static bool apply_arguments(struct options *options, const struct invocation *invocation,
                            enum pass pass, struct diagnostics *diagnostics)
{
    int argc = invocation->argc;
    char **argv = invocation->argv;
    struct getopt_tables tables;

    build_getopt_tables(&tables);
    optind = 0; /* Zero makes getopt_long() start again. */
    for (int code; (code = getopt_long(argc, argv, tables.letters, tables.longs, NULL)) != -1;) {
        const struct option_row *row = row_for(code);

        if (!row)
            return refuse_argument(code, argv[optind - 1], diagnostics);
        if (row->offset == offsetof(struct options, idle))
            options->watch = true;

        const char *value = code >= NEGATED_FORM ? "no" : "yes";
        /* musl leaves optarg as it was after a short option that takes no value. */
        if (row->argument && optarg)
            value = optarg;
        if (pass_for(row) == pass && !apply_option(options, row, value, diagnostics))
            return false;
    }
    if (optind < argc)
        return diagnostics_error(
            diagnostics,
            "'%.60s' is not an option; options look like --scene candle or --clock=%%H:%%M",
            argv[optind]);
    return true;
}

static bool read_config_file(struct settings *settings, struct diagnostics *diagnostics)
{
    const struct options *arguments = &settings->layers[LAYER_COMMAND_LINE];
    struct options *config = &settings->layers[LAYER_CONFIG];
    const char *path = settings_config_path(settings);

    diagnostics->lists_all = arguments->check;
    if (!config_file_load(config, &settings->plan, path, arguments->config[0] != '\0', diagnostics))
        return false;

    /*
     * Every run shares the file. A limit that is meant for recordings must not end a screensaver,
     * or make a service restart for ever.
     */
    bool should_keep_running =
        arguments->watch || (settings->invocation.is_service && !arguments->record[0]);
    if (config->frames != AUTOMATIC && should_keep_running) {
        diagnostics_warning(diagnostics, "%s: frames is ignored, because %s keeps running", path,
                            arguments->watch ? "--watch" : "a service");
        config->frames = AUTOMATIC;
    }
    return true;
}

static bool resolve_conflicts(struct settings *settings, struct diagnostics *diagnostics)
{
    const struct options *options = &settings->options;
    int commands = options->saver + options->watch + (options->record[0] != '\0') +
                   (options->list >= 0) + options->check + options->restore;

    if (commands > 1)
        return diagnostics_error(
            diagnostics,
            "choose one of --saver, --watch (or --idle), --record, --list, --check, --restore");
    if (options->at && !options->check && !options->record[0] && options->list < 0)
        return diagnostics_error(diagnostics, "--at works with --check, --list and --record only");
    if (options->screen.width && !options->record[0])
        return diagnostics_error(diagnostics,
                                 "--screen works with --record only; a display takes --mode");
    if (options->watch && options->output == OUTPUT_TERMINAL)
        return diagnostics_error(diagnostics,
                                 "--watch needs the display, but output is set to terminal");
    if (options->unlit && (options->saver || options->watch)) {
        diagnostics_warning(
            diagnostics,
            "unlit is ignored, because the input that would light the fire ends the screensaver");
        settings->layers[LAYER_CONFIG].unlit = settings->layers[LAYER_COMMAND_LINE].unlit = false;
        settings_resolve(settings);
    }
    return true;
}

bool command_line_parse(struct settings *settings, struct diagnostics *diagnostics)
{
    const struct invocation *invocation = &settings->invocation;
    struct options *arguments = &settings->layers[LAYER_COMMAND_LINE];

    *diagnostics = (struct diagnostics){0};
    settings_init(settings);
    if (!apply_arguments(arguments, invocation, PASS_COMMAND, diagnostics))
        return false;
    settings_resolve(settings);
    if (arguments->help || arguments->version)
        return true;

    /* --restore reads no config file, so that a broken one cannot keep it from working. */
    if (!arguments->restore && !read_config_file(settings, diagnostics))
        return false;
    arguments->scene = settings->layers[LAYER_CONFIG].scene;
    if (!apply_arguments(arguments, invocation, PASS_SETTINGS, diagnostics) ||
        !apply_arguments(arguments, invocation, PASS_PARAMS, diagnostics))
        return false;
    /* --set is meant for the scene that it was checked against, so a saved scene must not win. */
    if (options_is_given(arguments, "set"))
        options_mark_given(arguments, "scene");
    settings_resolve(settings);
    settings_set_sections(settings,
                          settings_sections_at(settings, arguments->at ?: clock_wall().tv_sec));
    settings_check_holidays(settings, diagnostics);
    return resolve_conflicts(settings, diagnostics);
}

static void print_option(FILE *stream, const struct option_row *row)
{
    enum { HELP_COLUMN = 26 };
    int width = row->letter ? fprintf(stream, "  -%c, --%s", row->letter, row->name)
                            : fprintf(stream, "      --%s", row->name);

    if (row->argument)
        width += fprintf(stream, option_has_optional_value(row) ? "[=%s]" : " %s", row->argument);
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
    fputs("Usage: kmsfire [OPTION]...\n       kmsfire ctl COMMAND\n"
          "Shows a 320x200 fire on the Linux console.\n\n",
          stream);
    for (int index = 0; index < option_count; index++)
        print_option(stream, &option_table[index]);
    fputs("\nA DURATION is 90, 90s, 5m, 1h30m or never. To overrule the config file:\n ", stream);
    for (int index = 0; index < option_count; index++) {
        if (option_is_negatable(&option_table[index]))
            fprintf(stream, " --no-%s", option_table[index].name);
    }
    fputs("\nWhile the fire burns, H shows the keys and Esc quits. See also: man kmsfire\n",
          stream);
}
