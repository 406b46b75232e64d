/* Runs a copy of a pattern, and leaves the pattern as it is. */
#ifndef LIFE_ANALYSIS_PERIOD_REPLAY_H
#define LIFE_ANALYSIS_PERIOD_REPLAY_H

#include "engine/engine.h"

/* Set `start` and `options`, and zero the rest. It must not move once it has run. */
struct replay {
    const struct pattern *start;
    const struct engine_options *options;
    struct pattern pattern; /* it only borrows the comments */
    struct engine *engine;
};

/* Brings `pattern` to this many generations after the start. It never goes back. */
MUST_CHECK enum status replay_to(struct replay *replay, int64_t age, struct error *err);
void replay_release(struct replay *replay);

#endif
