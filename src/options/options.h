/* Declares every setting, and the table that the command line, the config file and --help share. */
#pragma once

#include <limits.h>

#include "base/name_lookup.h"
#include "options/diagnostics.h"
#include "options/hours/hours.h"
#include "show/tuning.h"
#include "vga/mode_request.h"

/* The values of each choice follow the order of their names in the table. */
enum { OUTPUT_AUTO, OUTPUT_KMS, OUTPUT_FBDEV, OUTPUT_TERMINAL };
enum { QUALITY_OPTION_AUTO, QUALITY_OPTION_HIGH, QUALITY_OPTION_LOW };
enum { SHAPE_OPTION_AUTO }; /* The others are 1 + an enum frame_shape. */
enum cec_option { CEC_OPTION_OFF, CEC_OPTION_REMOTE, CEC_OPTION_POWER };
enum { BLANK_OFF, BLANK_BLACK };
enum { STAY_AWAKE_INHIBITORS = 1 << 0, STAY_AWAKE_SOUND = 1 << 1 };
enum { LIST_SCENES, LIST_PARAMS, LIST_PALETTES, LIST_DISPLAYS, LIST_INPUTS, LIST_AUDIO };

enum {
    AUTOMATIC = -1, /* A number that was given as "auto" has this value. */
    TEXT_SIZE = PATH_MAX,
    OPTIONS_MAX = 64,
};

struct seed {
    bool given; /* If false, each run picks a random one. */
    uint64_t value;
};

/* Marks each setting that has been set, even if to its default. */
struct given_settings {
    bool options[OPTIONS_MAX]; /* The index is the row in option_table. */
    bool params[SCENE_COUNT][PARAMS_MAX];
};

/* No field is a pointer, so the whole can be copied. Empty text means unset. */
struct options {
    int scene; /* This is an index into `scenes`. */
    struct tuning tuning;
    char palette[TEXT_SIZE]; /* A built-in name or a path. */
    char text[TEXT_SIZE];
    char font[TEXT_SIZE];  /* A path or a fontconfig name. */
    char clock[TEXT_SIZE]; /* A strftime format. */
    char logo[TEXT_SIZE];
    int sign;      /* An enum sign_style. */
    int sign_size; /* In percent. */
    bool unlit;
    struct seed seed;
    int quality; /* QUALITY_OPTION_*. */

    int output; /* OUTPUT_*. */
    char device[TEXT_SIZE];
    char connector[TEXT_SIZE];
    struct mode_request mode;
    int shape;        /* SHAPE_OPTION_AUTO, or 1 + an enum frame_shape. */
    int scale;        /* An enum scale_mode. */
    int rotate;       /* 0 for auto, else 1 + the number of quarter turns. */
    int touch_rotate; /* 0 for auto, else 1 + the number of quarter turns. */
    int margin;       /* In percent. */
    int format;       /* An enum format_request. */
    int scaler;       /* An enum scaler_request. */
    int fps;          /* May be AUTOMATIC. */
    int vt;           /* May be AUTOMATIC. */
    bool lock;
    int cec; /* An enum cec_option. */

    int volume;                   /* 0 to VOLUME_MAX. */
    char audio_device[TEXT_SIZE]; /* An ALSA name. */

    bool saver;
    bool watch;
    nanoseconds idle;        /* May be NEVER. */
    nanoseconds blank_after; /* May be NEVER. */
    int blank;               /* BLANK_*. */
    struct hours hours;
    nanoseconds burn_down;
    int stay_awake; /* STAY_AWAKE_* bits. */

    char record[TEXT_SIZE];
    int frames; /* May be AUTOMATIC. */
    int skip;   /* In steps. */
    char config[TEXT_SIZE];
    int list; /* LIST_*, or -1 if none was asked for. */
    bool stats;
    bool restore;
    bool verbose;
    bool help;
    bool version;

    struct given_settings given;
};

/* The kind says how an option's value is written, and which type its field has. */
enum option_kind {
    OPTION_SWITCH,   /* bool. */
    OPTION_NUMBER,   /* int. If the default is "auto", that word stands for AUTOMATIC. */
    OPTION_CHOICE,   /* int: the position of the name in `argument`. */
    OPTION_SET,      /* int: one bit for each name in `argument`. The last name is for no bits. */
    OPTION_DURATION, /* nanoseconds, which may be NEVER. */
    OPTION_SPAN,     /* nanoseconds, which may be 0 but not NEVER. */
    OPTION_TEXT,     /* char[TEXT_SIZE], as are the next three. */
    OPTION_PATH,
    OPTION_PALETTE, /* The name of a built-in palette, or else a path. */
    OPTION_FONT,    /* A path, or else a fontconfig name. */
    OPTION_CLOCK,   /* A switch or a format. On the command line the value is optional. */
    OPTION_SCENE,   /* int. */
    OPTION_PARAM,   /* struct tuning. The value is NAME=VALUE, for the chosen scene. */
    OPTION_SEED,    /* struct seed. */
    OPTION_MODE,    /* struct mode_request. */
    OPTION_HOURS,   /* struct hours. */
};

struct option_row {
    const char *name; /* It serves as the long option and as the config key. */
    int letter;       /* It is 0 if there is no short option. */
    enum option_kind kind;
    size_t offset, size;       /* These place the value in struct options. */
    const char *argument;      /* --help shows this. The names of a choice are joined by |. */
    const char *default_value; /* It is parsed like any value. NULL leaves the field zero. */
    int min, max;              /* An OPTION_NUMBER must lie within these. */
    bool command_line_only;    /* It says what to do, not how, so a config file may not set it. */
    bool is_saved;             /* `ctl save` keeps it. */
    bool needs_restart;        /* It cannot change while kmsfire runs. */
    const char *help;
};

extern const struct option_row option_table[];
extern const int option_count;

/* The option must exist. */
const struct option_row *option_named(const char *name);

/* A negatable option also has a --no- form. */
bool option_is_negatable(const struct option_row *row);

/* Returns true for the words that a switch accepts, such as "yes" and "off". */
bool option_value_is_switch(const char *value);

/* Returns the index of `name`, or -1 with an error that calls it a `what`, such as "scene". */
int option_find_name(struct name_table names, const char *name, const char *what,
                     struct diagnostics *diagnostics);

/* Returns the index of a parameter of `scene`, or -1 with an error. */
int option_find_param(int scene, const char *name, struct diagnostics *diagnostics);

/* Returns true if the option may take `value` as a file's name. A font may also be a family. */
bool option_names_file(const struct option_row *row, const char *value);

/* Code that writes a field itself marks the option as given, which options_set() does too. */
void options_mark_given(struct options *options, const char *name);
bool options_is_given(const struct options *options, const char *name);
void options_give_param(struct options *options, int scene, int param, float value);

/* Sets every option to its default, and marks none as given. */
void options_init(struct options *options);

/* For a bad value, these leave `options` as it was, set diagnostics->error and return false. */
bool options_set(struct options *options, const struct option_row *row, const char *value,
                 struct diagnostics *diagnostics);
bool options_set_param(struct options *options, int scene, const char *name, const char *value,
                       struct diagnostics *diagnostics);

/*
 * Writes the value as options_set() reads it. The row must not be command_line_only. For
 * OPTION_PARAM, which stands for many values, the text is empty.
 */
void options_format(const struct options *options, const struct option_row *row,
                    char text[TEXT_SIZE]);
bool options_differ(const struct options *a, const struct options *b, const struct option_row *row);
