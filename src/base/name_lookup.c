#include "base/name_lookup.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "base/log.h"

const char *name_at(struct name_table names, int index)
{
    return *(const char *const *)((const char *)names.rows + (size_t)index * names.row_size);
}

static int fold(char letter)
{
    return letter == '_' ? '-' : tolower((unsigned char)letter);
}

/* Levenshtein's distance, one row at a time. */
static int distance(const char *right, const char *typed)
{
    int row[64];
    int length = (int)strnlen(right, COUNT(row) - 1);

    for (int i = 0; i <= length; i++)
        row[i] = i;
    for (; *typed; typed++) {
        int diagonal = row[0]++;
        for (int i = 1; i <= length; i++) {
            int replaced = diagonal + (fold(right[i - 1]) != fold(*typed));
            diagonal = row[i];
            row[i] = min_int(replaced, min_int(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

int name_find(struct name_table names, const char *name)
{
    for (int index = 0; index < names.count; index++) {
        if (distance(name_at(names, index), name) == 0)
            return index;
    }
    return -1;
}

const char *name_nearest(struct name_table names, const char *name)
{
    const char *nearest = "";
    int least = INT_MAX;

    for (int index = 0; index < names.count; index++) {
        const char *right = name_at(names, index);
        /* "idle-timeout" means "idle", however many letters it adds. */
        int edits = strcasestr(name, right) || strcasestr(right, name)
                        ? min_int(distance(right, name), 2)
                        : distance(right, name);
        if (edits < least) {
            least = edits;
            nearest = right;
        }
    }
    return nearest;
}

void name_list_append(char *list, size_t size, const char *name)
{
    size_t used = strlen(list);

    snprintf(list + used, size - used, "%s%s", used ? ", " : "", name);
}

int name_find_or_log(struct name_table names, const char *name, const char *where, const char *what)
{
    int found = name_find(names, name);
    char list[512] = "";

    if (found >= 0)
        return found;
    for (int index = 0; index < names.count; index++)
        name_list_append(list, sizeof list, name_at(names, index));
    log_error("%s: there is no %s '%.60s' (nearest: %s); choose from %s", where, what, name,
              name_nearest(names, name), list);
    return -1;
}
