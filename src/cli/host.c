#include "cli/host.h"

#include "base/clock.h"
#include "cli/system/signals.h"
#include "cli/terminal/message.h"
#include "job/loop.h"

/* --play must start at once and may never end, so its camera looks only this far ahead, unless
 * it has a path to plan. */
enum { PLAY_PRESCAN_FRAMES = 100 };

static void begin_progress(struct job_host *base, enum activity_kind activity, int64_t first,
                           int64_t last)
{
    static const char *const labels[] = {
        [ACTIVITY_RUN] = "at generation",
        [ACTIVITY_PRESCAN] = "surveying generation",
        [ACTIVITY_SETTLING] = "settling generation",
        [ACTIVITY_ANALYSIS] = "examining generation",
        [ACTIVITY_PLACEMENT] = "placing generation",
        [ACTIVITY_SEARCH] = "at soup",
    };
    struct cli_host *host = (struct cli_host *)base;
    const struct run_settings *run = &host->settings->run;
    host->progress = progress_start(labels[activity], first, last, run->quiet, run->progress);
}

static void update_progress(struct job_host *base, int64_t position)
{
    struct cli_host *host = (struct cli_host *)base;
    progress_update(&host->progress, position);
    if (host->recorder)
        host->recorder->has_recorded(host->recorder->context);
}

static void end_progress(struct job_host *base, int64_t position)
{
    progress_end(&((struct cli_host *)base)->progress, position);
}

static void log_line(struct job_host *base, const char *source, const char *text)
{
    (void)base;
    message(source, "%s", text);
}

static bool stop_requested(const struct job_host *base)
{
    return signals_caught() || ((const struct cli_host *)base)->is_cancelled;
}

static void sink_has_begun(struct job_host *base, const struct sink_needs *needs)
{
    checkpoint_link_output(((struct cli_host *)base)->checkpoint, needs);
}

static void set_writing(struct job_host *base, bool writing)
{
    if (!((struct cli_host *)base)->settings->run.checkpoint)
        return;
    if (writing)
        signals_hold();
    else
        signals_release();
}

static bool save_is_due(const struct job_host *base, int64_t generation)
{
    return checkpoint_is_due(((const struct cli_host *)base)->checkpoint, generation);
}

static enum status save(struct job_host *base, struct pattern *pattern, struct error *err)
{
    return checkpoint_save(((struct cli_host *)base)->checkpoint, pattern, err);
}

void host_init(struct cli_host *host, const struct settings *settings, struct budget *budget)
{
    static const struct job_host_ops ops = {
        .progress_begin = begin_progress,
        .progress_update = update_progress,
        .progress_end = end_progress,
        .log = log_line,
        .stop_requested = stop_requested,
        .sink_has_begun = sink_has_begun,
        .set_writing = set_writing,
        .checkpoint_is_due = save_is_due,
        .save_checkpoint = save,
    };
    const struct run_settings *run = &settings->run;
    const struct engine_options engine = {
        .kind = run->engine, .kernel = run->kernel, .budget = budget};
    *host = (struct cli_host){{&ops, engine, run->verbose}, .settings = settings, .budget = budget};
}

static enum status begin_output(struct cli_host *host, struct router *router,
                                const struct frame_schedule *schedule, struct error *err)
{
    const uint64_t frames = schedule->plan.frames;
    const struct frame_id last = schedule_frame(schedule, frames - (frames > 0));
    if (!host->recorder)
        return router_begin_job(router, last, frames, err);
    recorder_begin_job(host->recorder, last, frames);
    return STATUS_OK;
}

static enum status end_output(struct cli_host *host, struct router *router, enum status status,
                              struct error *err)
{
    if (!host->recorder)
        return router_end_job(router, status, err);
    recorder_end_job(host->recorder, status);
    return status;
}

static enum status analyse(struct cli_host *host, struct job *job, struct router *router,
                           struct error *err)
{
    bool keep_output = false;
    const enum status status = job_analyse(job, &keep_output, err);
    TRY(end_output(host, router, keep_output ? STATUS_OK : status, err));
    return status;
}

static enum status run_frames(struct cli_host *host, struct checkpoint *checkpoint,
                              struct error *err)
{
    host->checkpoint = checkpoint;
    enum status status = checkpoint_start(checkpoint, err);
    if (status == STATUS_OK)
        status = job_run_frames(checkpoint->job, err);
    host->checkpoint = NULL;
    TRY(end_output(host, checkpoint->router, status, err));
    TRY(checkpoint_outcome(checkpoint, err));
    return job_outcome(checkpoint->job, err);
}

/* Looks for the pattern's period, if the pictures need it. */
static enum status plan_motion(struct job *job, const struct settings *settings, struct error *err)
{
    const struct camera_options *camera = &settings->picture.camera;
    const struct loop_request loop = {DEFAULT_LIMIT, camera->window,
                                      settings->output.has_view && camera->view != VIEW_FOLLOW};
    if (settings->output.loop)
        return job_plan_loop(job, loop, err);
    return camera->view == VIEW_FOLLOW ? job_find_motion(job, err) : STATUS_OK;
}

enum status host_run_job(struct cli_host *host, struct sink *sink, struct router *router,
                         const struct loaded_job *loaded, struct pattern *pattern,
                         struct error *err)
{
    const struct source *source = loaded->listed.source;
    const struct run_settings *run = &host->settings->run;
    const struct camera_options *camera = &host->settings->picture.camera;
    const bool starts_at_once = host->settings->output.play && !camera_has_path(camera);
    struct job job = {
        .host = &host->base,
        .sink = sink,
        .pattern = pattern,
        .deadline = seconds_now() + run->time_limit,
        .max_prescan_frames = starts_at_once ? PLAY_PRESCAN_FRAMES : UINT64_MAX,
    };
    const struct schedule_request request = {run->generations, run->goal == GOAL_ABSOLUTE,
                                             run->every, router->format->intervals, camera->keys};
    TRY(schedule_init(&job.schedule, request, source->name, pattern->generation, err));
    job.schedule.plan.labels = &loaded->listed.parameters.labels;
    if (run->until_stable)
        TRY(job_end_when_settled(&job, err));
    if (router->format->picture)
        TRY(plan_motion(&job, host->settings, err));
    struct checkpoint checkpoint = {.settings = host->settings, .job = &job, .router = router};
    TRY(checkpoint_plan(&checkpoint, source, &loaded->record, err));
    TRY(begin_output(host, router, &job.schedule, err));
    return sink->ops->examine ? analyse(host, &job, router, err)
                              : run_frames(host, &checkpoint, err);
}
