#include "cli/soups.h"

#include <inttypes.h>

#include "analysis/census/soup_search.h"
#include "base/clock.h"
#include "cli/load.h"
#include "cli/system/signals.h"
#include "report/merge.h"
#include "sink/census.h"

struct search_watch {
    struct progress progress;
    double deadline;
};

static bool keep_going(void *context, int64_t soups)
{
    struct search_watch *watch = context;
    progress_update(&watch->progress, soups);
    return !signals_caught() && !has_passed(watch->deadline);
}

/* Neither the time limit nor a signal is a failure here: *done then falls short of the count. */
static enum status run_search(struct tally *tally, int64_t *done, const struct soup_search *search,
                              const struct resources *resources, struct error *err)
{
    const struct run_settings *run = &resources->settings->run;
    struct search_watch watch = {progress_start("at", 0, search->count, run->quiet, run->progress),
                                 .deadline = seconds_now() + run->time_limit};
    watch.progress.unit = "soup";
    struct engine_options options = driver_options(resources);
    options.watch = (struct engine_watch){.keep_going = keep_going, .context = &watch};
    const enum status status = soup_search_run(tally, done, search, &options, err);
    progress_end(&watch.progress, *done);
    return status == STATUS_STOPPED ? STATUS_OK : status;
}

static enum status search_soups(struct merger *total, int64_t *done,
                                const struct resources *resources, struct error *err)
{
    const struct settings *settings = resources->settings;
    const struct run_settings *run = &settings->run;
    char drawn[SEED_SIZE];
    if (!settings->sources.seed)
        TRY(draw_seed(drawn, err));
    const struct soup_search search = {
        .seed = settings->sources.seed ? settings->sources.seed : drawn,
        .first = settings->report.first_soup,
        .count = settings->report.soups,
        .limit = run->generations,
        .rule = run->has_rule ? &run->rule : &life_rule,
        .grid = run->grid,
    };
    total->named = rule_is_life(search.rule);
    return run_search(&total->tally, done, &search, resources, err);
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

static enum status write_report(struct merger *total, struct target *target, struct error *err)
{
    const struct table_options options = {.format = target->product->table,
                                          .destination = &target->destination,
                                          .budget = total->tally.budget};
    return target_finish(target, soups_write(&total->tally, total->named, &options, err), err);
}

/* After a signal the report goes to standard output, so that a part never replaces a file. */
static enum status deliver_search(struct merger *total, int64_t done,
                                  const struct report_settings *report, struct target *target,
                                  struct error *err)
{
    static const struct name_template standard_output = {0};
    const bool is_whole = done == report->soups, interrupted = !is_whole && signals_caught();
    if (interrupted)
        TRY(target_init(target, &standard_output, NULL, target->product, err));
    TRY(write_report(total, target, err));
    if (is_whole)
        return STATUS_OK;
    return fail(err, STATUS_LIMIT,
                "%s ended the search after %" PRId64 " soups%s; go on with --first %" PRId64,
                interrupted ? "a signal" : "the time limit", done,
                interrupted ? ", which are counted on standard output" : "",
                report->first_soup + done);
}

enum status soups_report(const struct resources *resources, struct target *target,
                         const char **culprit, struct error *err)
{
    const struct settings *settings = resources->settings;
    struct merger total = {.tally.budget = resources->budget};
    enum status status;
    if (settings->report.kind == REPORT_SOUPS) {
        int64_t done;
        signals_hold();
        status = search_soups(&total, &done, resources, err);
        if (status == STATUS_OK)
            status = deliver_search(&total, done, &settings->report, target, err);
        signals_release();
    } else {
        status = merge_sources(&total, &settings->sources, culprit, err);
        if (status == STATUS_OK)
            status = write_report(&total, target, err);
    }
    tally_release(&total.tally);
    return status;
}
