#include "cli/batch.h"

#include "analysis/find/shapes.h"
#include "cli/files/clashes.h"
#include "cli/host.h"
#include "cli/job_list.h"
#include "cli/load.h"
#include "cli/merge.h"
#include "cli/prepare.h"
#include "cli/queue/queue.h"
#include "cli/soups.h"
#include "cli/system/signals.h"
#include "cli/terminal/message.h"
#include "job/watch.h"

struct batch {
    struct cli_host host;
    struct output_format format;
    struct placed_patterns placed;
    struct target target;      /* of --find */
    const char *failed_source; /* the name of the target, if it failed to load */
    struct router *router;
    struct sink *sink;
    struct job_queue *queue; /* NULL if jobs run one by one */
    bool output_is_started;  /* by a job that has been loaded, if all goes well */
    /* The latest source whose remaining jobs are not wanted, and the index of the first of those.
     */
    const struct source *skipped;
    uint64_t skipped_from;
    uint64_t dropped; /* indexes of jobs that were loaded ahead and then not wanted */
    bool has_stopped;
    enum status worst;
};

static void note_outcome(struct batch *batch, const char *source, enum status status,
                         const struct error *err)
{
    static const int severity[] = {
        [STATUS_OK] = 0, [STATUS_LIMIT] = 1, [STATUS_BAD_INPUT] = 2,
        [STATUS_IO] = 2, [STATUS_USAGE] = 3, [STATUS_STOPPED] = 4,
    };
    message_failure(source, status, err);
    if (severity[status] > severity[batch->worst])
        batch->worst = status;
}

static enum status load_target(struct batch *batch, struct error *err)
{
    const struct settings *settings = batch->host.settings;
    struct pattern pattern;
    enum status status =
        load_one_pattern(&pattern, &settings->report.target, settings, batch->host.budget, err);
    if (status == STATUS_OK) {
        status = target_read(&batch->target, &pattern, batch->host.budget, err);
        pattern_release(&pattern);
    }
    batch->format.target = &batch->target;
    batch->failed_source = status == STATUS_OK ? NULL : settings->report.target.name;
    return status;
}

static enum status set_up(struct batch *batch, struct error *err)
{
    const struct settings *settings = batch->host.settings;
    struct budget *budget = batch->host.budget;
    TRY(output_format_choose(&batch->format, settings, err));
    const bool has_jobs = !report_is_of_soups(&settings->report);
    if (has_jobs)
        TRY(clashes_check_sources(settings, &batch->format, budget, err));
    else if (settings->run.has_rule)
        TRY(output_format_check_rule(&batch->format, &settings->report, &settings->run.rule, err));
    TRY(router_init(batch->router, &settings->output.name, settings->run.checkpoint, &batch->format,
                    err));
    TRY(pool_new(&batch->host.base.engine.pool, settings->run.threads, budget, err));
    if (!has_jobs)
        return STATUS_OK;
    if (settings->report.kind == REPORT_FIND)
        TRY(load_target(batch, err));
    TRY(placed_patterns_load(&batch->placed, &batch->host, err));
    const struct engine_options engine = job_untimed_options(&batch->host.base);
    return output_format_new_sink(&batch->sink, &batch->format, settings, &engine,
                                  &batch->router->destination, err);
}

static enum status prepare_job(struct batch *batch, struct loaded_job *loaded, struct error *err)
{
    struct listed_job *job = &loaded->listed;
    TRY(listed_job_load(job, err));
    struct pattern *pattern = &job->pattern;
    struct cli_host host;
    host_init(&host, &job->parameters.settings, batch->host.budget);
    host.base.engine.pool = batch->queue ? NULL : batch->host.base.engine.pool;
    loaded->record = resume_record_detach(pattern);
    TRY(prepare_pattern(&batch->placed, &host, job->source, pattern, err));
    TRY(output_format_check_rule(&batch->format, &host.settings->report, pattern->rule, err));
    return parameters_label(&job->parameters, pattern, err);
}

static void load_job(struct batch *batch, struct job_list *list, struct loaded_job *job)
{
    const struct name_template *name = batch->router->name;
    if (signals_caught() || batch->skipped == &list->settings->sources.list[list->source])
        job_list_skip_source(list);
    job->ends_source = false; /* `wants` may look at the job while it is being read */
    job->ends_source = job_list_next(list, &job->listed) == ITEM_END_OF_SOURCE;
    job->next_index = list->point.index;
    if (job->ends_source) {
        batch->output_is_started &= !name->by_source;
        return;
    }
    job->listed.status = prepare_job(batch, job, &job->listed.error);
    job->starts_output = !batch->output_is_started || name->by_frame || name->by_job;
    batch->output_is_started |= job_is_runnable(job);
}

static bool wants(void *context, struct loaded_job *job)
{
    const struct batch *batch = context;
    job->dropped = batch->dropped;
    return !batch->has_stopped &&
           (job->ends_source || (job->listed.source != batch->skipped && !signals_caught()));
}

static void end_source(struct batch *batch, const struct loaded_job *end)
{
    struct error err;
    const struct source *source = end->listed.source;
    const enum status so_far = signals_caught() ? STATUS_STOPPED : STATUS_OK;
    note_outcome(batch, source->name, router_end_source(batch->router, so_far, &err), &err);
    batch->has_stopped = signals_caught() || batch->router->broken;
    if (source == batch->skipped)
        batch->dropped += end->next_index - batch->skipped_from;
}

static void conclude(void *context, const struct loaded_job *job)
{
    struct batch *batch = context;
    const struct listed_job *listed = &job->listed;
    if (job->ends_source) {
        end_source(batch, job);
        return;
    }
    note_outcome(batch, listed->parameters.subject, listed->status, &listed->error);
    if (batch->router->broken || listed->status == STATUS_IO) {
        batch->skipped = listed->source;
        batch->skipped_from = job->next_index;
    }
}

static void run_next_job(struct batch *batch, struct job_list *list)
{
    struct loaded_job job;
    struct listed_job *listed = &job.listed;
    load_job(batch, list, &job);
    if (job_is_runnable(&job))
        listed->status = host_run_job(&batch->host, batch->sink, batch->router, &job,
                                      &listed->pattern, &listed->error);
    conclude(batch, &job);
    listed_job_release(listed);
}

/* Reports each job's failure itself. It returns STATUS_STOPPED after a signal. */
static enum status run_sources(struct batch *batch, struct error *err)
{
    const struct settings *settings = batch->host.settings;
    if (settings->sources.count > 1 || settings->sources.each ||
        sweep_is_asked_for(&settings->sweep))
        TRY(queue_new(&batch->queue, &batch->host, batch->router,
                      (struct queue_owner){wants, conclude, batch}, err));
    struct job_list list;
    job_list_init(&list, settings);
    while (list.source < settings->sources.count && !batch->has_stopped) {
        if (batch->queue) {
            load_job(batch, &list, queue_reserve(batch->queue));
            queue_add(batch->queue);
            if (list.state == LIST_AT_SOURCE && list.source < settings->sources.count &&
                clashes_source_must_wait(settings, list.source))
                queue_drain(batch->queue);
        } else {
            run_next_job(batch, &list);
        }
    }
    job_list_release(&list);
    queue_finish(batch->queue);
    return signals_caught() ? STATUS_STOPPED : STATUS_OK;
}

enum status batch_run(const struct settings *settings, struct budget *budget)
{
    struct router router;
    struct batch batch = {.router = &router};
    host_init(&batch.host, settings, budget);
    struct error err;
    enum status status = set_up(&batch, &err);
    const char *failed_source =
        batch.failed_source ? batch.failed_source : batch.placed.failed_source;
    if (status == STATUS_OK) {
        if (settings->report.kind == REPORT_MERGE)
            status = merge_sources(settings, &router, &failed_source, &err);
        else if (settings->report.kind == REPORT_SOUPS)
            status = soups_report(&batch.host, &router, &batch.worst, &err);
        else
            status = run_sources(&batch, &err);
        status = router_finish(&router, status, &err);
    }
    note_outcome(&batch, failed_source, status, &err);
    sink_free(batch.sink);
    cell_list_release(&batch.target.cells);
    placed_patterns_release(&batch.placed);
    pool_free(batch.host.base.engine.pool);
    return batch.worst;
}
