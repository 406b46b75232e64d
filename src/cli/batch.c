#include "cli/batch.h"

#include "cli/files/clashes.h"
#include "job/job.h"
#include "cli/load.h"
#include "cli/prepare.h"
#include "cli/soups.h"
#include "cli/system/signals.h"
#include "cli/terminal/message.h"

struct batch {
    struct resources resources;
    struct product product;
    struct pieces pieces;
    struct target *target;
    struct sink *sink;
    enum status gravest;
};

static void note_outcome(struct batch *batch, const char *source, enum status status,
                         const struct error *err)
{
    static const int gravity[] = {
        [STATUS_OK] = 0, [STATUS_LIMIT] = 1, [STATUS_BAD_INPUT] = 2,
        [STATUS_IO] = 2, [STATUS_USAGE] = 3, [STATUS_STOPPED] = 4,
    };
    message_failure(source, status, err);
    if (gravity[status] > gravity[batch->gravest])
        batch->gravest = status;
}

static enum status set_up(struct batch *batch, struct error *err)
{
    const struct settings *settings = batch->resources.settings;
    struct budget *budget = batch->resources.budget;
    TRY(product_choose(&batch->product, settings, err));
    const bool has_jobs = !report_is_of_soups(&settings->report);
    if (has_jobs)
        TRY(clashes_check_sources(settings, &batch->product, budget, err));
    TRY(target_init(batch->target, &settings->output.name, settings->run.checkpoint,
                    &batch->product, err));
    TRY(pool_new(&batch->resources.pool, settings->run.threads, budget, err));
    if (!has_jobs)
        return STATUS_OK;
    TRY(pieces_load(&batch->pieces, &batch->resources, err));
    return product_sink_new(&batch->sink, &batch->product, &batch->resources,
                            &batch->target->destination, err);
}

static enum status run_next_job(struct batch *batch, struct loader *loader, struct error *err)
{
    struct pattern pattern;
    TRY(loader_next(loader, &pattern, err));
    const struct resume_record record = resume_record_detach(&pattern);
    enum status status =
        prepare_pattern(&batch->pieces, &batch->resources, loader->source, &pattern, err);
    if (status == STATUS_OK)
        status = job_run(&batch->resources, batch->sink, batch->target, loader->source, &record,
                         &pattern, err);
    pattern_release(&pattern);
    return status;
}

/* Each job's failure is noted here; what comes back is that of looking for the next. */
static enum status run_jobs(struct batch *batch, struct loader *loader, struct error *err)
{
    for (bool more = true; more;) {
        const enum status status = run_next_job(batch, loader, err);
        note_outcome(batch, loader->source->name, status, err);
        if (signals_caught() || batch->target->broken || status == STATUS_IO)
            break;
        TRY(loader_has_more(loader, &more, err));
    }
    return STATUS_OK;
}

static enum status run_source(struct batch *batch, const struct source *source, struct error *err)
{
    struct loader loader;
    TRY(loader_open(&loader, source, batch->resources.settings, batch->resources.budget, err));
    note_outcome(batch, source->name, run_jobs(batch, &loader, err), err);
    loader_close(&loader);
    return target_end_source(batch->target, signals_caught() ? STATUS_STOPPED : STATUS_OK, err);
}

/* Each source's failure is noted here; what comes back is that of the output as a whole. */
static enum status run_sources(struct batch *batch, struct error *err)
{
    const struct source_settings *sources = &batch->resources.settings->sources;
    for (size_t i = 0; i < sources->count && !batch->target->broken; i++) {
        const struct source *source = &sources->list[i];
        note_outcome(batch, source->name, run_source(batch, source, err), err);
        if (signals_caught())
            return STATUS_STOPPED;
    }
    return STATUS_OK;
}

enum status batch_run(const struct settings *settings, struct budget *budget)
{
    struct target target;
    struct batch batch = {.resources = {.settings = settings, .budget = budget}, .target = &target};
    struct error err;
    enum status status = set_up(&batch, &err);
    const char *culprit = batch.pieces.culprit;
    if (status == STATUS_OK) {
        status = batch.sink ? run_sources(&batch, &err)
                            : soups_report(&batch.resources, &target, &culprit, &err);
        status = target_finish(&target, status, &err);
    }
    note_outcome(&batch, culprit, status, &err);
    sink_free(batch.sink);
    pieces_release(&batch.pieces);
    pool_free(batch.resources.pool);
    return batch.gravest;
}
