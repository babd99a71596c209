#include "drm/output_set.h"

#include <stdio.h>
#include <unistd.h>
#include <xf86drm.h>

void output_set_add_card(struct output_set *set, int card_fd, const char *path)
{
    struct card *card = &set->cards[set->card_count++];

    card->fd = card_fd;
    snprintf(card->path, sizeof card->path, "%s", path);
}

void output_set_add_output(struct output_set *set, struct output *output)
{
    output->flip_data = set;
    set->outputs[set->output_count++] = output;
}

void output_set_remove_output(struct output_set *set, int index)
{
    output_destroy(set->outputs[index]);
    set->output_count--;
    for (int i = index; i < set->output_count; i++)
        set->outputs[i] = set->outputs[i + 1];
}

void output_set_remove_card(struct output_set *set, int index)
{
    for (int i = set->output_count - 1; i >= 0; i--) {
        if (set->outputs[i]->card_fd == set->cards[index].fd)
            output_set_remove_output(set, i);
    }
    close(set->cards[index].fd); /* This also drops master. */
    set->cards[index] = set->cards[--set->card_count];
}

/* The output is looked up by its CRTC, because an event may arrive after its output has gone. */
static void handle_flip(int card_fd, unsigned sequence, unsigned seconds, unsigned microseconds,
                        unsigned crtc_id, void *flip_data)
{
    struct output_set *set = flip_data;

    (void)sequence, (void)seconds, (void)microseconds;
    for (int i = 0; i < set->output_count; i++) {
        struct output *output = set->outputs[i];
        if (output->card_fd == card_fd && output->crtc_id == crtc_id)
            output_flip_done(output);
    }
}

void output_set_read_events(int card_fd)
{
    drmEventContext context = {.version = 3, .page_flip_handler2 = handle_flip};

    drmHandleEvent(card_fd, &context);
}
