#include "app/soundtrack.h"

#include <math.h>

#include "base/maths.h"

void soundtrack_init(struct soundtrack *soundtrack, uint64_t seed)
{
    synth_init(&soundtrack->synth, seed);
    sound_player_init(&soundtrack->player, &soundtrack->synth);
}

static void follow_volume(struct soundtrack *soundtrack, const struct show_state *show)
{
    float volume =
        lerp((float)soundtrack->volume, (float)soundtrack->volume_before_glide, show->glide_left);

    synth_set_volume(&soundtrack->synth, soundtrack->is_muted ? 0 : (int)lroundf(volume),
                     show->is_paused ? 0 : (float)show->fade_level / DAC_FULL_LEVEL);
}

void soundtrack_follow(struct soundtrack *soundtrack, const struct show_state *show,
                       nanoseconds now)
{
    synth_hear(&soundtrack->synth, sound_character_of(scenes[show->setup.scene].name),
               &show->activity);
    follow_volume(soundtrack, show);
    sound_player_feed(&soundtrack->player, now);
}

nanoseconds soundtrack_play(struct soundtrack *soundtrack, const struct show_state *show,
                            struct sound_route route, nanoseconds now)
{
    follow_volume(soundtrack, show); /* A key acts at once, even if frames are rare. */
    return sound_player_update(&soundtrack->player, route, now);
}

void soundtrack_stop(struct soundtrack *soundtrack)
{
    sound_player_stop(&soundtrack->player);
}
