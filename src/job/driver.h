/* Runs an engine for the user: with progress, the reports of -v, checkpoints and an ear for
 * signals. */
#ifndef LIFE_JOB_DRIVER_H
#define LIFE_JOB_DRIVER_H

#include "cli/files/checkpoint.h"
#include "cli/options/settings.h"
#include "cli/terminal/progress.h"

/* What all the jobs of a process run with. */
struct resources {
    const struct settings *settings;
    struct budget *budget;
    struct pool *pool;
};

struct driver {
    const struct run_settings *run;
    const char *source;
    struct pattern *pattern;
    struct engine *engine; /* NULL if there is nothing to advance */
    struct progress progress;
    struct checkpoint *checkpoint; /* NULL, unless the caller sets it */
    double deadline;               /* of the advance under way, on the clock of seconds_now */
};

/* The user's choices, with a watch that heeds signals only. */
struct engine_options driver_options(const struct resources *resources);

/* For a watch that heeds signals and a deadline: whether it was the deadline. */
bool stopped_by_time(enum status status);

/* `activity` is a word for the progress bar. The driver must not move once it has started. On
 * failure there is nothing to stop. */
MUST_CHECK enum status driver_start(struct driver *driver, const struct resources *resources,
                                    struct pattern *pattern, const struct job_plan *plan,
                                    const char *activity, struct error *err);

MUST_CHECK enum status driver_advance(struct driver *driver, int64_t generation, struct error *err);

/* As driver_advance, but once `deadline` has passed it succeeds wherever the pattern is. */
MUST_CHECK enum status driver_advance_before(struct driver *driver, int64_t generation,
                                             double deadline, struct error *err);

void driver_stop(struct driver *driver);

#endif
