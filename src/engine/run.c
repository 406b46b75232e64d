#include "engine/run.h"

#include "base/clock.h"

bool run_should_pause(struct run *run)
{
    if (!watch_lets_go_on(&run->watch, run->pattern->generation))
        run->stopped = true;
    return run->stopped || seconds_now() >= run->deadline;
}
