/* The logs of a fire through their lives: each burns, settles and is replaced. */
#pragma once

#include "base/random.h"
#include "fire/fluid/scenery/sprites.h"
#include "fire/fluid/scenery/wood.h"

enum { LOGS_MAX = SPRITES_MAX - 2 };

enum log_phase {
    LOG_BURNING,
    LOG_AWAITED,  /* The last log is gone, and its sprite waits outside the frame. */
    LOG_IN_PAINT, /* The sprite is being painted as the next log. */
    LOG_ARRIVING, /* It is being lowered onto the pile. */
};

struct pile_log {
    enum log_phase phase;
    double mass;          /* from 1, when it is fresh, to 0 */
    struct log_slot pose; /* its slot, varied */
    uint32_t seed;
    int sprite;
    struct rect home; /* the sprite's box before it has moved */
    float arrival;    /* from 0 to 1, while it arrives */
    int slips;        /* how often it has settled */
    float sunk;       /* in pixels */
    float fall_speed; /* in pixels a second */
};

struct log_pile {
    struct pile_log logs[LOGS_MAX];
    int count;
};

/* What happened to the pile in a step. */
struct pile_news {
    struct rect moved;  /* the part of the frame in which a sprite has moved */
    int log;            /* which */
    struct point place; /* where, on the stage */
    float strength;     /* how hard, from 0 to 1 */
};

/* Fills the layout's slots, and gives each a sprite. */
void log_pile_lay(struct log_pile *pile, const struct stage *stage, struct sprites *sprites,
                  struct random *random);

/* Lets `seconds` pass, in which each log that burns loses `mass_loss`. */
struct pile_news log_pile_step(struct log_pile *pile, const struct stage *stage,
                               struct sprites *sprites, float seconds, double mass_loss,
                               struct random *random);

/* The log as its sprite should show it. The sprite's place accounts for its sinking. */
struct log log_pile_shape(const struct pile_log *log);

/* A place on one of the logs, chosen at random, and most often near the fire's heart. */
struct point log_pile_pick(const struct log_pile *pile, struct random *random);
