#include "cli/examine.h"

#include <inttypes.h>

#include "base/clock.h"
#include "cli/system/signals.h"

struct examination {
    struct progress progress;
    int64_t furthest; /* runs start over, and may overshoot the limit; the bar does neither */
    double deadline;
};

static bool keep_going(void *context, int64_t generation)
{
    struct examination *self = context;
    self->furthest = min64(max64(self->furthest, generation), self->progress.last);
    progress_update(&self->progress, self->furthest);
    return !signals_caught() && !has_passed(self->deadline);
}

static struct engine_options begin(struct examination *self, const char *activity,
                                   const struct resources *resources, const struct job_plan *plan,
                                   double deadline)
{
    const struct run_settings *run = &resources->settings->run;
    *self = (struct examination){progress_start(activity, plan->first_generation,
                                                plan->last_generation, run->quiet, run->progress),
                                 plan->first_generation, deadline};
    struct engine_options options = driver_options(resources);
    options.watch = (struct engine_watch){.keep_going = keep_going, .context = self};
    return options;
}

enum status examine_with_progress(const struct resources *resources, struct sink *sink,
                                  const struct pattern *start, const struct job_plan *plan,
                                  double deadline, bool *result_stands, struct error *err)
{
    struct examination self;
    const struct engine_options options = begin(&self, "examining", resources, plan, deadline);
    const enum status status = sink->ops->examine(sink, start, plan, &options, result_stands, err);
    progress_end(&self.progress, self.furthest);
    if (!stopped_by_time(status))
        return status;
    const struct job_plan glance = {.source = plan->source,
                                    .first_generation = plan->first_generation,
                                    .last_generation = plan->first_generation,
                                    .frames = 1};
    const struct engine_options untimed = driver_options(resources);
    const enum status verdict =
        sink->ops->examine(sink, start, &glance, &untimed, result_stands, err);
    if (verdict == STATUS_OK || !*result_stands)
        return verdict;
    return fail(err, STATUS_LIMIT, "the time limit ended the analysis at generation %" PRId64,
                self.furthest);
}

enum status settle_with_progress(struct settling *settling, const struct resources *resources,
                                 const struct pattern *start, const struct job_plan *plan,
                                 double deadline, struct error *err)
{
    struct examination self;
    const struct engine_options options = begin(&self, "settling", resources, plan, deadline);
    const enum status status = settle(settling, start, plan->last_generation, &options, err);
    progress_end(&self.progress, self.furthest);
    if (status == STATUS_STOPPED)
        *settling = (struct settling){.generation = self.furthest};
    return status;
}
