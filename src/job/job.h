/* One job: a loaded pattern is advanced, and its frames are handed to a sink. The caller fills in
 * a `struct job`, and then calls either job_analyse, if the sink runs the pattern itself, or
 * job_run_frames and job_outcome. */
#ifndef LIFE_JOB_JOB_H
#define LIFE_JOB_JOB_H

#include "job/host.h"
#include "job/schedule.h"

struct job {
    struct job_host *host;
    struct sink *sink;
    struct pattern *pattern; /* the caller's; it ends at the last generation reached */
    struct frame_schedule schedule;
    double deadline;             /* on the clock of seconds_now; may be infinite */
    uint64_t max_prescan_frames; /* a prescan stops after this many frames */
    bool unsettled;              /* set by job_end_when_settled */
};

/* Optional, before job_run_frames: runs a copy of the pattern, and ends the schedule at the
 * generation where that settles. The schedule's old end is the limit. */
MUST_CHECK enum status job_end_when_settled(struct job *job, struct error *err);

/* Runs the frames, making all the sink's calls from `begin` to `end`. If the deadline passes, it
 * writes a last frame and succeeds. */
MUST_CHECK enum status job_run_frames(struct job *job, struct error *err);

/* Fails if the time limit cut the frames short, or the pattern did not settle. This is separate
 * from job_run_frames because the output is kept in both cases. */
MUST_CHECK enum status job_outcome(const struct job *job, struct error *err);

/* Calls the sink's `examine`. At the deadline the sink reports what it can tell without running,
 * and the job fails. Sets *keep_output if what was written is to be kept in spite of a failure. */
MUST_CHECK enum status job_analyse(struct job *job, bool *keep_output, struct error *err);

#endif
