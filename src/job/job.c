#include "job/job.h"

#include <inttypes.h>

#include "analysis/objects/apgcode.h"
#include "analysis/settle/settle.h"
#include "base/clock.h"
#include "job/watch.h"

enum status job_end_when_settled(struct job *job, struct error *err)
{
    struct frame_schedule *schedule = &job->schedule;
    const int64_t limit = schedule->plan.last_generation;
    /* The pattern is run again for its frames, so half of the time is kept for that. */
    struct job_watch watch;
    const struct engine_options options =
        job_watch_begin(&watch, job->host, ACTIVITY_SETTLING, job->pattern->generation, limit,
                        (seconds_now() + job->deadline) / 2);
    struct settling settling;
    const enum status status = settle(&settling, job->pattern, limit, &options, err);
    job_watch_end(&watch, watch.furthest);
    if (job_watch_timed_out(&watch, status)) {
        schedule->out_of_time = true;
        schedule_end_at(schedule, watch.furthest);
        return STATUS_OK;
    }
    TRY(status);
    job->unsettled = !settling.settled;
    if (settling.settled)
        schedule_end_at(schedule, settling.generation);
    return STATUS_OK;
}

enum status job_outcome(const struct job *job, struct error *err)
{
    if (job->schedule.out_of_time)
        return fail(err, STATUS_LIMIT, "the time limit ended the run at generation %" PRId64,
                    job->pattern->generation);
    if (job->unsettled)
        return fail(err, STATUS_LIMIT,
                    "not seen to settle by generation %" PRId64 "%s; -n sets the limit",
                    job->schedule.plan.last_generation,
                    rule_has_objects(job->pattern->rule)
                        ? ""
                        : " (under this rule the whole pattern must come back)");
    return STATUS_OK;
}

enum status job_analyse(struct job *job, bool *keep_output, struct error *err)
{
    struct sink *sink = job->sink;
    struct job_plan plan = job->schedule.plan;
    struct job_watch watch;
    struct engine_options options =
        job_watch_begin(&watch, job->host, ACTIVITY_ANALYSIS, plan.first_generation,
                        plan.last_generation, job->deadline);
    enum status status = sink->ops->examine(sink, job->pattern, &plan, &options, keep_output, err);
    job_watch_end(&watch, watch.furthest);
    if (!job_watch_timed_out(&watch, status))
        return status;
    plan.is_out_of_time = true;
    options = job_untimed_options(job->host);
    status = sink->ops->examine(sink, job->pattern, &plan, &options, keep_output, err);
    if (status == STATUS_OK || !*keep_output)
        return status;
    return fail(err, STATUS_LIMIT, "the time limit ended the analysis at generation %" PRId64,
                watch.furthest);
}
