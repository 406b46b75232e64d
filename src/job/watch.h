/* The engine watch that all long computations share. It reports progress to the host, and
 * interrupts the engine on a stop request, at a deadline, or when a checkpoint is due.
 *
 * A position says how far the work has come: it is a generation or, in a soup search, a number of
 * soups. */
#ifndef LIFE_JOB_WATCH_H
#define LIFE_JOB_WATCH_H

#include "job/host.h"

struct job_watch {
    struct job_host *host;
    double deadline;        /* on the clock of seconds_now; may be infinite */
    bool saves_checkpoints; /* false unless the caller sets it */
    /* An analysis may start over, or look past `last`. The progress shown does neither. */
    int64_t furthest, last;
};

/* Begins the host's progress display, which the caller ends with job_watch_end. Returns the
 * host's engine options with this watch in them. */
struct engine_options job_watch_begin(struct job_watch *watch, struct job_host *host,
                                      enum activity_kind activity, int64_t first, int64_t last,
                                      double deadline);
void job_watch_end(const struct job_watch *watch, int64_t position);

void job_watch_report(struct job_watch *watch, int64_t position);
bool job_watch_checkpoint_is_due(const struct job_watch *watch, int64_t generation);

/* Whether a computation ended with `status` because of its deadline, not a stop request. */
bool job_watch_timed_out(const struct job_watch *watch, enum status status);

/* The host's engine options, for work that has no deadline and shows no progress. */
struct engine_options job_untimed_options(struct job_host *host);

#endif
