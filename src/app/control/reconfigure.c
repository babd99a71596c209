#include "app/control/reconfigure.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/tuning_store.h"
#include "control/public_file.h"
#include "options/command_line.h"
#include "options/live_changes.h"

/* A name with no folder that is not a file either is that of a palette or a font family. */
static bool check_is_public(const struct options *next, struct setting_key key)
{
    char value[VALUE_SIZE];

    setting_format(next, key, value);
    if (!option_names_file(key.row, value) || is_public_file(value))
        return true;
    if (!strchr(value, '/') && access(value, F_OK) != 0)
        return true;
    return log_error("%s: only root may name %s; others may name a file that everybody can read, "
                     "in folders that only root can change",
                     key.row->name, value);
}

bool reconfigure_set(struct app *app, const char *const *assignments, int count, bool is_trusted)
{
    struct diagnostics diagnostics = {0};
    struct options changes = *app->options;
    struct setting_key key;

    if (!diagnostics_log(&diagnostics, options_assign(&changes, assignments, count, &diagnostics)))
        return false;
    for (int cursor = 0; !is_trusted && setting_key_next(&cursor, &key) && key.row;) {
        if (setting_is_given(&changes, key) && !check_is_public(&changes, key))
            return false;
    }
    if (!app_change(app, &changes))
        return false;
    diagnostics.warning_count = 0;
    if (options_is_given(&changes, "hours") || options_is_given(&changes, "holidays"))
        settings_check_holidays(app->settings, &diagnostics);
    return diagnostics_log(&diagnostics, true);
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

bool reconfigure_reload(struct app *app)
{
    struct settings next = {.invocation = app->settings->invocation};
    struct diagnostics diagnostics;

    if (!check_can_reread(app->options->config))
        return false;

    bool is_valid = command_line_parse(&next, &diagnostics);
    if (is_valid)
        settings_defer_restarts(&next, app->options, &diagnostics);
    if (diagnostics_log(&diagnostics, is_valid)) {
        tuning_store_restore(&next, false);
        if (app_reload(app, &next))
            return true;
    }
    plan_finish(&next.plan);
    return false;
}
