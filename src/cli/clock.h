#ifndef LIFE_CLI_CLOCK_H
#define LIFE_CLI_CLOCK_H

#include <time.h>

/* Seconds since some moment in the past. Cheap enough to ask at every generation. */
static inline double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
