/* Advances a pattern with an engine, while showing progress, saving the checkpoints that fall due
 * and checking for a stop request. */
#ifndef LIFE_JOB_DRIVER_H
#define LIFE_JOB_DRIVER_H

#include "job/watch.h"

struct driver {
    struct job_watch watch; /* first, so that the engine's context is also the driver */
    const char *source;
    struct pattern *pattern;
    struct engine *engine; /* NULL if there is nothing to advance */
    int64_t first_generation;
    double started; /* on the clock of seconds_now */
};

/* Prepares to advance `pattern` as far as `last_generation`, or until about `deadline`. Only
 * ACTIVITY_RUN saves checkpoints. The driver must stay at its address until it is stopped. On
 * failure there is nothing to stop. */
MUST_CHECK enum status driver_start(struct driver *driver, struct job_host *host,
                                    enum activity_kind activity, const char *source,
                                    struct pattern *pattern, int64_t last_generation,
                                    double deadline, struct error *err);

/* Once `deadline` has passed, this succeeds even if the pattern is short of `generation`. */
MUST_CHECK enum status driver_advance(struct driver *driver, int64_t generation, double deadline,
                                      struct error *err);

void driver_stop(struct driver *driver);

#endif
