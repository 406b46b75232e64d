/* Each thread has a catalogue and a tally of its own, and takes the next soup when it is free. They
 * meet a few times a second, so that the calling thread can ask the watch. */
#include "analysis/search.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "analysis/census.h"
#include "analysis/proof.h"
#include "base/clock.h"
#include "pattern/soup.h"

/* Generations before a thorough look. Few soups are still active by then, so few are in vain. */
enum { PATIENCE = 8192 };

static const double shift_seconds = 0.2;

struct worker {
    struct ash ash;
    struct tally tally;
    char *seed;
    enum status status;
    struct error error;
};

struct crew {
    const struct search *search;
    struct engine_options options; /* for one soup */
    struct worker *workers;
    size_t seed_size;
    _Atomic int64_t taken;
    double deadline;
};

static enum status count_soup(struct worker *worker, struct trial *trial, int64_t limit,
                              struct error *err)
{
    const struct pursuit pursuit = {limit, SEARCH_MOST_CELLS, PATIENCE, NULL};
    struct proof proof;
    TRY(proof_seek(&proof, trial, &worker->ash, &pursuit, err));
    struct census census = {.tally = &worker->tally, .sample = worker->seed};
    if (proof.kind == PROOF_NONE)
        return tally_add(census.tally, TALLY_UNSETTLED, 1, census.sample, err);
    if (proof.kind == PROOF_ASH)
        return census_of_ash(&census, &worker->ash, err);
    TRY(census_of_pattern(&census, &worker->ash, &trial->pattern, err));
    if (census.leftovers == 0)
        return STATUS_OK;
    return tally_add(census.tally, TALLY_PERIODIC, census.leftovers, census.sample, err);
}

static enum status run_soup(const struct crew *crew, struct worker *worker, int64_t number,
                            struct error *err)
{
    const struct search *search = crew->search;
    (void)snprintf(worker->seed, crew->seed_size, "%s%" PRId64, search->seed, number);
    struct cells *cells;
    TRY(soup_catagolue(&cells, worker->seed, crew->options.budget, err));
    struct trial trial;
    trial_adopt(&trial, &(struct pattern){.rule = search->rule, .grid = search->grid}, cells,
                &crew->options);
    const enum status status = count_soup(worker, &trial, search->limit, err);
    trial_stop(&trial);
    return status;
}

static void work_shift(void *context, size_t index)
{
    struct crew *crew = context;
    struct worker *worker = &crew->workers[index];
    do {
        const int64_t soup = atomic_fetch_add(&crew->taken, 1);
        if (soup >= crew->search->count)
            return;
        worker->status = run_soup(crew, worker, crew->search->first + soup, &worker->error);
    } while (worker->status == STATUS_OK && seconds_now() < crew->deadline);
}

static enum status work(struct crew *crew, size_t threads, const struct engine_options *options,
                        struct error *err)
{
    for (size_t i = 0; i < threads; i++) {
        crew->workers[i].seed = budget_alloc(options->budget, crew->seed_size, 1, err);
        if (!crew->workers[i].seed)
            return STATUS_LIMIT;
    }
    while (crew->taken < crew->search->count) {
        if (!watch_lets_go_on(&options->watch, crew->taken))
            return STATUS_STOPPED;
        crew->deadline = seconds_now() + shift_seconds;
        pool_run(options->pool, threads, work_shift, crew);
        for (size_t i = 0; i < threads; i++) {
            if (crew->workers[i].status != STATUS_OK) {
                *err = crew->workers[i].error;
                return crew->workers[i].status;
            }
        }
    }
    return STATUS_OK;
}

static enum status add_up(struct tally *total, const struct tally *part, struct error *err)
{
    for (size_t i = 0; i < part->count; i++)
        TRY(tally_add(total, part->rows[i].apgcode, part->rows[i].count, part->rows[i].sample,
                      err));
    return STATUS_OK;
}

enum status search_run(struct tally *tally, const struct search *search,
                       const struct engine_options *options, struct error *err)
{
    const size_t threads = min_size(pool_threads(options->pool), (size_t)max64(search->count, 1));
    struct crew crew = {
        .search = search,
        .options = {.kind = options->kind, .kernel = options->kernel, .budget = options->budget},
        .workers = budget_alloc(options->budget, threads, sizeof(struct worker), err),
        .seed_size = strlen(search->seed) + UINT128_TEXT_SIZE,
    };
    if (!crew.workers)
        return STATUS_LIMIT;
    for (size_t i = 0; i < threads; i++) {
        ash_init(&crew.workers[i].ash, &search->rule, &crew.options);
        crew.workers[i].tally.budget = options->budget;
    }
    enum status status = work(&crew, threads, options, err);
    for (size_t i = 0; i < threads; i++) {
        struct worker *worker = &crew.workers[i];
        ash_release(&worker->ash);
        if (status == STATUS_OK || status == STATUS_STOPPED) {
            const enum status added = add_up(tally, &worker->tally, err);
            status = added == STATUS_OK ? status : added;
        }
        tally_release(&worker->tally);
        budget_free(worker->seed);
    }
    budget_free(crew.workers);
    return status;
}
