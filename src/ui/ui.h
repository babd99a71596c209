/*
 * The user interface in the frame: the readout and the mouse pointer. It turns each action into a
 * call to the show or into assignments to the settings, and keeps no copy of any setting.
 */
#pragma once

#include "options/options.h"
#include "show/show.h"
#include "ui/readout.h"

/* All zero is a user interface with nothing open. */
struct ui {
    bool omits_readout; /* The caller sets this if it prints ui_readout() itself. */

    struct readout readout;
    bool is_help_open;
    int caption_steps_left;
    int chosen_params[SCENE_COUNT]; /* The arrow keys change this parameter of each scene. */

    /* The palette key returns to the owner's file for as long as nothing else sets the palette. */
    char palette_file[TEXT_SIZE];
    const char *palette_assigned;

    float pointer_x, pointer_y; /* These count frame pixels from the centre. */
    int pointer_steps_left;
};

/*
 * Pointer actions must be in frame pixels. Muting, saving, quitting and VT switches are left to the
 * caller. Returns true if it has put assignments into `changes`, which the caller then applies.
 */
bool ui_act(struct ui *ui, struct action action, struct show *show, const struct options *present,
            struct options *changes);

/* A caption stays in the readout for a few seconds. */
void ui_set_caption(struct ui *ui, const char *text);
void ui_set_volume_caption(struct ui *ui, int volume, bool is_muted);

/* Returns NULL while there is no readout to show. */
const struct readout *ui_readout(const struct ui *ui);

void ui_step(struct ui *ui);

/* Returns true if further steps would not change what it draws. */
bool ui_is_still(const struct ui *ui);

/* This painter takes a struct ui as its context. */
show_painter ui_paint;
