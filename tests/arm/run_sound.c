/*
 * Makes a sixtieth of a second of sound for each frame, so that its instructions can be counted.
 *
 * usage: run_sound SCENE BURN_RATE FRAMES
 */
#include <err.h>
#include <stdlib.h>

#include "sound/synth/synth.h"

enum { FRAMES_PER_POP = 30 };

int main(int argc, char **argv)
{
    const struct sound_character *character = argc == 4 ? sound_character_of(argv[1]) : NULL;
    struct sample samples[SAMPLE_RATE / 60];
    struct synth synth;

    if (!character)
        errx(EXIT_FAILURE, "usage: run_sound SCENE BURN_RATE FRAMES");

    struct fire_activity activity = {
        .burn_rate = strtof(argv[2], NULL),
        .embers = 1,
        .events = {{.kind = FIRE_EVENT_CRACK, .strength = 0.5f}},
    };

    synth_init(&synth, 1);
    for (long frames = strtol(argv[3], NULL, 10); frames > 0; frames--) {
        activity.event_count = frames % FRAMES_PER_POP == 0;
        synth_hear(&synth, character, &activity);
        synth_set_volume(&synth, 80, 1);
        synth_render(&synth, samples, COUNT(samples));
    }
    return EXIT_SUCCESS;
}
