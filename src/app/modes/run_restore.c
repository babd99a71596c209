#include "app/modes/run_restore.h"

#include "base/log.h"
#include "drm/card.h"
#include "drm/vt.h"
#include "system/systemd.h"

enum exit_code run_restore(const struct options *options)
{
    int number = options->vt == AUTOMATIC ? vt_active_number() : options->vt;
    int origin = systemd_load_origin();

    if (!number) {
        log_error("this machine has no VT to repair");
        return EXIT_FAILED;
    }
    if (options->vt == AUTOMATIC && card_probe(CARD_NODES) == CARD_BUSY) {
        log_error("a running program has the screen; stop it first, or name a VT with --vt");
        return EXIT_FAILED;
    }
    if (!origin)
        origin = number > LAST_LOGIN_VT ? 1 : number;
    return vt_repair(number, origin) ? EXIT_DONE : EXIT_FAILED;
}
