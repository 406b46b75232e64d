/* Jobs whose frames depend on the pattern's period: --loop and --view follow. */
#ifndef LIFE_JOB_LOOP_H
#define LIFE_JOB_LOOP_H

#include "job/job.h"

struct loop_request {
    int64_t max_period;
    struct rect window; /* of a fixed view, or empty */
    bool shows_grid;    /* on a finite grid, watch a spaceship go round instead of following it */
};

/* Optional, before job_run_frames: advances the pattern to the end of the schedule, and replaces
 * the schedule by one period from there, without the frame that would equal the first. Fails with
 * STATUS_BAD_INPUT if the frames would never repeat. */
MUST_CHECK enum status job_plan_loop(struct job *job, struct loop_request request,
                                     struct error *err);

/* Optional, before job_run_frames: sets the plan's motion, if a short search finds a period. The
 * frames alone do not show it when they span less than a period. */
MUST_CHECK enum status job_find_motion(struct job *job, struct error *err);

/* Passes the sink the `history` generations that would have come before the first frame of a loop,
 * had it always been running. Their numbers may be negative. */
MUST_CHECK enum status job_show_loop_history(struct job *job, int64_t history, struct error *err);

#endif
