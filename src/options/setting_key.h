/*
 * A key names one value in struct options: an option such as "scene", or a parameter such as
 * "candle.wind". Code that takes keys needs no separate case for each of the two.
 */
#pragma once

#include "options/options.h"

enum { SETTING_NAME_SIZE = 64 };

struct setting_key {
    const struct option_row *row; /* A parameter has no row. */
    int scene, param;             /* Only a parameter uses these indices. */
};

/*
 * Steps through all keys: first the options that a config file may set, then each scene's
 * parameters. Start with a zeroed cursor. Returns false after the last key.
 */
bool setting_key_next(int *cursor, struct setting_key *key);

/* Finds OPTION, SCENE.PARAMETER, or a PARAMETER of `scene`. */
bool setting_key_find(const char *name, int scene, struct setting_key *key,
                      struct diagnostics *diagnostics);
void setting_key_name(struct setting_key key, char name[SETTING_NAME_SIZE]);

/* These do for any key what options_set(), options_format() and options_differ() do for a row. */
bool setting_set(struct options *options, struct setting_key key, const char *value,
                 struct diagnostics *diagnostics);
void setting_format(const struct options *options, struct setting_key key, char text[VALUE_SIZE]);
bool setting_differs(const struct options *a, const struct options *b, struct setting_key key);

void setting_copy(struct options *to, const struct options *from, struct setting_key key);

/* Returns true if `ctl save` keeps the key. */
bool setting_is_saved(struct setting_key key);

/* Setting a value marks it as given. */
bool setting_is_given(const struct options *options, struct setting_key key);
void setting_unmark(struct options *options, struct setting_key key);
