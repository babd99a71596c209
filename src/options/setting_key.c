#include "options/setting_key.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static struct name_table params_of(int scene)
{
    return NAME_TABLE(scenes[scene].model->params, scenes[scene].model->param_count);
}

bool setting_key_next(int *cursor, struct setting_key *key)
{
    while (*cursor < option_count) {
        *key = (struct setting_key){.row = &option_table[(*cursor)++]};
        if (!key->row->command_line_only && key->row->kind != OPTION_PARAM)
            return true;
    }

    int param = (*cursor)++ - option_count;
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        *key = (struct setting_key){.scene = scene, .param = param};
        if (param < params_of(scene).count)
            return true;
        param -= params_of(scene).count;
    }
    return false;
}

static bool find_param(const char *name, int scene, struct setting_key *key,
                       struct diagnostics *diagnostics)
{
    *key =
        (struct setting_key){.scene = scene, .param = option_find_param(scene, name, diagnostics)};
    return key->param >= 0;
}

static bool is_param_of_any_scene(const char *name)
{
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        if (name_find(params_of(scene), name) >= 0)
            return true;
    }
    return false;
}

static bool refuse_name(const char *name, int scene, struct diagnostics *diagnostics)
{
    const char *names[OPTIONS_MAX + PARAMS_MAX];
    struct setting_key key;
    int count = 0;

    for (int cursor = 0; setting_key_next(&cursor, &key);) {
        if (key.row || key.scene == scene)
            names[count++] = key.row ? key.row->name : name_at(params_of(scene), key.param);
    }

    const char *nearest = name_nearest(NAME_TABLE(names, count), name);
    if (!nearest)
        return diagnostics_error(diagnostics,
                                 "there is no setting '%.60s'; `kmsfire ctl get` lists them", name);
    return diagnostics_error(diagnostics, "there is no setting '%.60s'; did you mean '%s'?", name,
                             nearest);
}

bool setting_key_find(const char *name, int scene, struct setting_key *key,
                      struct diagnostics *diagnostics)
{
    const char *dot = strchr(name, '.');

    if (dot) {
        char scene_name[SETTING_NAME_SIZE];

        snprintf(scene_name, sizeof scene_name, "%.*s", (int)(dot - name), name);
        scene = option_find_name(scene_names(), scene_name, "scene", diagnostics);
        return scene >= 0 && find_param(dot + 1, scene, key, diagnostics);
    }
    if (is_param_of_any_scene(name))
        return find_param(name, scene, key, diagnostics);

    int index = name_find(NAME_TABLE(option_table, option_count), name);
    if (index < 0)
        return refuse_name(name, scene, diagnostics);

    *key = (struct setting_key){.row = &option_table[index]};
    if (key->row->command_line_only)
        return diagnostics_error(diagnostics, "%s works on the command line only", key->row->name);
    if (key->row->kind == OPTION_PARAM)
        return diagnostics_error(diagnostics, "name the parameter itself, such as wind");
    return true;
}

void setting_key_name(struct setting_key key, char name[SETTING_NAME_SIZE])
{
    if (key.row)
        snprintf(name, SETTING_NAME_SIZE, "%s", key.row->name);
    else
        snprintf(name, SETTING_NAME_SIZE, "%s.%s", scenes[key.scene].name,
                 name_at(params_of(key.scene), key.param));
}

bool setting_set(struct options *options, struct setting_key key, const char *value,
                 struct diagnostics *diagnostics)
{
    if (key.row)
        return options_set(options, key.row, value, diagnostics);
    return options_set_param(options, key.scene, name_at(params_of(key.scene), key.param), value,
                             diagnostics);
}

void setting_format(const struct options *options, struct setting_key key, char text[VALUE_SIZE])
{
    if (key.row) {
        options_format(options, key.row, text);
        return;
    }

    /* Use no more digits than it takes to read back the same float. */
    float value = options->tuning.values[key.scene][key.param];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, TEXT_SIZE, "%.*g", digits, (double)value);
        if (strtof(text, NULL) == value)
            return;
    }
}

bool setting_differs(const struct options *a, const struct options *b, struct setting_key key)
{
    if (key.row)
        return options_differ(a, b, key.row);
    return a->tuning.values[key.scene][key.param] != b->tuning.values[key.scene][key.param];
}

void setting_copy(struct options *to, const struct options *from, struct setting_key key)
{
    if (key.row) {
        memcpy((char *)to + key.row->offset, (const char *)from + key.row->offset, key.row->size);
        to->given.options[key.row - option_table] = true;
    } else {
        options_give_param(to, key.scene, key.param, from->tuning.values[key.scene][key.param]);
    }
}

bool setting_is_saved(struct setting_key key)
{
    return !key.row || key.row->is_saved;
}

bool setting_is_given(const struct options *options, struct setting_key key)
{
    if (key.row)
        return options->given.options[key.row - option_table];
    return options->given.params[key.scene][key.param];
}

void setting_unmark(struct options *options, struct setting_key key)
{
    if (key.row)
        options->given.options[key.row - option_table] = false;
    else
        options->given.params[key.scene][key.param] = false;
}
