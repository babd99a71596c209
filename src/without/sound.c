/* Without ALSA nothing plays. The synthesiser is still there, to record WAV files. */
#include "sound/cards.h"
#include "sound/player.h"
#include "without/stand_in.h"

void sound_player_init(struct sound_player *player, struct synth *synth)
{
}
void sound_player_feed(struct sound_player *player, nanoseconds now)
{
}
void sound_player_stop(struct sound_player *player)
{
}

nanoseconds sound_player_update(struct sound_player *player, struct sound_route route,
                                nanoseconds now)
{
    return NEVER;
}

const char *sound_player_problem(const struct sound_player *player)
{
    return NULL;
}

int cards_list(FILE *stream)
{
    return 0;
}
