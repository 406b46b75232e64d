#include "engine/run.h"

#include "base/clock.h"

bool run_should_pause(struct run *run)
{
    const struct engine_watch *watch = &run->watch;
    if (watch->keep_going && !watch->keep_going(watch->context, run->pattern->generation))
        run->stopped = true;
    return run->stopped || seconds_now() >= run->deadline;
}
