#include "options/config_file.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <string.h>

#include "base/log.h"
#include "vga/builtin_palettes.h"

/* inih takes " ;" for a comment even inside quotes, so there it travels as this byte. */
enum { QUOTED_SEMICOLON = '\x01', LINE_SIZE = 200 };

struct reader {
    struct options *options;
    FILE *file;
    const char *path;
    long bytes;
    int line;
    char where[PATH_MAX + 16];
    bool tight_comment; /* the line had a comment such as " #1", which may be meant as text */
    bool has_set;       /* a `set` line has been applied to the scene chosen so far */
    bool failed;
};

static char *fail(struct reader *reader, const char *cause)
{
    reader->failed = true;
    log_error("%s: %s", reader->where, cause);
    return NULL;
}

static char *trim(char *text)
{
    char *end = text + strlen(text);

    while (end > text && isspace((unsigned char)end[-1]))
        *--end = '\0';
    return text + strspn(text, " \t");
}

static bool is_quote(char letter)
{
    return letter == '"' || letter == '\'';
}

/* Returns where a comment may begin: behind the quoted value, if there is one. */
static char *protect_quoted_value(char *line)
{
    char *value = line + strcspn(line, "=:");

    if (*value)
        value += 1 + strspn(value + 1, " \t");
    if (!is_quote(*value))
        return line;
    for (char *close = strchr(value + 1, *value); close; close = strchr(close + 1, *value)) {
        if (!strchr("#;", close[1 + strspn(close + 1, " \t")]))
            continue; /* neither the line's end nor a comment follows */
        for (char *letter = value; letter < close; letter++)
            *letter = *letter == ';' ? QUOTED_SEMICOLON : *letter;
        return close;
    }
    return line;
}

static void cut_comment(struct reader *reader, char *line)
{
    char *start = protect_quoted_value(line);

    reader->tight_comment = false;
    for (char *mark = strpbrk(start, "#;"); mark; mark = strpbrk(mark + 1, "#;")) {
        if (mark == line || isblank((unsigned char)mark[-1]) ||
            (start > line && mark == start + 1)) {
            reader->tight_comment = start == line && mark[1] && !isblank((unsigned char)mark[1]);
            *mark = '\0';
            return;
        }
    }
}

static bool skip_byte(struct reader *reader, int expected)
{
    int byte = getc(reader->file);

    if (byte != expected)
        ungetc(byte, reader->file);
    return byte == expected;
}

/* CRLF and a lone CR read as LF, and the no-break space of a pasted web page as a space. */
static int read_byte(struct reader *reader)
{
    int byte = getc(reader->file);

    reader->bytes++;
    if (byte == '\r') {
        skip_byte(reader, '\n');
        return '\n';
    }
    return byte == 0xc2 && skip_byte(reader, 0xa0) ? ' ' : byte;
}

/* Hands inih one line without indent or comment: it would take an indent for a continuation. */
static char *read_line(char *line, int size, void *state)
{
    struct reader *reader = state;
    int limit = min_int(size, LINE_SIZE) - 1, length = 0, byte;
    bool cut_short = false;

    if (reader->failed || feof(reader->file))
        return NULL;
    snprintf(reader->where, sizeof reader->where, "%s:%d", reader->path, ++reader->line);
    while ((byte = read_byte(reader)) != EOF && reader->bytes <= CONFIG_MAX_BYTES && byte != '\n') {
        if (byte == '\0')
            return fail(reader, "this is not UTF-8 text; save the file as UTF-8");
        if (length == limit)
            cut_short |= !isblank(byte);
        else if (length || !isblank(byte))
            line[length++] = (char)byte;
    }
    if (ferror(reader->file))
        return fail(reader, strerror(errno));
    if (byte != EOF && reader->bytes > CONFIG_MAX_BYTES)
        return fail(reader, "the file is larger than 1 MB");

    line[length] = '\0';
    const char *start = trim(strncmp(line, "\xef\xbb\xbf", 3) == 0 ? line + 3 : line);
    memmove(line, start, strlen(start) + 1);
    size_t with_comment = strlen(line);
    cut_comment(reader, line);
    if (cut_short && strlen(line) == with_comment)
        return fail(reader, "the line is longer than 199 bytes");
    if (*line && (*line == '[' ? !strchr(line, ']') : !strpbrk(line, "=:")))
        return fail(reader, "expected KEY = VALUE or [SCENE]");
    return line;
}

static char *unquote(char *value)
{
    size_t length = strlen(value);

    if (length >= 2 && is_quote(value[0]) && value[length - 1] == value[0]) {
        value[length - 1] = '\0';
        value++;
    }
    for (char *mark = value; (mark = strchr(mark, QUOTED_SEMICOLON));)
        *mark = ';';
    return value;
}

static bool is_relative_path(const struct option_row *row, const char *value)
{
    bool is_path = row->kind == OPTION_PATH ||
                   (row->kind == OPTION_PALETTE &&
                    name_find(NAME_TABLE(builtin_palettes, BUILTIN_PALETTE_COUNT), value) < 0);

    return is_path && value[0] && value[0] != '/';
}

static bool refuse_key(const struct reader *reader, const char *key)
{
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        const struct fire_model *model = scenes[scene].model;
        if (name_find(NAME_TABLE(model->params, model->param_count), key) >= 0)
            return log_error("%s: '%s' is a parameter; put it under a scene, such as [%s]",
                             reader->where, key, scenes[scene].name);
    }
    return log_error("%s: there is no key '%s'; did you mean '%s'?", reader->where, key,
                     name_nearest(NAME_TABLE(option_table, option_count), key));
}

static bool set_option(struct reader *reader, const char *key, const char *value)
{
    int index = name_find(NAME_TABLE(option_table, option_count), key + strspn(key, "-"));
    char where[sizeof reader->where + 32], path[2 * PATH_MAX];

    if (index < 0)
        return refuse_key(reader, key);

    const struct option_row *row = &option_table[index];
    snprintf(where, sizeof where, "%s: %s", reader->where, row->name);
    if (row->command_line_only)
        return log_error("%s works on the command line only; remove this line", where);
    if (row->kind == OPTION_TEXT && reader->tight_comment)
        return log_error("%s: # or ; starts a comment; put the value in quotes", where);
    if (row->kind == OPTION_SCENE && reader->has_set)
        return log_error("%s: move this line above the 'set' lines", where);
    reader->has_set |= row->kind == OPTION_PARAM;

    const char *slash = strrchr(reader->path, '/');
    if (slash && is_relative_path(row, value)) {
        snprintf(path, sizeof path, "%.*s/%s", (int)(slash - reader->path), reader->path, value);
        value = path;
    }
    return options_set(reader->options, row, value, where);
}

static bool set_param(struct reader *reader, const char *section, const char *key,
                      const char *value)
{
    int scene =
        name_find_or_log(NAME_TABLE(scenes, SCENE_COUNT), section, reader->where, "section");

    if (scene < 0)
        return false;
    if (name_find(NAME_TABLE(option_table, option_count), key) >= 0)
        return log_error("%s: '%s' is an option; move it above the first [section]", reader->where,
                         key);
    return options_set_param(reader->options, scene, key, value, reader->where);
}

static int handle_entry(void *state, const char *section, const char *key, const char *value)
{
    struct reader *reader = state;
    char section_copy[LINE_SIZE], value_copy[LINE_SIZE];

    snprintf(section_copy, sizeof section_copy, "%s", section);
    snprintf(value_copy, sizeof value_copy, "%s", value);
    section = trim(section_copy);
    value = unquote(value_copy);
    reader->failed =
        *section ? !set_param(reader, section, key, value) : !set_option(reader, key, value);
    return !reader->failed;
}

bool config_file_read(struct options *options, FILE *file, const char *path)
{
    struct reader reader = {.options = options, .file = file, .path = path};
    int bad_line = ini_parse_stream(read_line, &reader, handle_entry, &reader);

    if (bad_line && !reader.failed)
        return log_error("%s:%d: expected KEY = VALUE or [SCENE]", path, bad_line);
    return !reader.failed;
}

bool config_file_load(struct options *options, const char *path, bool must_exist)
{
    FILE *file = fopen(path, "re");

    if (!file)
        return (errno == ENOENT && !must_exist) ||
               log_error("cannot read %s: %s", path, strerror(errno));
    bool read = config_file_read(options, file, path);
    fclose(file);
    return read;
}
