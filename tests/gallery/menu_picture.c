/* Records the open menu for the docs, which --record cannot, since it takes no keys. */
#include "app/interaction.h"
#include "app/modes/modes.h"
#include "options/command_line.h"

int main(int argc, char **argv)
{
    static struct settings settings;
    static struct app app;
    struct diagnostics diagnostics;

    settings.invocation = (struct invocation){.argc = argc, .argv = argv};
    if (!diagnostics_log(&diagnostics, command_line_parse(&settings, &diagnostics)) ||
        app_init(&app, &settings) != EXIT_DONE)
        return EXIT_BAD_INPUT;
    interaction_act(&app, (struct action){.kind = ACTION_MENU}, NULL, 0);
    interaction_act(&app, (struct action){ACTION_CHOOSE_PARAM, .number = 1}, NULL, 0);
    return run_record(&(struct playback){.app = &app});
}
