#include "cli/job.h"

#include <inttypes.h>

#include "base/clock.h"
#include "cli/examine.h"
#include "cli/signals.h"

/* --play must start at once and may never end, so its camera looks only this far ahead. */
enum { PLAY_SURVEY_FRAMES = 100 };

struct job {
    const struct resources *resources;
    struct sink *sink;
    struct job_plan plan;
    int64_t every; /* generations from frame to frame; 0 if there is only the last */
    struct sink_needs needs;
    double deadline;  /* on the clock of seconds_now */
    bool out_of_time; /* so the plan has been cut short */
    struct checkpoint checkpoint;
};

/* One run through the frames: to survey them, or to write them. */
struct pass {
    bool surveys;
    double deadline;
    struct driver driver;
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

/* Makes the frame `index` the last, at `generation`. */
static void cut_short(struct job *job, uint64_t index, int64_t generation)
{
    job->out_of_time |= generation < job->plan.last_generation;
    job->plan.last_generation = generation;
    job->plan.frames = index + 1;
}

/* Brings the pattern to where the frame's history begins. If time runs out on the way, the frame
 * moves up to the first generation that can still have its history. */
static enum status approach_frame(struct job *job, struct pass *pass, uint64_t index,
                                  struct error *err)
{
    const struct pattern *pattern = pass->driver.pattern;
    const int64_t history = pass->surveys ? 0 : job->needs.history;
    /* At least a step, so that no generation is shown twice. */
    const int64_t earliest = pattern->generation + (index > 0);
    const int64_t goal = frame_generation(job, index) - history;
    if (goal <= pattern->generation)
        return STATUS_OK;
    TRY(driver_advance_before(&pass->driver, goal, pass->deadline, err));
    if (pattern->generation < goal)
        cut_short(job, index, max64(pattern->generation + history, earliest));
    return STATUS_OK;
}

/* Shows the sink the generations that it wants to see before the frame. If it has missed none, any
 * of them can be the last frame when time runs out. */
static enum status show_history(struct job *job, struct pass *pass, uint64_t index, int64_t unseen,
                                struct error *err)
{
    const int64_t generation = frame_generation(job, index);
    const int64_t first = max64(unseen, generation - job->needs.history);
    for (int64_t past = first; past < generation; past++) {
        if (first == unseen && has_passed(pass->deadline)) {
            cut_short(job, index, past);
            break;
        }
        TRY(driver_advance(&pass->driver, past, err));
        TRY(job->sink->ops->observe(job->sink, pass->driver.pattern, err));
    }
    return STATUS_OK;
}

static enum status show_frame(struct job *job, struct pass *pass, uint64_t index, struct error *err)
{
    struct driver *driver = &pass->driver;
    const int64_t unseen = driver->pattern->generation + (index > 0);
    TRY(approach_frame(job, pass, index, err));
    if (!pass->surveys)
        TRY(show_history(job, pass, index, unseen, err));
    const struct frame_id frame = {job->plan.source, index, frame_generation(job, index)};
    TRY(driver_advance(driver, frame.generation, err));
    if (has_passed(pass->deadline))
        cut_short(job, index, frame.generation);
    if (pass->surveys)
        return job->sink->ops->survey(job->sink, driver->pattern, err);
    /* Before the result is written, which may yet fail. */
    if (index + 1 == job->plan.frames)
        checkpoint_save(&job->checkpoint, driver->pattern);
    return job->sink->ops->emit(job->sink, driver->pattern, frame, err);
}

static enum status run_pass(struct job *job, struct pattern *pattern, struct pass *pass,
                            struct error *err)
{
    TRY(driver_start(&pass->driver, job->resources, pattern, &job->plan,
                     pass->surveys ? "surveying" : "at", err));
    pass->driver.checkpoint = pass->surveys ? NULL : &job->checkpoint;
    const bool glances = pass->surveys && job->resources->settings->output.play;
    const uint64_t most = glances ? PLAY_SURVEY_FRAMES : UINT64_MAX;
    enum status status = STATUS_OK;
    for (uint64_t index = 0; index < job->plan.frames && index < most && status == STATUS_OK;
         index++)
        status = show_frame(job, pass, index, err);
    driver_stop(&pass->driver);
    return status;
}

/* Work that is done twice gets half of the time that is left. */
static double halfway_to(double deadline)
{
    return (seconds_now() + deadline) / 2;
}

static enum status survey(struct job *job, const struct pattern *start, struct error *err)
{
    struct pattern scout = *start; /* it only borrows the comments */
    TRY(cells_copy(&scout.cells, start->cells, job->resources->budget, err));
    struct pass pass = {.surveys = true, .deadline = halfway_to(job->deadline)};
    const enum status status = run_pass(job, &scout, &pass, err);
    cells_free(scout.cells);
    return status;
}

static enum status write_frames(struct job *job, struct pattern *pattern, struct error *err)
{
    struct pass pass = {.deadline = job->deadline};
    const bool saves = job->resources->settings->run.checkpoint;
    if (saves)
        signals_hold();
    const enum status status = run_pass(job, pattern, &pass, err);
    if (status == STATUS_STOPPED)
        checkpoint_save(&job->checkpoint, pattern);
    if (saves)
        signals_release();
    return status;
}

static enum status feed_sink(struct job *job, struct pattern *pattern, struct error *err)
{
    const struct sink_ops *ops = job->sink->ops;
    if (ops->begin)
        TRY(ops->begin(job->sink, pattern, &job->plan, &job->needs, err));
    enum status status = job->needs.survey ? survey(job, pattern, err) : STATUS_OK;
    if (status == STATUS_OK)
        status = write_frames(job, pattern, err);
    return ops->end ? ops->end(job->sink, status, err) : status;
}

/* What the time limit leaves is a result like any other, and the failure comes after it. */
static enum status run_frames(struct job *job, struct target *target, struct pattern *pattern,
                              struct error *err)
{
    const struct run_settings *run = &job->resources->settings->run;
    enum status status =
        checkpoint_start(&job->checkpoint, run, job->resources->budget, pattern, err);
    if (status == STATUS_OK)
        status = feed_sink(job, pattern, err);
    TRY(target_end_job(target, status, err));
    TRY(checkpoint_outcome(&job->checkpoint, err));
    if (!job->out_of_time)
        return STATUS_OK;
    return fail(err, STATUS_LIMIT, "the time limit ended the run at generation %" PRId64,
                pattern->generation);
}

static enum status run_until_stable(struct job *job, struct target *target, struct pattern *pattern,
                                    struct error *err)
{
    struct fate fate;
    const enum status status = settle_with_progress(&fate, job->resources, pattern, &job->plan,
                                                    halfway_to(job->deadline), err);
    job->out_of_time = stopped_by_time(status);
    if (status != STATUS_OK && !job->out_of_time)
        return status;
    if (fate.settled || job->out_of_time)
        plan_frames(job, target->product, fate.generation);
    TRY(target_begin_job(target, &job->plan, err));
    TRY(run_frames(job, target, pattern, err));
    if (fate.settled)
        return STATUS_OK;
    return fail(err, STATUS_LIMIT,
                "not seen to settle by generation %" PRId64 "; -n sets the limit",
                job->plan.last_generation);
}

enum status job_run(const struct resources *resources, struct sink *sink, struct target *target,
                    const char *source, struct pattern *pattern, struct error *err)
{
    struct job job = {.resources = resources,
                      .sink = sink,
                      .deadline = seconds_now() + resources->settings->run.time_limit};
    TRY(make_plan(&job, target->product, source, pattern->generation, err));
    if (resources->settings->run.until_stable)
        return run_until_stable(&job, target, pattern, err);
    TRY(target_begin_job(target, &job.plan, err));
    if (!sink->ops->examine)
        return run_frames(&job, target, pattern, err);
    bool result_stands = false;
    const enum status status = examine_with_progress(resources, sink, pattern, &job.plan,
                                                     job.deadline, &result_stands, err);
    TRY(target_end_job(target, result_stands ? STATUS_OK : status, err));
    return status;
}
