#include "base/name_lookup.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

const char *name_at(struct name_table names, int index)
{
    return *(const char *const *)((const char *)names.rows + (size_t)index * names.row_size);
}

static int normalise(char letter)
{
    return letter == '_' ? '-' : tolower((unsigned char)letter);
}

static bool is_same(char a, char b)
{
    return normalise(a) == normalise(b);
}

/*
 * Counts the letters that must be added, dropped, replaced or swapped with a neighbour (the optimal
 * string alignment distance). It keeps three rows of the matrix. `known` is at most 63 bytes long.
 */
static int edit_distance(const char *known, const char *typed)
{
    int rows[3][64];
    int length = (int)strnlen(known, COUNT(rows[0]) - 1), typed_length = (int)strlen(typed);

    for (int i = 0; i <= length; i++)
        rows[0][i] = i;
    for (int j = 1; j <= typed_length; j++) {
        int *row = rows[j % 3];
        const int *above = rows[(j + 2) % 3], *two_above = rows[(j + 1) % 3];

        row[0] = j;
        for (int i = 1; i <= length; i++) {
            int replaced = above[i - 1] + !is_same(known[i - 1], typed[j - 1]);

            row[i] = min_int(replaced, min_int(above[i], row[i - 1]) + 1);
            if (i > 1 && j > 1 && is_same(known[i - 1], typed[j - 2]) &&
                is_same(known[i - 2], typed[j - 1]))
                row[i] = min_int(row[i], two_above[i - 2] + 1);
        }
    }
    return rows[typed_length % 3][length];
}

int name_find(struct name_table names, const char *name)
{
    for (const struct name_alias *row = names.aliases; row && row->alias; row++) {
        if (edit_distance(row->alias, name) == 0)
            name = row->name;
    }
    for (int index = 0; index < names.count; index++) {
        if (edit_distance(name_at(names, index), name) == 0)
            return index;
    }
    return -1;
}

/* A part of one or two letters would begin too many words to mean anything. */
static bool begins_a_word(const char *part, const char *whole)
{
    const char *found = strcasestr(whole, part);

    return strlen(part) >= 3 && found && (found == whole || is_same(found[-1], '-'));
}

const char *name_nearest(struct name_table names, const char *name)
{
    const char *nearest = NULL;
    int fewest_edits = INT_MAX;

    for (int index = 0; index < names.count; index++) {
        const char *known = name_at(names, index);
        int edits = edit_distance(known, name);

        /* However much is added or left off, "idle-timeout" is near "idle", and "pal" "palette". */
        if (begins_a_word(known, name) || begins_a_word(name, known))
            edits = min_int(edits, 2);
        else if (edits > (int)strlen(known) / 3)
            continue;
        if (edits < fewest_edits) {
            fewest_edits = edits;
            nearest = known;
        }
    }
    return nearest;
}

void name_list_append(char *list, size_t size, const char *name)
{
    size_t used = strlen(list);

    snprintf(list + used, size - used, "%s%s", used ? ", " : "", name);
}

void name_describe_choices(struct name_table names, const char *unknown,
                           char text[NAME_CHOICES_SIZE])
{
    const char *nearest = name_nearest(names, unknown);

    if (nearest)
        snprintf(text, NAME_CHOICES_SIZE, "(nearest: %s); choose from ", nearest);
    else
        snprintf(text, NAME_CHOICES_SIZE, "(nothing similar); choose from ");

    size_t used = strlen(text);
    for (int index = 0; index < names.count; index++)
        name_list_append(text + used, NAME_CHOICES_SIZE - used, name_at(names, index));
}
