#include "input/keymap.h"

#include "input/key_table.h"

/* Returns whether `value` is the binding's first code or character, or one of those after it. */
static bool covers(const struct key_binding *binding, unsigned first, unsigned value)
{
    return first && value >= first && value - first <= (unsigned)binding->following;
}

static struct action action_of(const struct key_binding *binding, unsigned offset)
{
    return (struct action){.kind = binding->action, .number = binding->number + (int)offset};
}

struct action keymap_action(struct keystroke key)
{
    unsigned held = (key.shift ? MODIFIER_SHIFT : 0) | (key.control ? MODIFIER_CONTROL : 0) |
                    (key.alt ? MODIFIER_ALT : 0);
    const struct key_binding *found = NULL;
    bool repeats = false;

    for (const struct key_row *row = key_table; row < key_table + KEY_ROWS; row++) {
        for (int i = 0; i < BINDINGS_PER_ROW_MAX; i++) {
            const struct key_binding *binding = &row->bindings[i];
            if (!covers(binding, binding->code, key.code) || (binding->modifiers & ~held))
                continue;

            /* A binding with modifiers wins over the plain key: Ctrl+C is not C. */
            if (!found || binding->modifiers) {
                found = binding;
                repeats = row->repeats && binding->number;
            }
        }
    }
    if (!found || (key.repeated && !repeats))
        return (struct action){.kind = ACTION_NONE};

    struct action action = action_of(found, key.code - found->code);
    action.device = key.device;
    return action;
}

struct action keymap_character_action(uint8_t character)
{
    /* tolower() will not do, because its result depends on the locale. */
    unsigned lower = character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;

    for (const struct key_row *row = key_table; row < key_table + KEY_ROWS; row++) {
        for (int i = 0; i < BINDINGS_PER_ROW_MAX; i++) {
            const struct key_binding *binding = &row->bindings[i];
            unsigned first = (uint8_t)binding->character;

            if (covers(binding, first, lower))
                return action_of(binding, lower - first);
        }
    }
    return (struct action){.kind = ACTION_NONE};
}
