#include "formats/image/available_memory.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"

#define CGROUP_ROOT "/sys/fs/cgroup"

/* Returns what follows `key` on the first line that starts with it, which is kept in `line`. */
static const char *find_value(const char *folder, const char *name, const char *key,
                              char line[PATH_MAX])
{
    char path[2 * PATH_MAX];
    bool found = false;

    snprintf(path, sizeof path, "%s/%s", folder, name);

    FILE *file = fopen(path, "re");
    if (!file)
        return "";
    while (!found && fgets(line, PATH_MAX, file))
        found = strncmp(line, key, strlen(key)) == 0;
    fclose(file);
    return found ? strsep(&(char *){line + strlen(key)}, "\n") : "";
}

static uint64_t read_number(const char *folder, const char *name, const char *key,
                            uint64_t fallback)
{
    char line[PATH_MAX], *end;
    const char *value = find_value(folder, name, key, line);
    uint64_t number = strtoull(value, &end, 10);

    return end == value ? fallback : number;
}

/*
 * A unit with ProcSubset=pid cannot see /proc/meminfo, and then half of the RAM is assumed. The
 * free RAM would be a worse guess, because the page cache takes nearly all of it in time.
 */
static uint64_t available_in_machine(void)
{
    uint64_t total_kib = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE) / 1024;

    return 1024 * read_number("/proc", "meminfo", "MemAvailable:", total_kib / 2);
}

/* Only anonymous memory counts as used, since the kernel drops cached files to make room. */
static uint64_t limit_to_cgroup(uint64_t available, const char *folder)
{
    static const char *const limits[] = {"memory.max", "memory.high"};
    uint64_t used = read_number(folder, "memory.stat", "anon ", 0);

    for (size_t i = 0; i < COUNT(limits); i++) {
        uint64_t limit = read_number(folder, limits[i], "", UINT64_MAX);

        if (limit < used + available)
            available = limit > used ? limit - used : 0;
    }
    return available;
}

uint64_t available_memory(void)
{
    char line[PATH_MAX], folder[PATH_MAX + sizeof CGROUP_ROOT];
    uint64_t available = available_in_machine();

    snprintf(folder, sizeof folder, CGROUP_ROOT "%s",
             find_value("/proc/self", "cgroup", "0::", line));
    for (; strlen(folder) >= strlen(CGROUP_ROOT); *strrchr(folder, '/') = '\0')
        available = limit_to_cgroup(available, folder);
    return available;
}
