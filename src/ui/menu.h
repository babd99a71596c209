/*
 * The menu, as a table of pages and rows. It knows nothing of pixels or devices, and keeps no copy
 * of any setting: it reads them from the context, and yields assignments or an action.
 */
#pragma once

#include "input/action.h"
#include "options/options.h"

enum { MENU_LINES = 8, MENU_LABEL_COLUMNS = 12, MENU_VALUE_COLUMNS = 9, MENU_PAGE_COUNT = 6 };

struct menu_context {
    const struct options *present;
    const struct options *configured; /* The owner's own values here remain on offer. */
    int sleep_minutes; /* The sleep timer has this long to run, rounded up. It is 0 if it is off. */
    bool may_quit, has_sound, has_text;
};

/* All zero is a closed menu. */
struct menu {
    bool is_open;
    int page;
    int chosen[MENU_PAGE_COUNT]; /* Each page remembers its chosen row. */
    int top;                     /* A long page has scrolled by this many rows. */
};

enum menu_key { MENU_UP, MENU_DOWN, MENU_LEFT, MENU_RIGHT, MENU_OK, MENU_BACK };

struct menu_line {
    enum { LINE_COMMAND, LINE_PAGE, LINE_CHOICE, LINE_AMOUNT } kind;
    char label[MENU_LABEL_COLUMNS + 1], value[MENU_VALUE_COLUMNS + 1];
    float share; /* An amount's bar is filled to this share, from 0 to 1. */
};

/* The view is the part of the open page that is in sight. */
struct menu_view {
    const char *title;
    const char *note; /* It stands under the lines, and may be NULL. */
    struct menu_line lines[MENU_LINES];
    int line_count, chosen;
    bool has_more_above, has_more_below;
};

void menu_open(struct menu *menu);

/* Marks any assignment as given in `changes`, and returns any action that a row asks for. */
struct action menu_press(struct menu *menu, enum menu_key key, const struct menu_context *context,
                         struct options *changes);

/* Chooses a line of the view. Returns false if that has scrolled the page under the finger. */
bool menu_choose(struct menu *menu, int line, const struct menu_context *context);

struct menu_view menu_view(const struct menu *menu, const struct menu_context *context);
