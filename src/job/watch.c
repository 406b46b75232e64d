#include "job/watch.h"

#include "base/clock.h"

void job_watch_report(struct job_watch *watch, int64_t position)
{
    watch->furthest = min64(max64(watch->furthest, position), watch->last);
    watch->host->ops->progress_update(watch->host, watch->furthest);
}

bool job_watch_checkpoint_is_due(const struct job_watch *watch, int64_t generation)
{
    return watch->saves_checkpoints && watch->host->ops->checkpoint_is_due(watch->host, generation);
}

static bool keep_going(void *context, int64_t position)
{
    struct job_watch *watch = context;
    job_watch_report(watch, position);
    return !watch->host->ops->stop_requested(watch->host) && !has_passed(watch->deadline) &&
           !job_watch_checkpoint_is_due(watch, position);
}

struct engine_options job_watch_begin(struct job_watch *watch, struct job_host *host,
                                      enum activity_kind activity, int64_t first, int64_t last,
                                      double deadline)
{
    *watch = (struct job_watch){host, deadline, .furthest = first, .last = last};
    host->ops->progress_begin(host, activity, first, last);
    struct engine_options options = host->engine;
    options.watch = (struct engine_watch){.keep_going = keep_going, .context = watch};
    options.deadline = deadline;
    return options;
}

void job_watch_end(const struct job_watch *watch, int64_t position)
{
    watch->host->ops->progress_end(watch->host, position);
}

bool job_watch_timed_out(const struct job_watch *watch, enum status status)
{
    return status == STATUS_STOPPED && !watch->host->ops->stop_requested(watch->host);
}

static bool no_stop_requested(void *context, int64_t position)
{
    (void)position;
    const struct job_host *host = context;
    return !host->ops->stop_requested(host);
}

struct engine_options job_untimed_options(struct job_host *host)
{
    struct engine_options options = host->engine;
    options.watch = (struct engine_watch){.keep_going = no_stop_requested, .context = host};
    return options;
}
