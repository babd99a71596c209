/* The cards of which we are DRM master, and the outputs on them. The set owns both. */
#pragma once

#include <limits.h>

#include "drm/output.h"

enum { CARDS_MAX = 8, OUTPUTS_MAX = 8 };

struct card {
    int fd;
    char path[PATH_MAX];
};

/* All zero is an empty set. It must not move while it has outputs: flip events point to it. */
struct output_set {
    struct card cards[CARDS_MAX];
    int card_count;
    struct output *outputs[OUTPUTS_MAX]; /* In the order in which they were found. */
    int output_count;
};

/* These take over the descriptor or the output. The caller has checked that there is room. */
void output_set_add_card(struct output_set *set, int card_fd, const char *path);
void output_set_add_output(struct output_set *set, struct output *output);

void output_set_remove_output(struct output_set *set, int index);

/* Removes the card's outputs too. The last card takes its index. */
void output_set_remove_card(struct output_set *set, int index);

/* Reads a card's page-flip events and passes each to its output. */
void output_set_read_events(int card_fd);
