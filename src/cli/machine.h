/* What the machine, and the limits set on this process, allow. */
#ifndef LIFE_CLI_MACHINE_H
#define LIFE_CLI_MACHINE_H

#include <stddef.h>

size_t machine_cpus(void);

/* The bytes that `ulimit -v` and `ulimit -d` leave, or SIZE_MAX. */
size_t machine_address_space(void);

/* The physical memory, or what the process's control groups allow if that is less. */
size_t machine_memory(void);

#endif
