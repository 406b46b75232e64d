#include "cli/job.h"

#include <inttypes.h>

#include "cli/examine.h"

/* --play must start at once and may never end, so its camera looks only this far ahead. */
enum { PLAY_SURVEY_FRAMES = 100 };

enum pass { PASS_SURVEY, PASS_WRITE };

struct job {
    const struct resources *resources;
    struct sink *sink;
    struct job_plan plan;
    int64_t every; /* generations from frame to frame; 0 if there is only the last */
    struct sink_needs needs;
};

static void plan_frames(struct job *job, const struct product *product, int64_t last)
{
    const int64_t distance = last - job->plan.first_generation;
    job->every = job->resources->settings->run.every;
    if (job->every == 0 && product->samples > 0)
        job->every = -floor_div(-distance, product->samples);
    job->plan.last_generation = last;
    job->plan.frames = 1 + (uint64_t)(job->every ? -floor_div(-distance, job->every) : 0);
}

static enum status make_plan(struct job *job, const struct product *product, const char *source,
                             int64_t first, struct error *err)
{
    const struct run_settings *run = &job->resources->settings->run;
    const int64_t distance = run->generations - (run->goal == GOAL_ABSOLUTE ? first : 0);
    if (distance < 0)
        return fail(err, STATUS_USAGE,
                    "the pattern is at generation %" PRId64 ", already past --to %" PRId64, first,
                    run->generations);
    if (distance > MAX_GENERATION - first)
        return fail(err, STATUS_LIMIT, "the run would pass generation 2^62");
    job->plan = (struct job_plan){.source = source, .first_generation = first};
    plan_frames(job, product, first + distance);
    return STATUS_OK;
}

static int64_t frame_generation(const struct job *job, uint64_t index)
{
    if (index + 1 == job->plan.frames)
        return job->plan.last_generation;
    return job->plan.first_generation + (int64_t)index * job->every;
}

/* Shows the sink the generations that it wants to see before the frame at `generation`. */
static enum status show_history(const struct job *job, struct driver *driver, int64_t generation,
                                bool is_first_frame, struct error *err)
{
    const int64_t unseen = driver->pattern->generation + !is_first_frame;
    for (int64_t past = max64(unseen, generation - job->needs.history); past < generation; past++) {
        TRY(driver_advance(driver, past, err));
        TRY(job->sink->ops->observe(job->sink, driver->pattern, err));
    }
    return STATUS_OK;
}

static enum status show_frame(const struct job *job, struct driver *driver, enum pass pass,
                              uint64_t index, struct error *err)
{
    const struct frame_id frame = {job->plan.source, index, frame_generation(job, index)};
    if (pass == PASS_WRITE)
        TRY(show_history(job, driver, frame.generation, index == 0, err));
    TRY(driver_advance(driver, frame.generation, err));
    if (pass == PASS_SURVEY)
        return job->sink->ops->survey(job->sink, driver->pattern, err);
    return job->sink->ops->emit(job->sink, driver->pattern, frame, err);
}

static enum status run_pass(const struct job *job, struct pattern *pattern, enum pass pass,
                            struct error *err)
{
    struct driver driver;
    TRY(driver_start(&driver, job->resources, pattern, &job->plan,
                     pass == PASS_SURVEY ? "surveying" : "at", err));
    uint64_t frames = job->plan.frames;
    if (pass == PASS_SURVEY && job->resources->settings->output.play && frames > PLAY_SURVEY_FRAMES)
        frames = PLAY_SURVEY_FRAMES;
    enum status status = STATUS_OK;
    for (uint64_t index = 0; index < frames && status == STATUS_OK; index++)
        status = show_frame(job, &driver, pass, index, err);
    driver_stop(&driver);
    return status;
}

static enum status survey(const struct job *job, const struct pattern *start, struct error *err)
{
    struct pattern scout = *start; /* it only borrows the comments */
    TRY(cells_copy(&scout.cells, start->cells, job->resources->budget, err));
    const enum status status = run_pass(job, &scout, PASS_SURVEY, err);
    cells_free(scout.cells);
    return status;
}

static enum status feed_sink(struct job *job, struct pattern *pattern, struct error *err)
{
    const struct sink_ops *ops = job->sink->ops;
    if (ops->begin)
        TRY(ops->begin(job->sink, pattern, &job->plan, &job->needs, err));
    enum status status = job->needs.survey ? survey(job, pattern, err) : STATUS_OK;
    if (status == STATUS_OK)
        status = run_pass(job, pattern, PASS_WRITE, err);
    return ops->end ? ops->end(job->sink, status, err) : status;
}

static enum status run_until_stable(struct job *job, struct target *target, struct pattern *pattern,
                                    struct error *err)
{
    struct fate fate;
    TRY(settle_with_progress(&fate, job->resources, pattern, &job->plan, err));
    if (fate.settled)
        plan_frames(job, target->product, fate.generation);
    TRY(target_begin_job(target, &job->plan, err));
    TRY(target_end_job(target, feed_sink(job, pattern, err), err));
    if (fate.settled)
        return STATUS_OK;
    return fail(err, STATUS_LIMIT,
                "not seen to settle by generation %" PRId64 "; -n sets the limit",
                job->plan.last_generation);
}

enum status job_run(const struct resources *resources, struct sink *sink, struct target *target,
                    const char *source, struct pattern *pattern, struct error *err)
{
    struct job job = {.resources = resources, .sink = sink};
    TRY(make_plan(&job, target->product, source, pattern->generation, err));
    if (resources->settings->run.until_stable)
        return run_until_stable(&job, target, pattern, err);
    TRY(target_begin_job(target, &job.plan, err));
    if (!sink->ops->examine)
        return target_end_job(target, feed_sink(&job, pattern, err), err);
    bool result_stands = false;
    const enum status status =
        examine_with_progress(resources, sink, pattern, &job.plan, &result_stands, err);
    TRY(target_end_job(target, result_stands ? STATUS_OK : status, err));
    return status;
}
