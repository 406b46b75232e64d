#include "job/job.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "cli/examine.h"
#include "cli/system/signals.h"
#include "cli/terminal/message.h"

/* --play must start at once and may never end, so its camera looks only this far ahead. */
enum { PLAY_PRESCAN_FRAMES = 100 };

struct job {
    const struct resources *resources;
    struct sink *sink;
    struct target *target;
    struct job_plan plan;
    int64_t every; /* generations from frame to frame; 0 if there is only the last */
    /* Of the first frame to write. Unless the run is resumed, they are the start and 0. */
    int64_t first_generation;
    uint64_t first_index;
    int64_t shown; /* the generation of the frame before that, or one before the start */
    struct sink_needs needs;
    double deadline;  /* on the clock of seconds_now */
    bool out_of_time; /* so the plan has been cut short */
    struct checkpoint checkpoint;
};

/* One run through the frames: to survey them, or to write them. */
struct pass {
    bool prescans;
    double deadline;
    int64_t shown; /* the generation of the latest frame */
    struct driver driver;
};

static void plan_frames(struct job *job, int64_t last)
{
    const int64_t distance = max64(0, last - job->first_generation);
    const int64_t samples = job->target->product->samples;
    job->every = job->resources->settings->run.every;
    if (job->every == 0 && samples > 0)
        job->every = -floor_div(-distance, samples);
    job->plan.last_generation = last;
    job->plan.frames =
        (last > job->shown) + (uint64_t)(job->every ? -floor_div(-distance, job->every) : 0);
}

static enum status make_plan(struct job *job, const char *source, int64_t first, struct error *err)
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
    job->first_generation = first;
    job->shown = first - 1;
    plan_frames(job, first + distance);
    return STATUS_OK;
}

/* Leaves out the frames that the stopped run wrote, and keeps to its multiples of -e. */
static void resume(struct job *job, const struct resume_record *record)
{
    const int64_t start = job->plan.first_generation;
    job->checkpoint.record = *record;
    job->shown = min64(record->last_generation, start);
    const int64_t next = max64(start, job->shown + 1);
    const int64_t wait = floor_mod(record->first_generation - next, job->every);
    job->first_generation = next + min64(wait, job->plan.last_generation - next);
    job->first_index = (uint64_t)record->frames;
    job->plan.state = record->state;
    plan_frames(job, job->plan.last_generation);
}

/* Decides whether the checkpoint keeps a record of the frames, and whether `found` is its own. */
static enum status plan_record(struct job *job, const struct source *source,
                               const struct resume_record *found, struct error *err)
{
    const struct settings *settings = job->resources->settings;
    if (!settings->run.checkpoint || job->every == 0 || settings->output.play ||
        !target_can_be_resumed(job->target))
        return STATUS_OK;
    const char *format = job->target->product->name;
    bool resumes = false;
    if (source->kind == SOURCE_FILE && strcmp(found->format, format) == 0)
        TRY(path_same_entry(&resumes, source->name, settings->run.checkpoint, err));
    struct resume_record *record = &job->checkpoint.record;
    if (resumes) {
        resume(job, found);
    } else if (job->plan.frames > 1) {
        *record = (struct resume_record){.first_generation = job->first_generation,
                                         .last_generation = job->shown};
        snprintf(record->format, sizeof record->format, "%s", format);
    }
    return STATUS_OK;
}

static int64_t frame_generation(const struct job *job, uint64_t index)
{
    if (index + 1 == job->plan.frames)
        return job->plan.last_generation;
    return job->first_generation + (int64_t)index * job->every;
}

static struct frame_id frame_at(const struct job *job, uint64_t index)
{
    return (struct frame_id){job->plan.source, job->first_index + index,
                             frame_generation(job, index)};
}

/* Makes the frame `index` the last, at `generation`, or drops it if that has been shown. */
static void cut_short(struct job *job, const struct pass *pass, uint64_t index, int64_t generation)
{
    job->out_of_time |= generation < job->plan.last_generation;
    job->plan.last_generation = generation;
    job->plan.frames = index + (generation > pass->shown);
}

/* Brings the pattern to where the frame's history begins. If time runs out on the way, the frame
 * moves up to the first generation that can still have its history. */
static enum status approach_frame(struct job *job, struct pass *pass, uint64_t index,
                                  struct error *err)
{
    const struct pattern *pattern = pass->driver.pattern;
    const int64_t history = pass->prescans ? 0 : job->needs.history;
    const int64_t goal = frame_generation(job, index) - history;
    if (goal <= pattern->generation)
        return STATUS_OK;
    TRY(driver_advance_before(&pass->driver, goal, pass->deadline, err));
    if (pattern->generation < goal)
        cut_short(job, pass, index, pattern->generation + history);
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
            cut_short(job, pass, index, past);
            break;
        }
        TRY(driver_advance(&pass->driver, past, err));
        TRY(job->sink->ops->observe(job->sink, pass->driver.pattern, err));
    }
    return STATUS_OK;
}

/* A frame that only the time limit has put between two multiples of -e is not counted, so that a
 * resumed run writes over it. */
static enum status write_frame(struct job *job, struct pattern *pattern, uint64_t index,
                               struct error *err)
{
    const bool is_last = index + 1 == job->plan.frames;
    /* Before the result is written, which may yet fail. */
    if (is_last)
        TRY(checkpoint_save(&job->checkpoint, pattern, err));
    TRY(job->sink->ops->emit(job->sink, pattern, frame_at(job, index), err));
    struct resume_record *record = &job->checkpoint.record;
    if (!*record->format || (is_last && job->out_of_time &&
                             (pattern->generation - record->first_generation) % job->every != 0))
        return STATUS_OK;
    record->frames++;
    record->last_generation = pattern->generation;
    return STATUS_OK;
}

static enum status show_frame(struct job *job, struct pass *pass, uint64_t index, struct error *err)
{
    struct driver *driver = &pass->driver;
    const int64_t unseen = max64(driver->pattern->generation, pass->shown + 1);
    TRY(approach_frame(job, pass, index, err));
    if (index == job->plan.frames)
        return STATUS_OK;
    if (!pass->prescans)
        TRY(show_history(job, pass, index, unseen, err));
    const int64_t generation = frame_generation(job, index);
    TRY(driver_advance(driver, generation, err));
    if (has_passed(pass->deadline))
        cut_short(job, pass, index, generation);
    pass->shown = generation;
    if (pass->prescans)
        return job->sink->ops->prescan(job->sink, driver->pattern, err);
    return write_frame(job, driver->pattern, index, err);
}

static enum status run_pass(struct job *job, struct pattern *pattern, struct pass *pass,
                            struct error *err)
{
    TRY(driver_start(&pass->driver, job->resources, pattern, &job->plan,
                     pass->prescans ? "surveying" : "at", err));
    pass->shown = job->shown;
    pass->driver.checkpoint = pass->prescans ? NULL : &job->checkpoint;
    const bool glances = pass->prescans && job->resources->settings->output.play;
    const uint64_t most = glances ? PLAY_PRESCAN_FRAMES : UINT64_MAX;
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

static enum status prescan(struct job *job, const struct pattern *start, struct error *err)
{
    struct pattern scout = *start; /* it only borrows the comments */
    TRY(cells_copy(&scout.cells, start->cells, job->resources->budget, err));
    struct pass pass = {.prescans = true, .deadline = halfway_to(job->deadline)};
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
    enum status status = run_pass(job, pattern, &pass, err);
    if (status == STATUS_OK || status == STATUS_STOPPED) {
        const enum status saved = checkpoint_save(&job->checkpoint, pattern, err);
        status = saved == STATUS_OK ? status : saved;
    }
    if (saves)
        signals_release();
    return status;
}

static void tie_output_to_checkpoint(struct job *job)
{
    struct checkpoint *checkpoint = &job->checkpoint;
    const struct settings *settings = job->resources->settings;
    if (*checkpoint->record.format) {
        checkpoint->sink = job->sink;
        checkpoint->target = job->target;
        target_make_resumable(job->target, job->first_index > 0 ? &checkpoint->record.end : NULL);
    }
    if (!settings->run.checkpoint || job->plan.frames < 2 || settings->run.quiet ||
        settings->output.play)
        return;
    if (!checkpoint->target)
        message(NULL,
                "warning: a resumed run cannot continue this %s; it would begin a new one at the "
                "checkpoint",
                job->target->product->name);
    else if (job->needs.unsaved)
        message(NULL,
                "warning: a checkpoint does not hold %s, so a resumed run's frames may differ",
                job->needs.unsaved);
}

static enum status feed_sink(struct job *job, struct pattern *pattern, struct error *err)
{
    const struct sink_ops *ops = job->sink->ops;
    if (ops->begin)
        TRY(ops->begin(job->sink, pattern, &job->plan, &job->needs, err));
    tie_output_to_checkpoint(job);
    enum status status = job->needs.prescan ? prescan(job, pattern, err) : STATUS_OK;
    if (status == STATUS_OK)
        status = write_frames(job, pattern, err);
    return ops->end ? ops->end(job->sink, status, err) : status;
}

/* What the time limit leaves is a result like any other, and the failure comes after it. */
static enum status run_frames(struct job *job, struct pattern *pattern, struct error *err)
{
    const struct run_settings *run = &job->resources->settings->run;
    enum status status =
        checkpoint_start(&job->checkpoint, run, job->resources->budget, pattern, err);
    if (status == STATUS_OK)
        status = feed_sink(job, pattern, err);
    TRY(target_end_job(job->target, status, err));
    TRY(checkpoint_outcome(&job->checkpoint, err));
    if (!job->out_of_time)
        return STATUS_OK;
    return fail(err, STATUS_LIMIT, "the time limit ended the run at generation %" PRId64,
                pattern->generation);
}

static enum status begin_output(const struct job *job, struct error *err)
{
    const uint64_t frames = job->plan.frames;
    return target_begin_job(job->target, frame_at(job, frames - (frames > 0)), frames, err);
}

static enum status run_until_stable(struct job *job, struct pattern *pattern, struct error *err)
{
    struct settling settling;
    const enum status status = settle_with_progress(&settling, job->resources, pattern, &job->plan,
                                                    halfway_to(job->deadline), err);
    job->out_of_time = stopped_by_time(status);
    if (status != STATUS_OK && !job->out_of_time)
        return status;
    if (settling.settled || job->out_of_time)
        plan_frames(job, settling.generation);
    TRY(begin_output(job, err));
    TRY(run_frames(job, pattern, err));
    if (settling.settled)
        return STATUS_OK;
    return fail(err, STATUS_LIMIT,
                "not seen to settle by generation %" PRId64 "; -n sets the limit",
                job->plan.last_generation);
}

enum status job_run(const struct resources *resources, struct sink *sink, struct target *target,
                    const struct source *source, const struct resume_record *record,
                    struct pattern *pattern, struct error *err)
{
    struct job job = {.resources = resources,
                      .sink = sink,
                      .target = target,
                      .deadline = seconds_now() + resources->settings->run.time_limit};
    TRY(make_plan(&job, source->name, pattern->generation, err));
    if (resources->settings->run.until_stable)
        return run_until_stable(&job, pattern, err);
    TRY(plan_record(&job, source, record, err));
    TRY(begin_output(&job, err));
    if (!sink->ops->examine)
        return run_frames(&job, pattern, err);
    bool result_stands = false;
    const enum status status = examine_with_progress(resources, sink, pattern, &job.plan,
                                                     job.deadline, &result_stands, err);
    TRY(target_end_job(target, result_stands ? STATUS_OK : status, err));
    return status;
}
