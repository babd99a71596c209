#include "tests/unit/app/fake_peripherals.h"

#include "input/cec.h"
#include "sound/player.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

struct fake_peripherals fake_peripherals;

nanoseconds cec_update(struct cec *cec, const struct cec_setup *setup, enum screen_use screen,
                       nanoseconds now)
{
    fake_peripherals.uses_cec = setup->is_enabled;
    fake_peripherals.switches_power = setup->switches_power;
    return NEVER;
}

void cec_finish(struct cec *cec)
{
}

const char *cec_problem(const struct cec *cec)
{
    return fake_peripherals.cec_problem;
}

void sound_player_init(struct sound_player *player, struct synth *synth)
{
}

nanoseconds sound_player_update(struct sound_player *player, struct sound_route route,
                                nanoseconds now)
{
    return NEVER;
}

void sound_player_feed(struct sound_player *player, nanoseconds now)
{
}

void sound_player_stop(struct sound_player *player)
{
}

const char *sound_player_problem(const struct sound_player *player)
{
    return fake_peripherals.sound_problem;
}
/* NOLINTEND(misc-unused-parameters) */
