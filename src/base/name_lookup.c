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

/* The Levenshtein distance, keeping one row of its matrix. `known` is at most 63 bytes long. */
static int edit_distance(const char *known, const char *typed)
{
    int row[64];
    int length = (int)strnlen(known, COUNT(row) - 1);

    for (int i = 0; i <= length; i++)
        row[i] = i;
    for (; *typed; typed++) {
        int diagonal = row[0]++;
        for (int i = 1; i <= length; i++) {
            int replaced = diagonal + (normalise(known[i - 1]) != normalise(*typed));
            diagonal = row[i];
            row[i] = min_int(replaced, min_int(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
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

const char *name_nearest(struct name_table names, const char *name)
{
    const char *nearest = "";
    int fewest_edits = INT_MAX;

    for (int index = 0; index < names.count; index++) {
        const char *known = name_at(names, index);
        /* A name that contains the other is near, however long: "idle-timeout" suggests "idle". */
        int edits = strcasestr(name, known) || strcasestr(known, name)
                        ? min_int(edit_distance(known, name), 2)
                        : edit_distance(known, name);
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
    snprintf(text, NAME_CHOICES_SIZE, "(nearest: %s); choose from ", name_nearest(names, unknown));

    size_t used = strlen(text);
    for (int index = 0; index < names.count; index++)
        name_list_append(text + used, NAME_CHOICES_SIZE - used, name_at(names, index));
}
