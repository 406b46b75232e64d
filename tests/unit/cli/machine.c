/* The limits of control groups, read from files that stand in for /proc and /sys. */
#include "cli/system/machine.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "../support/support.h"

#define GROUPS "proc/self/cgroup"
#define TOP "sys/fs/cgroup/"

enum { MOST_FILES = 5 };

static const struct {
    size_t cpus, bytes;
    struct file {
        const char *name, *text;
    } files[MOST_FILES];
} cases[] = {
    {SIZE_MAX, SIZE_MAX, {{0}}},
    {SIZE_MAX,
     SIZE_MAX,
     {{GROUPS, "0::/\n"}, {TOP "cpu.max", "max 100000\n"}, {TOP "memory.max", "max\n"}}},
    {2,
     4096,
     {{GROUPS, "0::/\n"}, {TOP "cpu.max", "200000 100000\n"}, {TOP "memory.max", "4096\n"}}},
    {1, SIZE_MAX, {{GROUPS, "0::/hidden/group\n"}, {TOP "cpu.max", "1000 100000\n"}}},
    {3,
     SIZE_MAX,
     {{GROUPS, "0::/a/b\n"},
      {TOP "a/b/cpu.max", "800000 100000\n"},
      {TOP "a/cpu.max", "125000 50000\n"},
      {TOP "other/cpu.max", "100000 100000\n"}}},
    {4,
     8192,
     {{GROUPS, "5:cpuset:/x\n4:memory:/m\n3:cpuacct,cpu:/a\n0::/\n"},
      {TOP "cpu/a/cpu.cfs_quota_us", "200000\n"},
      {TOP "cpu/a/cpu.cfs_period_us", "50000\n"},
      {TOP "memory/m/memory.limit_in_bytes", "8192\n"}}},
    {SIZE_MAX,
     SIZE_MAX,
     {{GROUPS, "3:cpu,cpuacct:/\n"},
      {TOP "cpu/cpu.cfs_quota_us", "-1\n"},
      {TOP "cpu/cpu.cfs_period_us", "100000\n"}}},
};

static void put(const char *root, struct file file)
{
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s", root, file.name);
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, S_IRWXU);
    }
    FILE *stream = fopen(path, "w");
    ck_assert(stream && fputs(file.text, stream) >= 0 && fclose(stream) == 0);
}

/* With the folders that this leaves empty. */
static void take_away(const char *root, struct file file)
{
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s", root, file.name);
    while (strcmp(path, root) != 0 && remove(path) == 0)
        *strrchr(path, '/') = '\0';
}

START_TEST(quotas)
{
    char root[] = "machine-XXXXXX";
    ck_assert(mkdtemp(root));
    for (const struct file *file = cases[_i].files; file->name; file++)
        put(root, *file);
    const size_t cpus = machine_cpu_quota(root), bytes = machine_memory_quota(root);
    for (const struct file *file = cases[_i].files; file->name; file++)
        take_away(root, *file);
    ck_assert_int_eq(remove(root), 0);
    ck_assert_uint_eq(cpus, cases[_i].cpus);
    ck_assert_uint_eq(bytes, cases[_i].bytes);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, quotas, 0, COUNT_OF(cases));
}
