#include "cli/batch.h"

#include "cli/files/clashes.h"
#include "cli/host.h"
#include "cli/load.h"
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

static enum status run_next_job(struct batch *batch, struct source_loader *loader,
                                struct error *err)
{
    struct pattern pattern;
    TRY(loader_next(loader, &pattern, err));
    const struct resume_record record = resume_record_detach(&pattern);
    enum status status =
        prepare_pattern(&batch->placed, &batch->host, loader->source, &pattern, err);
    if (status == STATUS_OK)
        status = output_format_check_rule(&batch->format, &batch->host.settings->report,
                                          pattern.rule, err);
    if (status == STATUS_OK)
        status = host_run_job(&batch->host, batch->sink, batch->router, loader->source, &record,
                              &pattern, err);
    pattern_release(&pattern);
    return status;
}

/* Reports each job's failure itself. It returns only a failure to look for the next pattern. */
static enum status run_jobs(struct batch *batch, struct source_loader *loader, struct error *err)
{
    for (bool more = true; more;) {
        const enum status status = run_next_job(batch, loader, err);
        note_outcome(batch, loader->source->name, status, err);
        if (signals_caught() || batch->router->broken || status == STATUS_IO)
            break;
        TRY(loader_has_more(loader, &more, err));
    }
    return STATUS_OK;
}

static enum status run_source(struct batch *batch, const struct source *source, struct error *err)
{
    struct source_loader loader;
    TRY(loader_open(&loader, source, batch->host.settings, batch->host.budget, err));
    note_outcome(batch, source->name, run_jobs(batch, &loader, err), err);
    loader_close(&loader);
    return router_end_source(batch->router, signals_caught() ? STATUS_STOPPED : STATUS_OK, err);
}

/* Reports each source's failure itself. It returns STATUS_STOPPED after a signal. */
static enum status run_sources(struct batch *batch, struct error *err)
{
    const struct source_settings *sources = &batch->host.settings->sources;
    for (size_t i = 0; i < sources->count && !batch->router->broken; i++) {
        const struct source *source = &sources->list[i];
        note_outcome(batch, source->name, run_source(batch, source, err), err);
        if (signals_caught())
            return STATUS_STOPPED;
    }
    return STATUS_OK;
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
        status = batch.sink ? run_sources(&batch, &err)
                            : soups_report(&batch.host, &router, &failed_source, &err);
        status = router_finish(&router, status, &err);
    }
    note_outcome(&batch, failed_source, status, &err);
    sink_free(batch.sink);
    placed_patterns_release(&batch.placed);
    pool_free(batch.host.base.engine.pool);
    return batch.worst;
}
