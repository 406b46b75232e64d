#include "cli/batch.h"

#include "cli/files/clashes.h"
#include "cli/host.h"
#include "cli/job_list.h"
#include "cli/merge.h"
#include "cli/prepare.h"
#include "cli/soups.h"
#include "cli/system/signals.h"
#include "cli/terminal/message.h"
#include "job/watch.h"

struct batch {
    struct cli_host host;
    struct output_format format;
    struct placed_patterns placed;
    struct router *router;
    struct sink *sink;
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
    TRY(placed_patterns_load(&batch->placed, &batch->host, err));
    const struct engine_options engine = job_untimed_options(&batch->host.base);
    return output_format_new_sink(&batch->sink, &batch->format, settings, &engine,
                                  &batch->router->destination, err);
}

static enum status run_job(struct batch *batch, struct listed_job *job, struct error *err)
{
    TRY(listed_job_load(job, err));
    struct pattern *pattern = &job->pattern;
    struct cli_host host = batch->host;
    host.settings = &job->parameters.settings;
    host.labels = &job->parameters.labels;
    const struct resume_record record = resume_record_detach(pattern);
    TRY(prepare_pattern(&batch->placed, &host, job->source, pattern, err));
    TRY(output_format_check_rule(&batch->format, &host.settings->report, pattern->rule, err));
    TRY(parameters_label(&job->parameters, pattern, err));
    return host_run_job(&host, batch->sink, batch->router, job->source, &record, pattern, err);
}

/* Reports each job's failure itself. It returns STATUS_STOPPED after a signal. */
static enum status run_sources(struct batch *batch, struct error *err)
{
    struct job_list list;
    job_list_init(&list, batch->host.settings);
    struct listed_job job;
    for (enum list_item item; (item = job_list_next(&list, &job)) != ITEM_END_OF_LIST;) {
        if (item == ITEM_JOB) {
            const enum status status = run_job(batch, &job, err);
            note_outcome(batch, job.parameters.subject, status, err);
            listed_job_release(&job);
            if (signals_caught() || batch->router->broken || status == STATUS_IO)
                job_list_skip_source(&list);
            continue;
        }
        const enum status so_far = signals_caught() ? STATUS_STOPPED : STATUS_OK;
        note_outcome(batch, job.source->name, router_end_source(batch->router, so_far, err), err);
        if (signals_caught() || batch->router->broken)
            break;
    }
    job_list_release(&list);
    return signals_caught() ? STATUS_STOPPED : STATUS_OK;
}

enum status batch_run(const struct settings *settings, struct budget *budget)
{
    struct router router;
    struct batch batch = {.router = &router};
    host_init(&batch.host, settings, budget);
    struct error err;
    enum status status = set_up(&batch, &err);
    const char *failed_source = batch.placed.failed_source;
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
    placed_patterns_release(&batch.placed);
    pool_free(batch.host.base.engine.pool);
    return batch.worst;
}
