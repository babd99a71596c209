/* `ctl set` and `ctl reload`. Both log the cause of a refusal, and then have changed nothing. */
#pragma once

#include "app/app.h"

/* A caller that is not trusted may name only public files. */
bool reconfigure_set(struct app *app, const char *const *assignments, int count, bool is_trusted);
bool reconfigure_reload(struct app *app);
