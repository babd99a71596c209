/*
 * Format 1 has the syntax of the config file. Every later release must read it.
 *
 *     format = 1
 *     config =
 *     scene = candle
 *     candle.wind = 0.2
 *     [configured]
 *     scene = bonfire
 *     [end]
 *
 * Here the default config file said "scene = bonfire", and nothing of the candle's wind.
 */
#include "options/saved_tuning.h"

#include <string.h>

#include "options/config_file.h"
#include "options/config_syntax.h"
#include "options/setting_key.h"

/* The parts must come in this order. */
enum part { PART_FORMAT, PART_CONFIG_PATH, PART_VALUES, PART_CONFIGURED, PART_END };

struct tuning_reader {
    struct saved_tuning *saved;
    struct diagnostics *diagnostics;
    enum part part;
};

static void clear(struct saved_tuning *saved)
{
    saved->config_path[0] = '\0';
    options_init(&saved->values);
    options_init(&saved->configured);
}

void saved_tuning_take(struct saved_tuning *saved, const struct options *present,
                       const struct options *configured)
{
    struct setting_key key;

    clear(saved);
    for (int cursor = 0; setting_key_next(&cursor, &key);) {
        if (!setting_is_saved(key) || !setting_differs(present, configured, key))
            continue;
        setting_copy(&saved->values, present, key);
        if (setting_is_given(configured, key))
            setting_copy(&saved->configured, configured, key);
    }
}

static bool was_edited(const struct options *before, const struct options *after,
                       struct setting_key key)
{
    if (setting_is_given(before, key) != setting_is_given(after, key))
        return true;
    return setting_is_given(after, key) && setting_differs(before, after, key);
}

bool saved_tuning_drop_edited(struct saved_tuning *saved, const struct options *configured)
{
    struct setting_key key;
    bool has_dropped = false;

    for (int cursor = 0; setting_key_next(&cursor, &key);) {
        if (setting_is_given(&saved->values, key) &&
            was_edited(&saved->configured, configured, key)) {
            setting_unmark(&saved->values, key);
            setting_unmark(&saved->configured, key);
            has_dropped = true;
        }
    }
    return has_dropped;
}

static void write_given(const struct options *options, FILE *file)
{
    struct setting_key key;
    char name[SETTING_NAME_SIZE], value[VALUE_SIZE];

    for (int cursor = 0; setting_key_next(&cursor, &key);) {
        if (setting_is_given(options, key)) {
            setting_key_name(key, name);
            setting_format(options, key, value);
            config_print_setting(file, name, value);
        }
    }
}

void saved_tuning_write(const struct saved_tuning *saved, FILE *file)
{
    fputs("# Saved by kmsfire. `kmsfire ctl forget` removes this file.\nformat = 1\n", file);
    config_print_setting(file, "config", saved->config_path);
    write_given(&saved->values, file);
    fputs("\n[configured]\n", file);
    write_given(&saved->configured, file);
    fputs("\n[end]\n", file);
}

static bool is_line(const struct config_line *line, enum config_line_kind kind, const char *name)
{
    return line->kind == kind && strcasecmp(line->name, name) == 0;
}

static bool read_setting(struct options *options, const struct config_line *line,
                         struct diagnostics *diagnostics)
{
    struct setting_key key;

    if (line->kind != CONFIG_LINE_SETTING)
        return diagnostics_error(diagnostics, "expected KEY = VALUE");
    if (!setting_key_find(line->name, options->scene, &key, diagnostics))
        return false;
    if (!setting_is_saved(key))
        return diagnostics_error(diagnostics, "%s is never saved", key.row->name);
    return setting_set(options, key, line->value, diagnostics);
}

static bool read_line(void *context, const struct config_line *line)
{
    struct tuning_reader *reader = context;
    struct saved_tuning *saved = reader->saved;

    switch (reader->part) {
    case PART_FORMAT:
        if (!is_line(line, CONFIG_LINE_SETTING, "format") || strcmp(line->value, "1") != 0)
            return diagnostics_error(reader->diagnostics, "expected format = 1");
        break;
    case PART_CONFIG_PATH:
        if (!is_line(line, CONFIG_LINE_SETTING, "config"))
            return diagnostics_error(reader->diagnostics, "expected config = FILE");
        snprintf(saved->config_path, sizeof saved->config_path, "%s", line->value);
        break;
    case PART_VALUES:
        if (!is_line(line, CONFIG_LINE_SECTION, "configured"))
            return read_setting(&saved->values, line, reader->diagnostics);
        break;
    case PART_CONFIGURED:
        if (!is_line(line, CONFIG_LINE_SECTION, "end"))
            return read_setting(&saved->configured, line, reader->diagnostics);
        break;
    case PART_END:
        return diagnostics_error(reader->diagnostics, "nothing may follow [end]");
    }
    reader->part++;
    return true;
}

bool saved_tuning_read(struct saved_tuning *saved, FILE *file, const char *path,
                       struct diagnostics *diagnostics)
{
    struct tuning_reader reader = {.saved = saved, .diagnostics = diagnostics};

    clear(saved);
    if (!config_file_scan(file, path, read_line, &reader, diagnostics))
        return false;
    if (reader.part != PART_END)
        return diagnostics_error(diagnostics, "%s: the file is cut short", path);
    return true;
}
