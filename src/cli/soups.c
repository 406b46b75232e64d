#include "cli/soups.h"

#include <inttypes.h>
#include <string.h>

#include "analysis/census/soup_search.h"
#include "base/clock.h"
#include "cli/load.h"
#include "cli/parameters.h"
#include "cli/soup_rows.h"
#include "cli/system/signals.h"
#include "cli/terminal/message.h"
#include "job/watch.h"
#include "report/merge.h"
#include "sink/census.h"

enum { FIRST_SOUPS = 16 }; /* enough to tell an explosive rule */

/* Passes calls on to another watch, and looks at the first soups' tally on the way. */
struct explosion_watch {
    struct engine_watch inner;
    const struct tally *tally;
    bool has_looked;
};

static bool watch_for_explosion(void *context, int64_t done)
{
    struct explosion_watch *watch = context;
    if (!watch->has_looked && done >= FIRST_SOUPS) {
        watch->has_looked = true;
        for (size_t i = 0; i < watch->tally->count; i++) {
            const struct tally_row *row = &watch->tally->rows[i];
            if (strcmp(row->apgcode, TALLY_UNSETTLED) == 0 && 4 * row->count >= 3 * (uint128)done)
                message(NULL, "hardly any soup settles: the rule is explosive, or -n is too small");
        }
    }
    return watch_lets_go_on(&watch->inner, done);
}

/* The time limit or a signal is not a failure here. It only leaves *done less than the count. */
static enum status run_search(struct tally *tally, int64_t *done, const struct soup_search *search,
                              struct cli_host *host, struct error *err)
{
    struct job_watch watch;
    struct engine_options options =
        job_watch_begin(&watch, &host->base, ACTIVITY_SEARCH, 0, search->count,
                        seconds_now() + host->settings->run.time_limit);
    struct explosion_watch explosion = {options.watch, tally, false};
    options.watch = (struct engine_watch){.keep_going = watch_for_explosion, .context = &explosion};
    const enum status status = soup_search_run(tally, done, search, &options, err);
    job_watch_end(&watch, *done);
    return status == STATUS_STOPPED ? STATUS_OK : status;
}

/* Fills in the search, and the labels that describe it. Both point into `parameters`. */
static enum status plan_search(struct soup_search *search, struct job_parameters *parameters,
                               const struct settings *settings, struct error *err)
{
    static const struct source catagolue = {.kind = SOURCE_SOUP, .name = "soups"};
    const struct source *source = settings->sources.count > 0 ? settings->sources.list : &catagolue;
    const struct soup_kind kind = {settings->sources.symmetry, source->size,
                                   settings->sources.density};
    const char *seed = settings->sources.seed;
    const struct size size = soup_size(&kind, seed ? seed : "");
    if (!rect_contains(grid_rect(&settings->run.grid), rect_centred(size)))
        return fail(err, STATUS_USAGE, "a soup is %" PRId64 "x%" PRId64 ", larger than the grid",
                    size.width, size.height);
    char drawn[SEED_SIZE];
    if (!seed)
        TRY(draw_seed(drawn, err));
    TRY(parameters_take(parameters, settings, source, seed ? NULL : drawn, &(struct sweep_point){0},
                        err));
    const struct run_settings *run = &parameters->settings.run;
    *search = (struct soup_search){
        .seed = parameters->labels.seed = parameters->settings.sources.seed,
        .first = settings->report.first_soup,
        .count = settings->report.soups,
        .limit = run->generations,
        .rule = run->has_rule ? &run->rule : &life_rule,
        .grid = run->grid,
        .kind = kind,
    };
    return parameters_label(parameters,
                            &(struct pattern){.rule = search->rule, .grid = search->grid}, err);
}

static enum status explain_early_end(const struct soup_search *search, int64_t done,
                                     const char *fate, struct error *err)
{
    if (done == search->count)
        return STATUS_OK;
    return fail(err, STATUS_LIMIT,
                "%s ended the search after %" PRId64 " soups%s; go on with --first %" PRId64,
                signals_caught() ? "a signal" : "the time limit", done, fate, search->first + done);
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

static enum status write_report(struct merger *total, const struct report_settings *report,
                                const struct job_labels *labels, struct router *router,
                                struct error *err)
{
    const struct table_options options = {.format = router->format->table,
                                          .destination = &router->destination,
                                          .budget = total->tally.budget,
                                          .labels = labels ? report->labels
                                                           : (struct label_list){.count = 0},
                                          .no_header = report->no_header};
    return router_finish(router, soups_write(&total->tally, total->named, labels, &options, err),
                         err);
}

/* After a signal the report goes to standard output, so that a partial count never replaces an
 * existing file. */
static enum status count_objects(struct merger *total, const struct soup_search *search,
                                 const struct job_labels *labels, struct cli_host *host,
                                 struct router *router, struct error *err)
{
    static const struct name_template standard_output = {0};
    int64_t done;
    TRY(run_search(&total->tally, &done, search, host, err));
    const bool interrupted = done < search->count && signals_caught();
    if (interrupted)
        TRY(router_init(router, &standard_output, NULL, router->format, err));
    total->named = rule_is_life(search->rule);
    TRY(write_report(total, &host->settings->report, labels, router, err));
    return explain_early_end(search, done,
                             interrupted ? ", which are counted on standard output" : "", err);
}

/* After a signal, rows that were meant for a file are dropped, as in any other run. */
static enum status list_soups(struct soup_search *search, const struct job_labels *labels,
                              struct cli_host *host, struct router *router, struct error *err)
{
    struct engine_options options = job_untimed_options(&host->base);
    options.pool = NULL;
    struct sink *sink;
    TRY(output_format_new_sink(&sink, router->format, host->settings, &options,
                               &router->destination, err));
    struct soup_rows rows;
    int64_t done = 0;
    enum status status = soup_rows_begin(&rows, search, sink, labels, &options, err);
    if (status == STATUS_OK)
        status = run_search(&(struct tally){0}, &done, search, host, err);
    soup_rows_release(&rows);
    sink_free(sink);
    if (signals_caught() && router->name->text)
        status = STATUS_STOPPED;
    TRY(router_finish(router, status, err));
    return explain_early_end(search, done, "", err);
}

static enum status search_soups(struct merger *total, struct cli_host *host, struct router *router,
                                struct error *err)
{
    struct job_parameters parameters = {0};
    struct soup_search search;
    signals_hold();
    enum status status = plan_search(&search, &parameters, host->settings, err);
    if (status == STATUS_OK)
        status = report_lists_soups(&host->settings->report)
                     ? list_soups(&search, &parameters.labels, host, router, err)
                     : count_objects(total, &search, &parameters.labels, host, router, err);
    signals_release();
    parameters_release(&parameters);
    return status;
}

enum status soups_report(struct cli_host *host, struct router *router, const char **failed_source,
                         struct error *err)
{
    const struct settings *settings = host->settings;
    struct merger total = {.tally.budget = host->budget};
    enum status status;
    if (settings->report.kind == REPORT_SOUPS) {
        status = search_soups(&total, host, router, err);
    } else {
        status = merge_sources(&total, &settings->sources, failed_source, err);
        if (status == STATUS_OK)
            status = write_report(&total, &settings->report, NULL, router, err);
    }
    tally_release(&total.tally);
    return status;
}
