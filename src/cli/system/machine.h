/* What the machine, and the limits set on this process, allow. */
#ifndef LIFE_CLI_SYSTEM_MACHINE_H
#define LIFE_CLI_SYSTEM_MACHINE_H

#include <stddef.h>

/* The CPUs that the process may run on, or its quota of them if that is less. */
size_t machine_cpus(void);

/* The smaller of the limits of `ulimit -v` and `ulimit -d`, in bytes, or SIZE_MAX. */
size_t machine_address_space(void);

/* The physical memory, or what the process's control groups allow if that is less. */
size_t machine_memory(void);

/* What the control groups allow, or SIZE_MAX: in CPUs, rounded up, and in bytes. `root` is the
 * folder that holds proc and sys: "" for the system's own. */
size_t machine_cpu_quota(const char *root);
size_t machine_memory_quota(const char *root);

#endif
