/* Advances a job's pattern from frame to frame of its schedule, and hands each frame to the sink.
 * A sink may ask for a prescan, which is an earlier pass over the same frames with a copy of the
 * pattern, and for a history, which is a number of generations to observe before each frame. */
#include "job/job.h"

#include "base/clock.h"
#include "job/driver.h"
#include "job/loop.h"

struct frame_pass {
    struct job *job;
    bool is_prescan;
    int64_t history; /* generations */
    double deadline;
    int64_t previous; /* the generation of the latest frame */
    struct driver driver;
};

static int64_t frame_generation(const struct frame_pass *pass, uint64_t index)
{
    return schedule_frame(&pass->job->schedule, index).generation;
}

static void cut_short(const struct frame_pass *pass, uint64_t index, int64_t generation)
{
    schedule_cut_short(&pass->job->schedule, index, generation, pass->previous);
}

/* Advances to where the frame's history begins. If time runs out on the way, the frame moves to
 * the earliest generation that can still have its whole history. */
static enum status advance_to_history(struct frame_pass *pass, uint64_t index, struct error *err)
{
    const struct pattern *pattern = pass->driver.pattern;
    const int64_t history_start = frame_generation(pass, index) - pass->history;
    if (history_start <= pattern->generation)
        return STATUS_OK;
    TRY(driver_advance(&pass->driver, history_start, pass->deadline, err));
    if (pattern->generation < history_start)
        cut_short(pass, index, pattern->generation + pass->history);
    return STATUS_OK;
}

/* Passes the generations before a frame to the sink's `observe`. `unseen` is the first generation
 * that the sink has not seen. If the history starts there, the sink has missed none, so the run can
 * end at any of them with a correct last frame when time runs out. */
static enum status show_history(struct frame_pass *pass, uint64_t index, int64_t unseen,
                                struct error *err)
{
    struct sink *sink = pass->job->sink;
    const int64_t generation = frame_generation(pass, index);
    const int64_t first = max64(unseen, generation - pass->history);
    for (int64_t past = first; past < generation; past++) {
        if (first == unseen && has_passed(pass->deadline)) {
            cut_short(pass, index, past);
            break;
        }
        TRY(driver_advance(&pass->driver, past, INFINITY, err));
        TRY(sink->ops->observe(sink, pass->driver.pattern, err));
    }
    return STATUS_OK;
}

static enum status write_frame(struct job *job, uint64_t index, struct error *err)
{
    /* Save a checkpoint first, so that the run's work is not lost if writing its last frame
     * fails. */
    if (index + 1 == job->schedule.plan.frames)
        TRY(job->host->ops->save_checkpoint(job->host, job->pattern, err));
    TRY(job->sink->ops->emit(job->sink, job->pattern, schedule_frame(&job->schedule, index), err));
    schedule_note_written(&job->schedule, index);
    return STATUS_OK;
}

static enum status run_frame(struct frame_pass *pass, uint64_t index, struct error *err)
{
    struct job *job = pass->job;
    const struct pattern *pattern = pass->driver.pattern;
    const int64_t unseen = max64(pattern->generation, pass->previous + 1);
    TRY(advance_to_history(pass, index, err));
    if (index == job->schedule.plan.frames) /* the time limit has dropped this frame */
        return STATUS_OK;
    TRY(show_history(pass, index, unseen, err));
    const int64_t generation = frame_generation(pass, index);
    TRY(driver_advance(&pass->driver, generation, INFINITY, err));
    /* Keys may repeat a generation. This frame is written, so it must not count as dropped. */
    if (has_passed(pass->deadline))
        schedule_cut_short(&job->schedule, index, generation, generation - 1);
    pass->previous = generation;
    return pass->is_prescan ? job->sink->ops->prescan(job->sink, pattern, err)
                            : write_frame(job, index, err);
}

static enum status run_pass(struct frame_pass *pass, struct pattern *pattern, struct error *err)
{
    const struct job *job = pass->job;
    const struct job_plan *plan = &job->schedule.plan;
    TRY(driver_start(&pass->driver, job->host, pass->is_prescan ? ACTIVITY_PRESCAN : ACTIVITY_RUN,
                     plan->source, pattern, plan->last_generation, pass->deadline, err));
    pass->previous = job->schedule.previous;
    const uint64_t max_frames = pass->is_prescan ? job->max_prescan_frames : UINT64_MAX;
    enum status status = STATUS_OK;
    for (uint64_t index = 0; index < plan->frames && index < max_frames && status == STATUS_OK;
         index = pass->is_prescan ? schedule_next_prescanned(&job->schedule, index) : index + 1)
        status = run_frame(pass, index, err);
    driver_stop(&pass->driver);
    return status;
}

/* Takes at most half of the time that is left, since the same generations are run again. */
static enum status prescan(struct job *job, struct error *err)
{
    struct pattern copy = *job->pattern; /* it only borrows the comments and the rule */
    TRY(cells_copy(&copy.cells, job->pattern->cells, job->host->engine.budget, err));
    struct frame_pass pass = {job, .is_prescan = true,
                              .deadline = (seconds_now() + job->deadline) / 2};
    const enum status status = run_pass(&pass, &copy, err);
    cells_free(copy.cells);
    return status;
}

static enum status write_frames(struct job *job, int64_t history, struct error *err)
{
    struct job_host *host = job->host;
    struct frame_pass pass = {job, .history = history, .deadline = job->deadline};
    host->ops->set_writing(host, true);
    enum status status = run_pass(&pass, job->pattern, err);
    if (status == STATUS_OK || status == STATUS_STOPPED) {
        const enum status saved = host->ops->save_checkpoint(host, job->pattern, err);
        status = saved == STATUS_OK ? status : saved;
    }
    host->ops->set_writing(host, false);
    return status;
}

enum status job_run_frames(struct job *job, struct error *err)
{
    const struct sink_ops *ops = job->sink->ops;
    struct sink_needs needs = {0};
    if (ops->begin)
        TRY(ops->begin(job->sink, job->pattern, &job->schedule.plan, &needs, err));
    job->host->ops->sink_has_begun(job->host, &needs);
    enum status status = needs.prescan ? prescan(job, err) : STATUS_OK;
    if (status == STATUS_OK && job->schedule.plan.is_loop && needs.history != 0)
        status = job_show_loop_history(job, needs.history, err);
    if (status == STATUS_OK)
        status = write_frames(job, needs.history, err);
    return ops->end ? ops->end(job->sink, status, err) : status;
}
