#include "ui/ui.h"

#include <stdio.h>
#include <string.h>

#include "sound/volume.h"
#include "vga/builtin_palettes.h"

enum { CAPTION_STEPS = 150, POINTER_STEPS = 100, VOLUME_INCREMENT = 5 };

void ui_set_caption(struct ui *ui, const char *text)
{
    ui->readout = (struct readout){.line_count = 1};
    snprintf(ui->readout.lines[0], sizeof ui->readout.lines[0], "%s", text);
    ui->caption_steps_left = CAPTION_STEPS;
    ui->is_help_open = false;
}

static void set_amount_caption(struct ui *ui, const char *name, float value, float share)
{
    ui_set_caption(ui, "");
    snprintf(ui->readout.lines[0], sizeof ui->readout.lines[0], "%-34s%16g", name, (double)value);
    ui->readout.has_bar = true;
    ui->readout.bar = share;
}

void ui_set_volume_caption(struct ui *ui, int volume, bool is_muted)
{
    set_amount_caption(ui, is_muted ? "volume (muted)" : "volume", (float)volume,
                       is_muted ? 0 : (float)volume / VOLUME_MAX);
}

static void set_param_caption(struct ui *ui, const struct param *param, float value)
{
    set_amount_caption(ui, param->name, value, (value - param->min) / (param->max - param->min));
    snprintf(ui->readout.lines[1], sizeof ui->readout.lines[1], "%s", param->help);
    ui->readout.line_count = 2;
}

static void choose_param(struct ui *ui, const struct options *present, int offset)
{
    const struct fire_model *model = scenes[present->scene].model;
    int *chosen = &ui->chosen_params[present->scene];

    *chosen = (*chosen + offset + model->param_count) % model->param_count;
    set_param_caption(ui, &model->params[*chosen], present->tuning.values[present->scene][*chosen]);
}

static void change_param(struct ui *ui, const struct options *present, int steps,
                         struct options *changes)
{
    int scene = present->scene, chosen = ui->chosen_params[scene];
    const struct param *param = &scenes[scene].model->params[chosen];
    float value = param_add_steps(param, present->tuning.values[scene][chosen], steps);

    options_give_param(changes, scene, chosen, value);
    set_param_caption(ui, param, value);
}

static void reset_params(struct ui *ui, int scene, struct options *changes)
{
    const struct fire_model *model = scenes[scene].model;

    for (int param = 0; param < model->param_count; param++)
        options_give_param(changes, scene, param, model->defaults[param]);
    ui_set_caption(ui, "parameters reset");
}

static void change_scene(struct ui *ui, struct show *show, int scene, struct options *changes)
{
    if (scene >= SCENE_COUNT)
        return;
    changes->scene = scene;
    options_mark_given(changes, "scene");
    show_set_paused(show, false);
    ui_set_caption(ui, scenes[scene].name);
}

/* The round goes through the built-in palettes, and then to the owner's file if there is one. */
static void next_palette(struct ui *ui, const char *present, struct options *changes)
{
    int builtin = name_find(builtin_palette_names(), present);

    if (!ui->palette_assigned || strcmp(present, ui->palette_assigned) != 0)
        snprintf(ui->palette_file, sizeof ui->palette_file, "%s", builtin < 0 ? present : "");

    bool goes_to_file = builtin + 1 == BUILTIN_PALETTE_COUNT && ui->palette_file[0];
    ui->palette_assigned = goes_to_file
                               ? ui->palette_file
                               : builtin_palettes[(builtin + 1) % BUILTIN_PALETTE_COUNT].name;
    snprintf(changes->palette, sizeof changes->palette, "%s", ui->palette_assigned);
    options_mark_given(changes, "palette");
    ui_set_caption(ui, goes_to_file ? "your palette" : ui->palette_assigned);
}

static void next_view(struct ui *ui, struct show *show)
{
    static const char *const names[VIEW_COUNT] = {"picture", "heat", "oxygen", "fuel"};
    enum fire_view before = show_state(show)->view;

    show_next_view(show);

    enum fire_view after = show_state(show)->view;
    ui_set_caption(ui, after != before ? names[after] : "this scene has no other views");
}

static void change_volume(struct ui *ui, int volume, struct options *changes)
{
    changes->volume = clamp_int(volume, 0, VOLUME_MAX);
    options_mark_given(changes, "volume");
    ui_set_volume_caption(ui, changes->volume, false);
}

static void move_pointer(struct ui *ui, struct show *show, struct action action)
{
    struct frame_size frame = show_state(show)->frame_size;
    float centre_x = frame.width * 0.5f, centre_y = frame.height * 0.5f;
    bool is_relative = action.kind == ACTION_MOUSE;
    struct fire_touch touch = {
        .x = clamp_float(is_relative ? centre_x + ui->pointer_x + action.dx : action.x, 0,
                         frame.width - 1),
        .y = clamp_float(is_relative ? centre_y + ui->pointer_y + action.dy : action.y, 0,
                         frame.height - 1),
        .dx = action.dx,
        .dy = action.dy,
    };

    ui->pointer_x = touch.x - centre_x;
    ui->pointer_y = touch.y - centre_y;
    /* A finger needs no pointer to show where it is. */
    ui->pointer_steps_left = !is_relative && action.pressed ? 0 : POINTER_STEPS;
    if (action.pressed)
        show_touch(show, touch);
}

bool ui_act(struct ui *ui, struct action action, struct show *show, const struct options *present,
            struct options *changes)
{
    static const struct given_settings nothing;

    changes->given = nothing;
    switch (action.kind) {
    case ACTION_IGNITE:
        show_ignite(show);
        break;
    case ACTION_EXTINGUISH:
        show_extinguish(show);
        break;
    case ACTION_CHOOSE_PARAM:
        choose_param(ui, present, action.number);
        break;
    case ACTION_CHANGE_PARAM:
        change_param(ui, present, action.number, changes);
        break;
    case ACTION_RESET:
        reset_params(ui, present->scene, changes);
        break;
    case ACTION_NEXT_SCENE:
        change_scene(ui, show, (present->scene + 1) % SCENE_COUNT, changes);
        break;
    case ACTION_PREVIOUS_SCENE:
        change_scene(ui, show, (present->scene + SCENE_COUNT - 1) % SCENE_COUNT, changes);
        break;
    case ACTION_SCENE:
        change_scene(ui, show, action.number, changes);
        break;
    case ACTION_NEXT_PALETTE:
        next_palette(ui, present->palette, changes);
        break;
    case ACTION_NEXT_VIEW:
        next_view(ui, show);
        break;
    case ACTION_VOLUME:
        change_volume(ui, present->volume + VOLUME_INCREMENT * action.number, changes);
        break;
    case ACTION_PAUSE:
        show_set_paused(show, !show_state(show)->is_paused);
        ui_set_caption(ui, show_state(show)->is_paused ? "paused" : "burning");
        break;
    case ACTION_HELP:
    case ACTION_CLOSE:
        ui->is_help_open = action.kind == ACTION_HELP && !ui->is_help_open;
        if (ui->is_help_open)
            ui->readout = readout_help((enum key_device)action.number);
        ui->caption_steps_left = 0;
        break;
    case ACTION_POINT:
    case ACTION_MOUSE:
        move_pointer(ui, show, action);
        break;
    default:
        break;
    }
    return memcmp(&changes->given, &nothing, sizeof nothing) != 0;
}

const struct readout *ui_readout(const struct ui *ui)
{
    return ui->is_help_open || ui->caption_steps_left ? &ui->readout : NULL;
}

void ui_step(struct ui *ui)
{
    ui->caption_steps_left = max_int(ui->caption_steps_left - 1, 0);
    ui->pointer_steps_left = max_int(ui->pointer_steps_left - 1, 0);
}

bool ui_is_still(const struct ui *ui)
{
    return !ui->caption_steps_left && !ui->pointer_steps_left;
}

void ui_paint(const void *context, struct frame *frame, struct palette *palette)
{
    const struct ui *ui = context;
    const struct readout *readout = ui->omits_readout ? NULL : ui_readout(ui);

    if (!readout && !ui->pointer_steps_left)
        return;

    struct readout_colours colours = readout_choose_colours(palette);
    if (readout)
        readout_draw(readout, colours, frame);
    if (ui->pointer_steps_left)
        readout_draw_pointer((int)(frame->width * 0.5f + ui->pointer_x),
                             (int)(frame->height * 0.5f + ui->pointer_y), colours, frame);
}
