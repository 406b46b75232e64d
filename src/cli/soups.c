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
#include "sink/census.h"
#include "sink/stats.h"

enum { FIRST_SOUPS = 16 }; /* enough to tell an explosive rule */

/* Passes calls on to another watch, and looks at the first soups' tally on the way. */
struct explosion_watch {
    struct engine_watch inner;
    const struct tally *tally;
    bool is_silent; /* it has looked once, or warnings are off */
};

static bool watch_for_explosion(void *context, int64_t done)
{
    struct explosion_watch *watch = context;
    if (!watch->is_silent && done >= FIRST_SOUPS) {
        watch->is_silent = true;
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
    struct explosion_watch explosion = {options.watch, tally, host->settings->run.quiet};
    options.watch = (struct engine_watch){.keep_going = watch_for_explosion, .context = &explosion};
    const enum status status = soup_search_run(tally, done, search, &options, err);
    job_watch_end(&watch, *done);
    return status == STATUS_STOPPED ? STATUS_OK : status;
}

static const struct source *source_of_soups(const struct settings *settings)
{
    static const struct source catagolue = {.kind = SOURCE_SOUP, .name = "soups"};
    return settings->sources.count > 0 ? settings->sources.list : &catagolue;
}

static struct soup_kind kind_of_soups(const struct settings *settings)
{
    return (struct soup_kind){settings->sources.symmetry, source_of_soups(settings)->size,
                              settings->sources.density};
}

static enum status check_grid(const struct settings *settings, struct error *err)
{
    const struct soup_kind kind = kind_of_soups(settings);
    const struct size size = soup_size(&kind, settings->sources.seed ? settings->sources.seed : "");
    if (rect_contains(grid_rect(&settings->run.grid), rect_centred(size)))
        return STATUS_OK;
    return fail(err, STATUS_USAGE, "a soup is %" PRId64 "x%" PRId64 ", larger than the grid",
                size.width, size.height);
}

/* Fills in the search, and the labels that describe it. Both point into `parameters`. */
static enum status plan_search(struct soup_search *search, struct job_parameters *parameters,
                               const struct output_format *format, struct error *err)
{
    const struct settings *settings = &parameters->settings;
    const struct run_settings *run = &settings->run;
    if (run->has_rule)
        TRY(output_format_check_rule(format, &settings->report, &run->rule, err));
    const char *seed = settings->sources.seed;
    TRY(check_grid(settings, err));
    *search = (struct soup_search){
        .seed = parameters->labels.seed = seed,
        .first = settings->report.first_soup,
        .count = settings->report.soups,
        .limit = run->generations,
        .rule = run->has_rule ? &run->rule : &life_rule,
        .grid = run->grid,
        .kind = kind_of_soups(settings),
    };
    return parameters_label(parameters,
                            &(struct pattern){.rule = search->rule, .grid = search->grid}, err);
}

static enum status explain_early_end(const struct soup_search *search, int64_t done,
                                     const char *where_counted, struct error *err)
{
    if (done == search->count)
        return STATUS_OK;
    return fail(err, STATUS_LIMIT,
                "%s ended the search after %" PRId64 " soups%s; go on with --first %" PRId64,
                signals_caught() ? "a signal" : "the time limit", done, where_counted,
                search->first + done);
}

/* After a signal the report goes to standard output, so that a partial count never replaces an
 * existing file. */
static enum status write_counts(struct tally *tally, const struct soup_search *search, int64_t done,
                                const struct job_labels *labels,
                                const struct report_settings *report, struct router *router,
                                struct error *err)
{
    static const struct name_template standard_output = {0};
    if (done < search->count && signals_caught() && router->name->text) {
        (void)!router_finish(router, STATUS_STOPPED, err);
        TRY(router_init(router, &standard_output, NULL, router->format, err));
    }
    const struct table_options options = {.format = router->format->table,
                                          .destination = &router->destination,
                                          .budget = tally->budget,
                                          .labels = report->labels,
                                          .no_header = report->no_header};
    return soups_write(tally, rule_is_life(search->rule), labels, &options, err);
}

static enum status count_objects(const struct soup_search *search, int64_t *done,
                                 const struct job_labels *labels, struct cli_host *host,
                                 struct router *router, struct error *err)
{
    struct tally tally = {.budget = host->budget};
    enum status status = run_search(&tally, done, search, host, err);
    if (status == STATUS_OK)
        status = write_counts(&tally, search, *done, labels, &host->settings->report, router, err);
    tally_release(&tally);
    return status;
}

/* After a signal, rows that were meant for a file are dropped, as in any other run. */
static enum status list_soups(struct soup_search *search, int64_t *done,
                              const struct job_labels *labels, struct cli_host *host,
                              struct router *router, struct error *err)
{
    struct engine_options options = job_untimed_options(&host->base);
    options.pool = NULL;
    struct sink *sink;
    TRY(output_format_new_sink(&sink, router->format, host->settings, &options,
                               &router->destination, err));
    struct soup_rows rows;
    enum status status = soup_rows_begin(&rows, search, sink, labels, &options, err);
    if (status == STATUS_OK)
        status = run_search(&(struct tally){0}, done, search, host, err);
    if (status == STATUS_OK && *done == 0)
        status = stats_sink_write_header(sink, (struct frame_id){"soups", .labels = labels}, err);
    soup_rows_release(&rows);
    sink_free(sink);
    return signals_caught() && router->name->text ? STATUS_STOPPED : status;
}

/* A failure after which the output is kept, and a sweep goes on. */
struct search_outcome {
    enum status status;
    struct error error;
};

/* Runs the search at `point`, and advances it to the next point. */
static enum status search_once(struct job_parameters *parameters, struct search_outcome *outcome,
                               const char *drawn_seed, struct sweep_point *point,
                               struct cli_host *host, struct router *router, struct error *err)
{
    const struct settings *settings = host->settings;
    const struct source *source = source_of_soups(settings);
    struct soup_search search;
    outcome->status =
        parameters_take(parameters, settings, source, drawn_seed, point, &outcome->error);
    if (outcome->status == STATUS_OK)
        outcome->status = plan_search(&search, parameters, router->format, &outcome->error);
    if (outcome->status != STATUS_OK)
        return STATUS_OK;
    int64_t done = 0;
    const bool lists = report_lists_soups(&settings->report);
    TRY(lists ? list_soups(&search, &done, &parameters->labels, host, router, err)
              : count_objects(&search, &done, &parameters->labels, host, router, err));
    const char *where_counted =
        signals_caught() && !lists ? ", which are counted on standard output" : "";
    outcome->status = explain_early_end(&search, done, where_counted, &outcome->error);
    return router_end_job(router, STATUS_OK, err);
}

/* Prints each search's own failure, and sets *failure to the last. */
static enum status run_sweep(enum status *failure, struct cli_host *host, struct router *router,
                             struct error *err)
{
    const struct settings *settings = host->settings;
    const bool draws = !settings->sources.seed && !settings->sweep.has_seeds;
    TRY(check_grid(settings, err));
    char drawn[SEED_SIZE];
    if (draws)
        TRY(draw_seed(drawn, err));
    for (struct sweep_point point = {0};;) {
        struct job_parameters parameters = {0};
        struct search_outcome outcome;
        const enum status status =
            search_once(&parameters, &outcome, draws ? drawn : NULL, &point, host, router, err);
        if (status == STATUS_OK && outcome.status != STATUS_OK) {
            const char *subject = sweep_is_asked_for(&settings->sweep) ? parameters.subject : NULL;
            message_failure(subject, outcome.status, &outcome.error);
            *failure = outcome.status;
        }
        parameters_release(&parameters);
        if (status != STATUS_OK || sweep_point_is_first(point))
            return status;
        /* The file of a sweep that was cut short is dropped. */
        if (signals_caught())
            return router->name->text ? STATUS_STOPPED : STATUS_OK;
    }
}

enum status soups_report(struct cli_host *host, struct router *router, enum status *failure,
                         struct error *err)
{
    signals_hold();
    const enum status status = router_finish(router, run_sweep(failure, host, router, err), err);
    signals_release();
    return status;
}
