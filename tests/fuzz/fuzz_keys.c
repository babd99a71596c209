#include "fuzz.h"

#include "input/terminal_keys.h"

/* The byte SILENCE stands for a pause in the input. */
enum { SILENCE = 0xff, CONTROL_C = 0x03 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct terminal_keys keys = {0};

    for (size_t i = 0; i < size; i++) {
        struct action action = bytes[i] == SILENCE ? terminal_keys_time_out(&keys)
                                                   : terminal_keys_feed(&keys, bytes[i]);

        assert(action.kind != ACTION_SCENE || (action.number >= 0 && action.number < 9));
    }

    /* Whatever came before, Ctrl+C must quit at once, and Q must quit after a pause. */
    struct terminal_keys after_a_pause = keys;
    terminal_keys_time_out(&after_a_pause);

    struct action by_control_c = terminal_keys_feed(&keys, CONTROL_C);
    struct action by_q = terminal_keys_feed(&after_a_pause, 'q');
    assert(by_control_c.kind == ACTION_QUIT && by_q.kind == ACTION_QUIT);
    return 0;
}
