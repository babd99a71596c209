/* Passes a user's actions to the user interface, and carries out what that asks of the app. */
#pragma once

#include "app/app.h"

/*
 * `monitor` places a touch in the frame, and without one touches are dropped. Returns true if the
 * user asks to quit, which is left to the caller, as switching VTs is.
 */
bool interaction_act(struct app *app, struct action action, const struct scaler_setup *monitor,
                     nanoseconds now);

/* Times the menu and a long press. Call it before each frame, and again by the time it returns. */
nanoseconds interaction_update(struct app *app, nanoseconds now);

/* Saves the choices of a menu that is still open. */
void interaction_finish(struct app *app);

/* Returns the seconds that the sleep timer has left, rounded up, or 0 if it is off. */
int interaction_sleep_seconds(const struct app *app, nanoseconds now);
