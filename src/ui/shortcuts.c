#include "ui/shortcuts.h"

#include <stdio.h>
#include <string.h>

#include "sound/volume.h"
#include "vga/builtin_palettes.h"

enum { VOLUME_INCREMENT = 5 };

static struct readout amount_caption(const char *name, float value, float share)
{
    struct readout caption = {.line_count = 1, .has_bar = true, .bar = share};

    snprintf(caption.lines[0], sizeof caption.lines[0], "%-34s%16g", name, (double)value);
    return caption;
}

struct readout shortcuts_volume_caption(int volume, bool is_muted)
{
    return amount_caption(is_muted ? "volume (muted)" : "volume", (float)volume,
                          is_muted ? 0 : (float)volume / VOLUME_MAX);
}

static void set_param_caption(struct shortcuts *shortcuts, const struct param *param, float value)
{
    shortcuts->caption =
        amount_caption(param->name, value, (value - param->min) / (param->max - param->min));
    snprintf(shortcuts->caption.lines[1], sizeof shortcuts->caption.lines[1], "%s", param->help);
    shortcuts->caption.line_count = 2;
}

static void choose_param(struct shortcuts *shortcuts, const struct options *present, int offset)
{
    const struct fire_model *model = scenes[present->scene].model;
    int *chosen = &shortcuts->chosen_params[present->scene];

    *chosen = (*chosen + offset + model->param_count) % model->param_count;
    set_param_caption(shortcuts, &model->params[*chosen],
                      present->tuning.values[present->scene][*chosen]);
}

static void change_param(struct shortcuts *shortcuts, const struct options *present, int steps,
                         struct options *changes)
{
    int scene = present->scene, chosen = shortcuts->chosen_params[scene];
    const struct param *param = &scenes[scene].model->params[chosen];
    float value = param_add_steps(param, present->tuning.values[scene][chosen], steps);

    options_give_param(changes, scene, chosen, value);
    set_param_caption(shortcuts, param, value);
}

static void reset_params(struct shortcuts *shortcuts, int scene, struct options *changes)
{
    const struct fire_model *model = scenes[scene].model;

    for (int param = 0; param < model->param_count; param++)
        options_give_param(changes, scene, param, model->defaults[param]);
    shortcuts->caption = readout_caption("parameters reset");
}

static void change_scene(struct shortcuts *shortcuts, struct show *show, int scene,
                         struct options *changes)
{
    if (scene >= SCENE_COUNT)
        return;
    changes->scene = scene;
    options_mark_given(changes, "scene");
    show_set_paused(show, false);
    shortcuts->caption = readout_caption(scenes[scene].name);
}

/* The round goes through the built-in palettes, and then to the owner's file if there is one. */
static void change_palette(struct shortcuts *shortcuts, const struct menu_context *context,
                           int direction, struct options *changes)
{
    const char *present = context->present->palette;
    int builtin = name_find(builtin_palette_names(), present);
    /* At the first use, a saved palette may be hiding the config's file. */
    const char *own =
        builtin < 0 || shortcuts->palette_assigned ? present : context->configured->palette;

    if (!shortcuts->palette_assigned || strcmp(present, shortcuts->palette_assigned) != 0)
        snprintf(shortcuts->palette_file, sizeof shortcuts->palette_file, "%s",
                 name_find(builtin_palette_names(), own) < 0 ? own : "");

    int count = BUILTIN_PALETTE_COUNT + (shortcuts->palette_file[0] != '\0');
    int next = (builtin + direction + count) % count;
    bool goes_to_file = next == BUILTIN_PALETTE_COUNT;
    shortcuts->palette_assigned =
        goes_to_file ? shortcuts->palette_file : builtin_palettes[next].name;
    snprintf(changes->palette, sizeof changes->palette, "%s", shortcuts->palette_assigned);
    options_mark_given(changes, "palette");
    shortcuts->caption =
        readout_caption(goes_to_file ? "your palette" : shortcuts->palette_assigned);
}

static void next_view(struct shortcuts *shortcuts, struct show *show)
{
    static const char *const names[VIEW_COUNT] = {"picture", "heat", "oxygen", "fuel"};
    enum fire_view before = show_state(show)->view;

    show_next_view(show);

    enum fire_view after = show_state(show)->view;
    shortcuts->caption =
        readout_caption(after != before ? names[after] : "this scene has no other views");
}

static void change_volume(struct shortcuts *shortcuts, int volume, struct options *changes)
{
    changes->volume = clamp_int(volume, 0, VOLUME_MAX);
    options_mark_given(changes, "volume");
    shortcuts->caption = shortcuts_volume_caption(changes->volume, false);
}

bool shortcuts_act(struct shortcuts *shortcuts, struct action action, struct show *show,
                   const struct menu_context *context, struct options *changes)
{
    const struct options *present = context->present;

    shortcuts->caption.line_count = 0;
    switch (action.kind) {
    case ACTION_IGNITE:
        show_ignite(show);
        break;
    case ACTION_EXTINGUISH:
        show_extinguish(show);
        break;
    case ACTION_CHOOSE_PARAM:
        choose_param(shortcuts, present, action.number);
        break;
    case ACTION_CHANGE_PARAM:
        change_param(shortcuts, present, action.number, changes);
        break;
    case ACTION_RESET:
        reset_params(shortcuts, present->scene, changes);
        break;
    case ACTION_NEXT_SCENE:
        change_scene(shortcuts, show, (present->scene + 1) % SCENE_COUNT, changes);
        break;
    case ACTION_PREVIOUS_SCENE:
        change_scene(shortcuts, show, (present->scene + SCENE_COUNT - 1) % SCENE_COUNT, changes);
        break;
    case ACTION_SCENE:
        change_scene(shortcuts, show, action.number, changes);
        break;
    case ACTION_NEXT_PALETTE:
    case ACTION_PREVIOUS_PALETTE:
        change_palette(shortcuts, context, action.kind == ACTION_NEXT_PALETTE ? 1 : -1, changes);
        break;
    case ACTION_NEXT_VIEW:
        next_view(shortcuts, show);
        break;
    case ACTION_VOLUME:
        change_volume(shortcuts, present->volume + VOLUME_INCREMENT * action.number, changes);
        break;
    case ACTION_PAUSE:
        show_set_paused(show, !show_state(show)->is_paused);
        shortcuts->caption = readout_caption(show_state(show)->is_paused ? "paused" : "burning");
        break;
    default:
        return false;
    }
    return true;
}
