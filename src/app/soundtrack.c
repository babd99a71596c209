#include "app/soundtrack.h"

void soundtrack_init(struct soundtrack *soundtrack, uint64_t seed)
{
    synth_init(&soundtrack->synth, seed);
    sound_player_init(&soundtrack->player, &soundtrack->synth);
}

static void follow_volume(struct soundtrack *soundtrack, const struct show *show)
{
    synth_set_volume(&soundtrack->synth, show_volume(show), show_sound_fade(show));
}

void soundtrack_follow(struct soundtrack *soundtrack, const struct show *show, nanoseconds now)
{
    synth_hear(&soundtrack->synth, sound_character_of(scenes[show_burning_scene(show)].name),
               show_activity(show));
    follow_volume(soundtrack, show);
    sound_player_feed(&soundtrack->player, now);
}

nanoseconds soundtrack_play(struct soundtrack *soundtrack, const struct show *show,
                            struct sound_route route, nanoseconds now)
{
    follow_volume(soundtrack, show); /* A key acts at once, even if frames are rare. */
    return sound_player_update(&soundtrack->player, route, now);
}

void soundtrack_stop(struct soundtrack *soundtrack)
{
    sound_player_stop(&soundtrack->player);
}
