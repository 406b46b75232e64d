#include "cli/system/machine.h"

#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/number.h"

static size_t limit_in_bytes(struct rlimit limit)
{
    return limit.rlim_cur == RLIM_INFINITY ? SIZE_MAX : (size_t)limit.rlim_cur;
}

size_t machine_address_space(void)
{
    struct rlimit data = {.rlim_cur = RLIM_INFINITY}, all = data;
    getrlimit(RLIMIT_DATA, &data);
#ifdef RLIMIT_AS /* OpenBSD has none */
    getrlimit(RLIMIT_AS, &all);
#endif
    return min_size(limit_in_bytes(data), limit_in_bytes(all));
}

/* Reads the start of a file into `text`, which is left empty if the file cannot be read. */
static void read_text(const char *path, char *text, size_t size)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    text[descriptor < 0 ? 0 : max64(0, read(descriptor, text, size - 1))] = '\0';
    if (descriptor >= 0)
        close(descriptor);
}

/* Reads the first two numbers of a cgroup file. A number that is missing, "max" or negative
 * becomes 0, which stands for no limit. */
static void read_numbers(size_t numbers[2], const char *folder, const char *name)
{
    char path[PATH_MAX], text[2 * UINT128_TEXT_SIZE] = "", *at = text;
    if (snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path)
        read_text(path, text, sizeof text);
    for (size_t i = 0; i < 2; i++)
        numbers[i] = (size_t)max64(0, strtoll(at, &at, 10));
}

/* Where to find a limit, in either version 1 or version 2 of Linux's control groups. */
struct cgroup_limit {
    const char *controller; /* as /proc/self/cgroup and /sys/fs/cgroup name it; "" in version 2 */
    const char *file;
    /* A CPU limit is the time allowed in each period, so it is divided by the period. Version 1
     * keeps the period in this file. Version 2 puts it after the limit in `file`. */
    const char *period_file;
};

/* Returns the limit of one cgroup in bytes or in CPUs, rounded up, or SIZE_MAX if it has none. */
static size_t read_limit(const struct cgroup_limit *where, const char *folder)
{
    size_t numbers[3];
    read_numbers(numbers, folder, where->file);
    if (numbers[0] == 0)
        return SIZE_MAX;
    if (where->period_file)
        read_numbers(numbers + 1, folder, where->period_file);
    return 1 + (numbers[0] - 1) / max_size(numbers[1], 1);
}

/* `groups` is the text of /proc/self/cgroup, whose lines are NUMBER:CONTROLLER,CONTROLLER:PATH.
 * Returns the path on the line that names `controller`, or NULL. */
static const char *find_group(const char *groups, const char *controller)
{
    for (const char *at = groups; (at = strchr(at, ':')); at += strcspn(at, "\n")) {
        bool found = false;
        do {
            const size_t length = strcspn(++at, ",:");
            found |= length == strlen(controller) && strncmp(at, controller, length) == 0;
            at += length;
        } while (*at == ',');
        if (found && *at == ':')
            return at + 1;
    }
    return NULL;
}

/* Returns the smallest limit of our cgroup and its ancestors, since all of them apply. In a
 * container, only the topmost may be visible. */
static size_t group_limit(const char *root, const struct cgroup_limit *where, const char *groups)
{
    const char *group = find_group(groups, where->controller);
    if (!group)
        return SIZE_MAX;
    size_t least = SIZE_MAX;
    for (int length = (int)strcspn(group, "\n"); length >= 0; length--) {
        if (group[length] != '/' && (group[length] != '\n' || length == 1))
            continue;
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%.*s", root, where->controller, length,
                 group);
        least = min_size(least, read_limit(where, folder));
    }
    return least;
}

static size_t least_limit(const char *root, const struct cgroup_limit versions[2])
{
    char path[PATH_MAX], groups[PATH_MAX];
    snprintf(path, sizeof path, "%s/proc/self/cgroup", root);
    read_text(path, groups, sizeof groups);
    return min_size(group_limit(root, &versions[0], groups),
                    group_limit(root, &versions[1], groups));
}

size_t machine_cpu_quota(const char *root)
{
    static const struct cgroup_limit versions[] = {{"cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"},
                                                   {"", "cpu.max", NULL}};
    return least_limit(root, versions);
}

size_t machine_memory_quota(const char *root)
{
    static const struct cgroup_limit versions[] = {{"memory", "memory.limit_in_bytes", NULL},
                                                   {"", "memory.max", NULL}};
    return least_limit(root, versions);
}

static size_t usable_cpus(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    return (size_t)max64(1, sysconf(_SC_NPROCESSORS_ONLN));
}

size_t machine_cpus(void)
{
    return min_size(usable_cpus(), machine_cpu_quota(""));
}

size_t machine_memory(void)
{
    return min_size((size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE),
                    machine_memory_quota(""));
}
