#include "app/control/reconfigure.h"

#include <malloc.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/control/tuning_store.h"
#include "base/clock.h"
#include "base/log.h"
#include "control/public_file.h"
#include "options/live_changes.h"
#include "options/setting_key.h"
#include "system/systemd.h"

/* These read files, which may have changed under the same name. */
enum { NEEDS_FILES = NEEDS_PALETTE | NEEDS_SIGN };

void reconfigure_get(const struct running_fire *fire, struct options *present)
{
    *present = fire->settings->options;
    playback_get_tuning(fire->playback, present);
}

bool reconfigure_take_display_change(struct running_fire *fire)
{
    bool was_outdated = fire->is_display_outdated;

    fire->is_display_outdated = false;
    return was_outdated;
}

void reconfigure_update(struct running_fire *fire)
{
    /* Opening the display would wake the monitor. */
    if (!fire->session || fire->session->takeover.display.is_blanked)
        return;
    if (reconfigure_take_display_change(fire))
        takeover_reopen_display(&fire->session->takeover, clock_now());
}

/* A display that is not showing the fire cannot be tried, and takes the settings on trust. */
static bool apply_to_display(struct running_fire *fire)
{
    fire->is_display_outdated = true;
    if (!fire->session)
        return true;
    fire->session->next_survey = 0;

    const struct display *display = &fire->session->takeover.display;
    bool was_showing = display->state == DISPLAY_READY && !display->is_blanked;
    reconfigure_update(fire);
    if (was_showing && (display->state != DISPLAY_READY || display->request_unmet))
        return log_error("%s", display->problem);
    return true;
}

/* glibc would keep the pages of the old fonts, logo and sign, which come to megabytes. */
static void return_freed_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static bool apply_to_playback(struct running_fire *fire, unsigned needs)
{
    systemd_relax_watchdog(true);
    bool is_applied = playback_reconfigure(fire->playback, needs, clock_now());
    systemd_relax_watchdog(false);
    return_freed_memory();
    return is_applied;
}

/* `needs` is what must be done even if no setting differs. */
static bool swap_in(struct running_fire *fire, const struct options *next, unsigned needs)
{
    struct options *options = &fire->settings->options;
    struct options previous;

    reconfigure_get(fire, &previous);
    needs |= options_compare(&previous, next);
    bool needs_display = needs & NEEDS_DISPLAY;

    *options = *next;
    if ((needs_display && !apply_to_display(fire)) || !apply_to_playback(fire, needs)) {
        *options = previous;
        if (needs_display)
            apply_to_display(fire);
        return false;
    }
    log_set_verbose(options->verbose);
    return true;
}

/* A name with no folder that is not a file either is that of a palette or a font family. */
static bool check_is_public(const struct options *next, struct setting_key key)
{
    char value[TEXT_SIZE];

    setting_format(next, key, value);
    if (!option_names_file(key.row, value) || is_public_file(value))
        return true;
    if (!strchr(value, '/') && access(value, F_OK) != 0)
        return true;
    return log_error("%s: only root may name %s; others may name a file that everybody can read, "
                     "in folders that only root can change",
                     key.row->name, value);
}

bool reconfigure_set(struct running_fire *fire, const char *const *assignments, int count,
                     bool is_trusted)
{
    struct diagnostics diagnostics = {0};
    struct options next;
    struct setting_key key;
    unsigned needs = 0;

    reconfigure_get(fire, &next);
    if (!diagnostics_log(&diagnostics, options_assign(&next, assignments, count, &diagnostics)))
        return false;
    for (int cursor = 0; setting_key_next(&cursor, &key) && key.row;) {
        if (!setting_is_given(&next, key))
            continue;
        if (!is_trusted && !check_is_public(&next, key))
            return false;
        needs |= key.row->needs & NEEDS_FILES;
    }
    return swap_in(fire, &next, needs);
}

/* Reading a pipe again could block the one thread for ever. */
static bool check_can_reread(const char *config_path)
{
    struct stat status;

    if (stat(config_path, &status) == 0 && !S_ISREG(status.st_mode) &&
        strcmp(config_path, "/dev/null") != 0)
        return log_error("%s is not a regular file, so it cannot be read again", config_path);
    return true;
}

bool reconfigure_reload(struct running_fire *fire)
{
    struct settings next = {.invocation = fire->settings->invocation};
    struct diagnostics diagnostics;

    if (!check_can_reread(fire->settings->options.config))
        return false;

    bool is_valid = command_line_parse(&next, &diagnostics);
    if (is_valid)
        options_defer_restarts(&next.options, &fire->settings->options, &diagnostics);
    if (!diagnostics_log(&diagnostics, is_valid))
        return false;
    tuning_store_restore(&next);
    if (!swap_in(fire, &next.options, NEEDS_FILES))
        return false;
    fire->settings->configured = next.configured;
    return true;
}
