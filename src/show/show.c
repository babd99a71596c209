/*
 * The show stands between the user's actions and the fire. It owns the fire's memory, passes the
 * controls to it at every step, and turns its frame into a picture: it draws the readout and the
 * pointer on top and loads the DAC.
 *
 * Fades are done as on a real VGA, by dimming the DAC, and leave the frame alone. A change of scene
 * starts the new fire in the old one's memory, and transition.c dissolves the last picture into it.
 */
#include "show/show.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "show/burn_down.h"
#include "show/compositor.h"
#include "show/stencil_drift.h"
#include "sound/volume.h"
#include "vga/builtin_palettes.h"
#include "vga/transition.h"

enum {
    CAPTION_STEPS = 150, /* How long a caption stays. */
    POINTER_STEPS = 100, /* How long the pointer stays after it has moved. */
    FADE_RATE = 1,       /* In brightness levels a step. A whole fade takes about a second. */
    VOLUME_INCREMENT = 5,
    FILE_PALETTE = BUILTIN_PALETTE_COUNT, /* The user's palette follows the built-in ones. */
};

struct show {
    void *fire; /* The running fire's state, in a block that fits any scene's. */
    int scene;
    enum frame_shape shape;
    struct tuning tuning;
    struct fire_controls controls;
    struct burn_down burn_down;
    struct stencil_drift drift;
    struct compositor compositor;
    uint64_t seed;
    bool unlit; /* Every scene starts cold. */
    bool lit;   /* Since it was last ignited, nothing has put it out. */
    bool paused;
    struct fire_activity activity;
    int volume;
    bool muted;

    int palette_choice; /* An index into builtin_palettes, or FILE_PALETTE. */
    int palette_count;  /* Of the choices. */
    struct palette file_palette;
    struct palette palette; /* What the fire has built from the choice, at full brightness. */
    bool palette_outdated;
    int brightness; /* 0 to DAC_FULL_LEVEL. */
    int fade_rate;  /* Added to the brightness at each step. */

    int param; /* The parameter that the arrow keys change. */
    struct readout caption;
    int caption_steps_left;
    bool help; /* The help page is open. */
    struct readout help_page;
    bool omit_readout;
    struct action pointer; /* The last pointer action, with its position in frame pixels. */
    int pointer_steps_left;

    struct picture picture;
    struct palette picture_palette; /* What the DAC was last loaded from. */
    bool has_picture;
    struct transition transition;
};

static const struct fire_model *model_of(const struct show *show)
{
    return scenes[show->scene].model;
}

static void start_scene(struct show *show, int scene)
{
    struct fire_setup setup = {
        .model = scenes[scene].model,
        .seed = show->seed,
        .lit = !show->unlit && !burn_down_is_out(&show->burn_down),
        .simd = simd_best_path(),
        .width = show->picture.frame.width,
        .height = show->picture.frame.height,
    };

    show->scene = scene;
    show->lit = setup.lit;
    show->param = 0;
    show->controls.values = show->tuning.values[scene];
    show->controls.view = VIEW_PICTURE;
    show->palette_outdated = true;
    setup.model->start(show->fire, &setup, &show->controls);
}

static void *allocate_largest_fire(void)
{
    size_t size = 0;

    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        if (scenes[scene].model->state_size > size)
            size = scenes[scene].model->state_size;
    }
    return aligned_alloc(FIRE_ALIGNMENT, (size / FIRE_ALIGNMENT + 1) * FIRE_ALIGNMENT);
}

static void resize_frame(struct show *show, enum frame_shape shape)
{
    struct frame_size size = frame_shape_size(shape);

    show->shape = shape;
    /* A monitor may be given the picture before the next one is drawn. */
    memset(show->picture.frame.pixels, 0, sizeof show->picture.frame.pixels);
    show->picture.frame.width = size.width;
    show->picture.frame.height = size.height;
    show->pointer = (struct action){.x = size.width * 0.5f, .y = size.height * 0.5f};
}

struct show *show_create(const struct show_setup *setup)
{
    struct show *show = calloc(1, sizeof *show);

    if (show)
        show->fire = allocate_largest_fire();
    if (!show || !show->fire) {
        show_destroy(show);
        return NULL;
    }
    show->tuning = setup->tuning;
    show->seed = setup->seed;
    show->unlit = setup->unlit;
    show->volume = setup->volume;
    show_set_palette(show, setup->builtin_palette, setup->file_palette);
    show->brightness = DAC_FULL_LEVEL;
    resize_frame(show, setup->shape);
    dac_init(&show->picture.dac);
    start_scene(show, setup->scene);
    return show;
}

void show_destroy(struct show *show)
{
    if (show)
        free(show->fire);
    free(show);
}

void show_set_caption(struct show *show, const char *text)
{
    show->caption = (struct readout){.line_count = 1};
    snprintf(show->caption.lines[0], sizeof show->caption.lines[0], "%s", text);
    show->caption_steps_left = CAPTION_STEPS;
    show->help = false;
}

static void set_param_caption(struct show *show)
{
    const struct param *param = &model_of(show)->params[show->param];
    float value = show->controls.values[show->param];
    struct readout *caption = &show->caption;

    show_set_caption(show, "");
    snprintf(caption->lines[0], sizeof caption->lines[0], "%-34s%16g", param->name, (double)value);
    snprintf(caption->lines[1], sizeof caption->lines[1], "%s", param->help);
    caption->line_count = 2;
    caption->has_bar = true;
    caption->bar = (value - param->min) / (param->max - param->min);
}

static void choose_param(struct show *show, int offset)
{
    int count = model_of(show)->param_count;

    show->param = (show->param + offset + count) % count;
    set_param_caption(show);
}

static void change_param(struct show *show, int steps)
{
    float *value = &show->tuning.values[show->scene][show->param];

    *value = param_add_steps(&model_of(show)->params[show->param], *value, steps);
    set_param_caption(show);
}

static void start_dissolve(struct show *show)
{
    if (show->has_picture)
        transition_start_dissolve(&show->transition, &show->picture.frame, &show->picture_palette);
}

void show_set_scene(struct show *show, int scene)
{
    if (scene == show->scene)
        return;
    start_dissolve(show);
    start_scene(show, scene);
}

static void change_scene(struct show *show, int scene)
{
    if (scene >= SCENE_COUNT)
        return;
    show_set_scene(show, scene);
    show->paused = false;
    show_set_caption(show, scenes[scene].name);
}

static void choose_palette(struct show *show, int choice)
{
    if (show->has_picture)
        transition_start_blend(&show->transition, &show->picture_palette);
    show->palette_choice = choice;
    show->palette_outdated = true;
}

void show_set_palette(struct show *show, int builtin_palette, const struct palette *file_palette)
{
    show->palette_count = BUILTIN_PALETTE_COUNT + (file_palette != NULL);
    if (file_palette)
        show->file_palette = *file_palette;
    choose_palette(show, file_palette ? FILE_PALETTE : builtin_palette);
}

int show_builtin_palette(const struct show *show)
{
    return show->palette_choice == FILE_PALETTE ? -1 : show->palette_choice;
}

void show_unpause(struct show *show)
{
    show->paused = false;
}

bool show_is_paused(const struct show *show)
{
    return show->paused;
}

bool show_is_lit(const struct show *show)
{
    return show->lit;
}

static void ignite(struct show *show)
{
    model_of(show)->ignite(show->fire);
    show->lit = true;
}

static void extinguish(struct show *show)
{
    model_of(show)->extinguish(show->fire);
    show->lit = false;
}

void show_set_tuning(struct show *show, const struct tuning *tuning)
{
    show->tuning = *tuning;
    show->palette_outdated = true;
}

static void next_palette(struct show *show)
{
    choose_palette(show, (show->palette_choice + 1) % show->palette_count);
    show_set_caption(show, show->palette_choice == FILE_PALETTE
                               ? "your palette"
                               : builtin_palettes[show->palette_choice].name);
}

static void next_view(struct show *show)
{
    static const char *const names[VIEW_COUNT] = {"picture", "heat", "oxygen", "fuel"};
    int count = model_of(show)->view_count;

    show->controls.view = ((int)show->controls.view + 1) % count;
    show_set_caption(show,
                     count > 1 ? names[show->controls.view] : "this scene has no other views");
}

static void set_volume_caption(struct show *show)
{
    struct readout *caption = &show->caption;

    show_set_caption(show, "");
    snprintf(caption->lines[0], sizeof caption->lines[0], "%-34s%16d",
             show->muted ? "volume (muted)" : "volume", show->volume);
    caption->has_bar = true;
    caption->bar = (float)show_volume(show) / VOLUME_MAX;
}

static void touch_at_pointer(struct show *show)
{
    const struct action *at = &show->pointer;

    model_of(show)->touch(show->fire,
                          (struct fire_touch){.x = at->x, .y = at->y, .dx = at->dx, .dy = at->dy});
    show->lit = true;
}

static void move_pointer(struct show *show, struct action action)
{
    if (action.kind == ACTION_MOUSE) {
        action.x = show->pointer.x + action.dx;
        action.y = show->pointer.y + action.dy;
    }
    action.x = clamp_float(action.x, 0, show->picture.frame.width - 1);
    action.y = clamp_float(action.y, 0, show->picture.frame.height - 1);
    show->pointer = action;
    /* A finger needs no pointer to show where it is. */
    show->pointer_steps_left = action.kind == ACTION_POINT && action.pressed ? 0 : POINTER_STEPS;
    if (action.pressed && !show->paused)
        touch_at_pointer(show);
}

void show_act(struct show *show, struct action action)
{
    switch (action.kind) {
    case ACTION_IGNITE:
        ignite(show);
        break;
    case ACTION_EXTINGUISH:
        extinguish(show);
        break;
    case ACTION_CHOOSE_PARAM:
        choose_param(show, action.number);
        break;
    case ACTION_CHANGE_PARAM:
        change_param(show, action.number);
        break;
    case ACTION_RESET:
        tuning_reset_scene(&show->tuning, show->scene);
        show_set_caption(show, "parameters reset");
        break;
    case ACTION_NEXT_SCENE:
        change_scene(show, (show->scene + 1) % SCENE_COUNT);
        break;
    case ACTION_PREVIOUS_SCENE:
        change_scene(show, (show->scene + SCENE_COUNT - 1) % SCENE_COUNT);
        break;
    case ACTION_SCENE:
        change_scene(show, action.number);
        break;
    case ACTION_NEXT_PALETTE:
        next_palette(show);
        break;
    case ACTION_NEXT_VIEW:
        next_view(show);
        break;
    case ACTION_PAUSE:
        show->paused = !show->paused;
        show_set_caption(show, show->paused ? "paused" : "burning");
        break;
    case ACTION_HELP:
        show->help = !show->help;
        show->help_page = readout_help((enum key_device)action.number);
        show->caption_steps_left = 0;
        break;
    case ACTION_CLOSE:
        show->help = false;
        show->caption_steps_left = 0;
        break;
    case ACTION_VOLUME:
        show_set_volume(show, show->volume + VOLUME_INCREMENT * action.number);
        set_volume_caption(show);
        break;
    case ACTION_MUTE:
        show->muted = !show->muted;
        set_volume_caption(show);
        break;
    case ACTION_POINT:
    case ACTION_MOUSE:
        move_pointer(show, action);
        return;
    case ACTION_NONE:
    case ACTION_SAVE:
    case ACTION_CLOSE_OR_QUIT:
    case ACTION_QUIT:
    case ACTION_SWITCH_VT:
        return;
    }
    show->palette_outdated = true;
}

void show_set_shape(struct show *show, enum frame_shape shape)
{
    if (shape == show->shape)
        return;
    resize_frame(show, shape);
    show->paused = false; /* The new fire has nothing to show before its first step. */
    show_set_stencil(show, NULL);
    show_set_overlay(show, NULL);
    compositor_end_fade(&show->compositor);
    start_scene(show, show->scene);
}

enum frame_shape show_shape(const struct show *show)
{
    return show->shape;
}

struct frame_size show_frame_size(const struct show *show)
{
    return (struct frame_size){show->picture.frame.width, show->picture.frame.height};
}

void show_set_stencil(struct show *show, const struct stencil *stencil)
{
    /* A burning sign takes the place of the scene's own fuel, as abruptly as a new scene would. */
    if ((stencil != NULL) != show->drift.has_stencil && !show->paused)
        start_dissolve(show);
    if (stencil)
        stencil_drift_set(&show->drift, stencil);
    else
        stencil_drift_clear(&show->drift);
    show->controls.stencil = stencil_drift_advance(&show->drift, 0);
}

void show_set_overlay(struct show *show, const struct overlay *overlay)
{
    compositor_set(&show->compositor, overlay);
    if (show->paused) /* No steps will run the cross-fade. */
        compositor_end_fade(&show->compositor);
    show->controls.headroom = compositor_headroom(&show->compositor);
}

void show_set_quality(struct show *show, enum fire_quality quality)
{
    show->controls.quality = quality;
}

void show_omit_readout(struct show *show)
{
    show->omit_readout = true;
}

void show_fade_in(struct show *show)
{
    show->brightness = 0;
    show->fade_rate = FADE_RATE;
    show->transition.remaining = 0; /* The last picture may be hours old. */
    show->has_picture = false;
}

void show_fade_out(struct show *show)
{
    show->fade_rate = -FADE_RATE;
}

void show_black_out(struct show *show)
{
    show->brightness = 0;
    show->fade_rate = 0;
}

void show_set_fire_level(struct show *show, float level)
{
    show->burn_down.wanted_depth = 1 - level;
}

static void step_fade(struct show *show)
{
    show->brightness = clamp_int(show->brightness + show->fade_rate, 0, DAC_FULL_LEVEL);
    if (show->brightness == 0 || show->brightness == DAC_FULL_LEVEL)
        show->fade_rate = 0;
    transition_advance(&show->transition, 1.0f / (float)show_steps_per_second(show));
}

static void step_fire(struct show *show, float seconds)
{
    const struct fire_model *model = model_of(show);
    enum burn_down_event event = burn_down_advance(&show->burn_down, seconds);
    float values[PARAMS_MAX];
    struct fire_controls controls =
        burn_down_apply(&show->burn_down, model, &show->controls, values);

    if (event == BURN_DOWN_EXTINGUISH)
        extinguish(show);
    else if (event == BURN_DOWN_KINDLE && !show->unlit && !show->lit)
        ignite(show);
    model->step(show->fire, &controls);
    model->report(show->fire, &show->activity);
}

static void draw_fire(struct show *show)
{
    float values[PARAMS_MAX];
    struct fire_controls controls =
        burn_down_apply(&show->burn_down, model_of(show), &show->controls, values);

    model_of(show)->draw(show->fire, &controls, &show->picture.frame);
}

void show_step(struct show *show)
{
    step_fade(show);
    show->caption_steps_left = max_int(show->caption_steps_left - 1, 0);
    show->pointer_steps_left = max_int(show->pointer_steps_left - 1, 0);
    show->activity.event_count = 0;
    if (show->paused)
        return;

    float seconds = 1.0f / (float)show_steps_per_second(show);
    show->controls.stencil = stencil_drift_advance(&show->drift, seconds);
    step_fire(show, seconds);
    compositor_advance(&show->compositor, seconds, &show->activity);
}

int show_steps_per_second(const struct show *show)
{
    return model_of(show)->steps_per_second;
}

bool show_is_still(const struct show *show)
{
    if (show->fade_rate)
        return false;
    if (show->brightness == 0)
        return true;
    return show->paused && show->transition.remaining == 0 && !show->caption_steps_left &&
           !show->pointer_steps_left;
}

int show_burning_scene(const struct show *show)
{
    return show->scene;
}

const struct fire_activity *show_activity(const struct show *show)
{
    return &show->activity;
}

void show_set_volume(struct show *show, int volume)
{
    show->volume = clamp_int(volume, 0, VOLUME_MAX);
    show->muted = false;
}

int show_volume(const struct show *show)
{
    return show->muted ? 0 : show->volume;
}

float show_sound_fade(const struct show *show)
{
    return show->paused ? 0 : (float)show->brightness / DAC_FULL_LEVEL;
}

static void update_palette(struct show *show)
{
    const struct fire_model *model = model_of(show);
    struct palette ramp = show->file_palette;

    if (show->palette_choice != FILE_PALETTE)
        builtin_palette_expand(&builtin_palettes[show->palette_choice], model->white_index, &ramp);

    const struct palette *chosen = show->palette_choice == PALETTE_FIRE ? NULL : &ramp;
    model->build_palette(model, &show->controls, chosen, &show->palette);
    compositor_set_ramp(&show->compositor, model, chosen);
    show->palette_outdated = false;
}

const struct picture *show_draw(struct show *show)
{
    const struct readout *readout = show->omit_readout ? NULL : show_readout(show);
    struct frame *frame = &show->picture.frame;

    if (show->palette_outdated)
        update_palette(show);
    struct palette palette = show->palette; /* A copy, as what is drawn over the fire changes it. */

    draw_fire(show);
    compositor_draw(&show->compositor, model_of(show), frame, &palette);
    transition_apply(&show->transition, frame, &palette);
    if (readout || show->pointer_steps_left) {
        struct readout_colours colours = readout_choose_colours(&palette);
        if (readout)
            readout_draw(readout, colours, frame);
        if (show->pointer_steps_left)
            readout_draw_pointer((int)show->pointer.x, (int)show->pointer.y, colours, frame);
    }
    show->picture_palette = palette;
    show->has_picture = true;
    dac_load(&show->picture.dac, &palette, show->brightness);
    return &show->picture;
}

const struct readout *show_readout(const struct show *show)
{
    if (show->help)
        return &show->help_page;
    return show->caption_steps_left ? &show->caption : NULL;
}

const struct tuning *show_tuning(const struct show *show)
{
    return &show->tuning;
}
