#include "cli/soups.h"

#include <inttypes.h>

#include "analysis/census/soup_search.h"
#include "base/clock.h"
#include "cli/load.h"
#include "cli/system/signals.h"
#include "job/watch.h"
#include "report/merge.h"
#include "sink/census.h"

/* The time limit or a signal is not a failure here. It only leaves *done less than the count. */
static enum status run_search(struct tally *tally, int64_t *done, const struct soup_search *search,
                              struct cli_host *host, struct error *err)
{
    struct job_watch watch;
    const struct engine_options options =
        job_watch_begin(&watch, &host->base, ACTIVITY_SEARCH, 0, search->count,
                        seconds_now() + host->settings->run.time_limit);
    const enum status status = soup_search_run(tally, done, search, &options, err);
    job_watch_end(&watch, *done);
    return status == STATUS_STOPPED ? STATUS_OK : status;
}

static enum status search_soups(struct merger *total, int64_t *done, struct cli_host *host,
                                struct error *err)
{
    const struct settings *settings = host->settings;
    const struct run_settings *run = &settings->run;
    const struct source_settings *sources = &settings->sources;
    const struct soup_kind kind = {
        .symmetry = sources->symmetry,
        .random = sources->count > 0 ? sources->list[0].size : (struct size){0},
        .density = sources->density,
    };
    const struct size size = soup_size(&kind, sources->seed ? sources->seed : "");
    if (!rect_contains(grid_rect(&run->grid), rect_centred(size)))
        return fail(err, STATUS_USAGE, "a soup is %" PRId64 "x%" PRId64 ", larger than the grid",
                    size.width, size.height);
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
        .kind = kind,
    };
    total->named = rule_is_life(search.rule);
    return run_search(&total->tally, done, &search, host, err);
}

static enum status merge_sources(struct merger *total, const struct source_settings *sources,
                                 const char **failed_source, struct error *err)
{
    for (size_t i = 0; i < sources->count; i++) {
        const struct source *source = &sources->list[i];
        struct infile file = {0};
        struct input in;
        *failed_source = source->name;
        TRY(infile_open(&file, source->kind == SOURCE_FILE ? source->name : NULL, &in, err));
        const enum status status = merge_report(total, &in, err);
        infile_close(&file);
        TRY(status);
    }
    *failed_source = NULL;
    return STATUS_OK;
}

static enum status write_report(struct merger *total, struct router *router, struct error *err)
{
    const struct table_options options = {.format = router->format->table,
                                          .destination = &router->destination,
                                          .budget = total->tally.budget};
    return router_finish(router, soups_write(&total->tally, total->named, &options, err), err);
}

/* After a signal the report goes to standard output, so that a partial count never replaces an
 * existing file. */
static enum status write_search_report(struct merger *total, int64_t done,
                                       const struct report_settings *report, struct router *router,
                                       struct error *err)
{
    static const struct name_template standard_output = {0};
    const bool is_complete = done == report->soups, interrupted = !is_complete && signals_caught();
    if (interrupted)
        TRY(router_init(router, &standard_output, NULL, router->format, err));
    TRY(write_report(total, router, err));
    if (is_complete)
        return STATUS_OK;
    return fail(err, STATUS_LIMIT,
                "%s ended the search after %" PRId64 " soups%s; go on with --first %" PRId64,
                interrupted ? "a signal" : "the time limit", done,
                interrupted ? ", which are counted on standard output" : "",
                report->first_soup + done);
}

enum status soups_report(struct cli_host *host, struct router *router, const char **failed_source,
                         struct error *err)
{
    const struct settings *settings = host->settings;
    struct merger total = {.tally.budget = host->budget};
    enum status status;
    if (settings->report.kind == REPORT_SOUPS) {
        int64_t done;
        signals_hold();
        status = search_soups(&total, &done, host, err);
        if (status == STATUS_OK)
            status = write_search_report(&total, done, &settings->report, router, err);
        signals_release();
    } else {
        status = merge_sources(&total, &settings->sources, failed_source, err);
        if (status == STATUS_OK)
            status = write_report(&total, router, err);
    }
    tally_release(&total.tally);
    return status;
}
