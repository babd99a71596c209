/* How each scene sounds. */
#pragma once

/* Each figure is relative to the hearth, at the same burn rate. */
struct sound_character {
    const char *scene;
    float roar;       /* Amplitude. */
    float flutter;    /* Amplitude. */
    float hiss;       /* Amplitude. */
    float snap_rate;  /* Of the fine crackle and the ticks of embers. */
    float snap_level; /* Amplitude of the same. */
    float whoosh;     /* Amplitude. */
};

/* Returns NULL if no scene has that name. */
const struct sound_character *sound_character_of(const char *scene);
