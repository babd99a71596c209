/* How each scene sounds. */
#pragma once

/* Each figure is relative to the hearth at the same burn rate. All but snap_rate are amplitudes. */
struct sound_character {
    const char *scene;
    float roar;
    float flutter;
    float hiss;
    float snap_rate; /* Snaps are the fine crackle and the ticks of embers. */
    float snap_level;
    float whoosh;
};

/* Returns NULL if no scene has that name. */
const struct sound_character *sound_character_of(const char *scene);
