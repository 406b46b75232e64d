/* Time for measuring work and pacing reports. It never affects a result. */
#ifndef LIFE_BASE_CLOCK_H
#define LIFE_BASE_CLOCK_H

#include <math.h>
#include <stdbool.h>
#include <time.h>

static inline double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline double seconds_now(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

/* Does not read the clock if the deadline is infinite. */
static inline bool has_passed(double deadline)
{
    return deadline < INFINITY && seconds_now() >= deadline;
}

/* The CPU time of the calling thread, plus what it has given to count_as_worked. This leaves out
 * the time in which other programs had the processor. Unlike seconds_now, it costs a system call.
 */
double seconds_worked(void);

/* For time that the calling thread has slept while other threads did its work. */
void count_as_worked(double seconds);

#endif
