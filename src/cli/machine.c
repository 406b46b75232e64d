#include "cli/machine.h"

#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/number.h"

size_t machine_cpus(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    return (size_t)max64(1, sysconf(_SC_NPROCESSORS_ONLN));
}

static size_t resource_limit(unsigned resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur
                                                                               : SIZE_MAX;
}

size_t machine_address_space(void)
{
    return min_size(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA));
}

/* The text is empty if the file cannot be read. */
static void read_text(const char *path, char *text, size_t size)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    text[descriptor < 0 ? 0 : max64(0, read(descriptor, text, size - 1))] = '\0';
    if (descriptor >= 0)
        close(descriptor);
}

/* Linux's two versions of control groups. */
static const struct hierarchy {
    const char *key; /* before the group's path in /proc/self/cgroup */
    const char *root, *limit_file;
} hierarchies[] = {
    {"::", "/sys/fs/cgroup", "memory.max"},
    {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"},
};

/* The groups above ours bind too. In a container, only the topmost may be visible. */
static size_t group_limit(const struct hierarchy *hierarchy, const char *groups)
{
    const char *group = strstr(groups, hierarchy->key);
    if (!group)
        return SIZE_MAX;
    group += strlen(hierarchy->key);
    size_t least = SIZE_MAX;
    for (int length = (int)strcspn(group, "\n"); length >= 0; length--) {
        if (group[length] != '/' && (group[length] != '\n' || length == 1))
            continue;
        char path[PATH_MAX], text[UINT128_TEXT_SIZE];
        snprintf(path, sizeof path, "%s%.*s/%s", hierarchy->root, length, group,
                 hierarchy->limit_file);
        read_text(path, text, sizeof text);
        const size_t limit = strtoull(text, NULL, 10); /* 0 for "max" */
        least = limit > 0 ? min_size(least, limit) : least;
    }
    return least;
}

size_t machine_memory(void)
{
    size_t least = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    char groups[PATH_MAX];
    read_text("/proc/self/cgroup", groups, sizeof groups);
    for (size_t i = 0; i < COUNT_OF(hierarchies); i++)
        least = min_size(least, group_limit(&hierarchies[i], groups));
    return least;
}
