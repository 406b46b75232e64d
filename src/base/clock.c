#include "base/clock.h"

static _Thread_local double seconds_asleep;

double seconds_worked(void)
{
    return seconds_on(CLOCK_THREAD_CPUTIME_ID) + seconds_asleep;
}

void count_as_worked(double seconds)
{
    seconds_asleep += seconds;
}
