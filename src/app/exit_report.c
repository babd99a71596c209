#include "app/exit_report.h"

#include <string.h>

static void print_for_shell(const char *text)
{
    char printable[TEXT_SIZE];

    snprintf(printable, sizeof printable, "%s", text);
    make_printable(printable);
    putchar('\'');
    for (const char *at = printable; *at; at++) {
        if (*at == '\'')
            fputs("'\\'", stdout);
        putchar(*at);
    }
    putchar('\'');
}

static void print_scene(int scene, const struct options *at_start, const struct options *at_end)
{
    const struct option_row *palette = option_named("palette");
    const struct fire_model *model = scenes[scene].model;
    const float *before = at_start->tuning.values[scene], *after = at_end->tuning.values[scene];
    bool has_new_palette = options_differ(at_start, at_end, palette);
    bool has_changed = scene == at_end->scene && has_new_palette;

    for (int i = 0; i < model->param_count; i++)
        has_changed |= after[i] != before[i];
    if (!has_changed)
        return;
    printf("--scene %s", scenes[scene].name);
    for (int i = 0; i < model->param_count; i++) {
        if (after[i] != before[i] || after[i] != model->defaults[i])
            printf(" --set %s=%g", model->params[i].name, (double)after[i]);
    }
    if (option_names_file(palette, at_end->palette)) {
        fputs(" --palette ", stdout);
        print_for_shell(at_end->palette);
    } else if (has_new_palette || strcmp(at_end->palette, palette->default_value) != 0) {
        printf(" --palette %s", at_end->palette);
    }
    putchar('\n');
}

void exit_report_print(const struct options *at_start, const struct options *at_end)
{
    for (int scene = 0; scene < SCENE_COUNT; scene++)
        print_scene(scene, at_start, at_end);
}
