#include "cli/soups.h"

#include "analysis/search.h"
#include "cli/load.h"
#include "cli/signals.h"
#include "sink/census.h"
#include "sink/merge.h"

static bool keep_going(void *context, int64_t soups)
{
    progress_update(context, soups);
    return !signals_caught();
}

static enum status search_soups(struct merger *total, const struct resources *resources,
                                struct error *err)
{
    const struct settings *settings = resources->settings;
    const struct run_settings *run = &settings->run;
    char drawn[SEED_SIZE];
    if (!settings->sources.seed)
        TRY(draw_seed(drawn, err));
    const struct search search = {
        .seed = settings->sources.seed ? settings->sources.seed : drawn,
        .first = settings->report.first_soup,
        .count = settings->report.soups,
        .limit = run->generations,
        .rule = run->has_rule ? run->rule : rule_life(),
        .grid = run->grid,
    };
    total->named = rule_is_life(&search.rule);
    struct progress progress = progress_start("at", 0, search.count, run->quiet, run->progress);
    progress.unit = "soup";
    struct engine_options options = driver_options(resources);
    options.watch = (struct engine_watch){.keep_going = keep_going, .context = &progress};
    const enum status status = search_run(&total->tally, &search, &options, err);
    if (status != STATUS_OK)
        progress.style = PROGRESS_NONE;
    progress_end(&progress, search.count);
    return status;
}

static enum status merge_sources(struct merger *total, const struct source_settings *sources,
                                 const char **culprit, struct error *err)
{
    for (size_t i = 0; i < sources->count; i++) {
        const struct source *source = &sources->list[i];
        struct infile file = {0};
        struct input in;
        *culprit = source->name;
        TRY(infile_open(&file, source->kind == SOURCE_FILE ? source->name : NULL, &in, err));
        const enum status status = merge_report(total, &in, err);
        infile_close(&file);
        TRY(status);
    }
    *culprit = NULL;
    return STATUS_OK;
}

enum status soups_report(const struct resources *resources, struct target *target,
                         const char **culprit, struct error *err)
{
    const struct settings *settings = resources->settings;
    struct merger total = {.tally.budget = resources->budget};
    enum status status = settings->report.kind == REPORT_SOUPS
                             ? search_soups(&total, resources, err)
                             : merge_sources(&total, &settings->sources, culprit, err);
    const struct table_options options = {.format = target->product->table,
                                          .destination = &target->destination,
                                          .budget = resources->budget};
    if (status == STATUS_OK)
        status = soups_write(&total.tally, total.named, &options, err);
    tally_release(&total.tally);
    return status;
}
