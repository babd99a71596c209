/* Every setting, and the one table that the command line, the config file and --help share. */
#pragma once

#include <limits.h>

#include "base/name_lookup.h"
#include "show/tuning.h"
#include "vga/mode_request.h"

/* Choices, in the order of their names in the table. */
enum { OUTPUT_AUTO, OUTPUT_KMS, OUTPUT_TERMINAL };
enum { QUALITY_OPTION_AUTO, QUALITY_OPTION_HIGH, QUALITY_OPTION_LOW };
enum { BLANK_OFF, BLANK_BLACK };
enum { LIST_SCENES, LIST_PARAMS, LIST_PALETTES, LIST_DISPLAYS, LIST_INPUTS };

enum { AUTOMATIC = -1, TEXT_SIZE = PATH_MAX };

struct seed {
    bool given;
    uint64_t value;
};

/* Empty text is unset. */
struct options {
    int scene;
    struct tuning tuning;
    char palette[TEXT_SIZE];
    char text[TEXT_SIZE], font[TEXT_SIZE], clock[TEXT_SIZE], logo[TEXT_SIZE];
    bool unlit;
    struct seed seed;
    int quality;

    int output;
    char device[TEXT_SIZE], connector[TEXT_SIZE];
    struct mode_request mode;
    int scale;
    int rotate; /* 0: auto; then 1 more than the quarter turns */
    int margin;
    int format;
    int fps, vt; /* or AUTOMATIC */
    bool lock;

    bool saver, watch;
    nanoseconds idle, blank_after;
    int blank;

    char record[TEXT_SIZE];
    int frames; /* or AUTOMATIC */
    int skip;
    char config[TEXT_SIZE];
    int list; /* or -1 */
    bool stats, restore, verbose, help, version;
};

enum option_kind {
    OPTION_SWITCH,
    OPTION_NUMBER, /* `preset` may be a word that stands for AUTOMATIC */
    OPTION_CHOICE,
    OPTION_DURATION, /* `preset` may be "never" */
    OPTION_TEXT,
    OPTION_PATH,
    OPTION_PALETTE,
    OPTION_CLOCK, /* its argument is optional */
    OPTION_SCENE,
    OPTION_PARAM,
    OPTION_SEED,
    OPTION_MODE,
};

struct option_row {
    const char *name;
    int letter;
    enum option_kind kind;
    size_t offset;
    const char *argument; /* for --help; the names of a choice are joined by | */
    const char *default_value;
    const char *help;
    int min, max;
    bool command_line_only;
};

extern const struct option_row option_table[];
extern const int option_count;

/* True if it has a --no- form. */
bool option_is_negatable(const struct option_row *row);

void options_init(struct options *options);

/* These log "WHERE: cause" and return false for a bad value. */
bool options_set(struct options *options, const struct option_row *row, const char *value,
                 const char *where);
bool options_set_param(struct options *options, int scene, const char *name, const char *value,
                       const char *where);
