/* Each thread has a catalogue of its own, and takes the next batch of soups when it is free.
 * Batches finish out of order, but the total must have no gaps. So a finished batch is added to the
 * total only if no earlier one is under way, and otherwise waits with the nearest such batch. */
#include "analysis/census/soup_search.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "analysis/census/census.h"
#include "analysis/settle/proof.h"
#include "base/clock.h"
#include "base/formula.h"
#include "pattern/soup.h"

/* Generations before a thorough look. Few soups are still active by then, so few are in vain. */
enum { PATIENCE = 8192 };

/* Soups. A stop loses the batches under way, so each is also a small share of what is done. */
enum { LARGEST_BATCH = 32, BATCHES_DONE_PER_THREAD = 16 };

enum { CALLS_BETWEEN_CLOCK_READINGS = 16 };

static const double watch_interval = 0.02; /* seconds */

struct worker {
    struct crew *crew;
    struct engine_options options; /* for one soup */
    struct ash ash;
    char *sample;
    struct tally tally; /* of its batch */
    unsigned calls;
    double watch_due;
    /* The crew's lock guards the rest. */
    int64_t start, end; /* of its batch, counted from the search's first; equal if it has none */
    struct tally followers; /* the finished soups from `end` up to the next batch under way */
};

struct crew {
    const struct soup_search *search;
    const struct engine_options *options;
    struct worker *workers;
    size_t size, sample_size;
    atomic_bool halted;   /* `status` is not STATUS_OK */
    pthread_mutex_t lock; /* guards all below, and the watch */
    struct tally *total;
    int64_t done, taken;
    struct worker *half_added; /* the one whose finished batch could not be added whole */
    enum status status;
    struct error *error;
};

static enum status count_soup(struct worker *worker, struct trial *trial, int64_t limit,
                              struct error *err)
{
    const struct pursuit pursuit = {limit, SOUP_MAX_POPULATION, PATIENCE, NULL};
    struct proof proof;
    TRY(proof_seek(&proof, trial, &worker->ash, &pursuit, err));
    struct census census = {.tally = &worker->tally, .sample = worker->sample};
    if (proof.kind == PROOF_NONE)
        return tally_add(census.tally, TALLY_UNSETTLED, 1, census.sample, err);
    if (proof.kind == PROOF_ASH)
        return census_of_ash(&census, &worker->ash, err);
    TRY(census_of_pattern(&census, &worker->ash, &trial->pattern, err));
    if (census.leftovers == 0)
        return STATUS_OK;
    return tally_add(census.tally, TALLY_PERIODIC, census.leftovers, census.sample, err);
}

static enum status run_soup(struct worker *worker, int64_t number, struct error *err)
{
    const struct soup_search *search = worker->crew->search;
    (void)snprintf(worker->sample, worker->crew->sample_size, "%s%s%" PRId64,
                   formula_guards(search->seed) > 0 ? FORMULA_GUARD : "", search->seed, number);
    struct cells *cells;
    TRY(soup_catagolue(&cells, formula_unguarded(worker->sample), worker->options.budget, err));
    struct trial trial;
    trial_adopt(&trial, &(struct pattern){.rule = search->rule, .grid = search->grid}, cells,
                &worker->options);
    const enum status status = count_soup(worker, &trial, search->limit, err);
    trial_stop(&trial);
    return status;
}

static enum status run_batch(struct worker *worker, struct error *err)
{
    if (!worker->sample)
        worker->sample = budget_alloc(worker->options.budget, worker->crew->sample_size, 1, err);
    if (!worker->sample)
        return STATUS_LIMIT;
    for (int64_t soup = worker->start; soup < worker->end; soup++)
        TRY(run_soup(worker, worker->crew->search->first + soup, err));
    return STATUS_OK;
}

/* Empties `part`. After a failure, calling it again moves just what is left. */
static enum status move_rows(struct tally *sum, struct tally *part, struct error *err)
{
    for (size_t i = 0; i < part->count; i++) {
        struct tally_row *row = &part->rows[i];
        TRY(tally_add(sum, row->apgcode, 0, row->sample, err));
        TRY(tally_add(sum, row->apgcode, row->count, NULL, err));
        row->count = 0;
    }
    tally_release(part);
    return STATUS_OK;
}

/* This and the next three need the lock. */
static enum status add_batch(struct crew *crew, struct worker *worker, struct error *err)
{
    struct worker *before = NULL;
    int64_t next_start = crew->taken;
    for (struct worker *other = crew->workers; other < crew->workers + crew->size; other++) {
        if (other == worker || other->start == other->end)
            continue;
        if (other->start > worker->start)
            next_start = min64(next_start, other->start);
        else if (!before || other->start > before->start)
            before = other;
    }
    struct tally *sum = before ? &before->followers : crew->total;
    crew->half_added = worker;
    TRY(move_rows(sum, &worker->tally, err));
    TRY(move_rows(sum, &worker->followers, err));
    crew->half_added = NULL;
    worker->start = worker->end;
    if (!before)
        crew->done = next_start;
    return STATUS_OK;
}

static void halt(struct crew *crew, enum status status)
{
    crew->status = status;
    crew->halted = true;
}

static void ask_watch(struct crew *crew)
{
    if (!crew->halted && !watch_lets_go_on(&crew->options->watch, crew->done))
        halt(crew, STATUS_STOPPED);
}

static bool take_batch(struct crew *crew, struct worker *worker)
{
    const int64_t left = crew->search->count - crew->taken;
    if (left == 0)
        return false;
    ask_watch(crew);
    if (crew->halted)
        return false;
    /* Batches shrink again toward the end, so that the threads finish together. */
    const int64_t share = min64(crew->done, left) / BATCHES_DONE_PER_THREAD / (int64_t)crew->size;
    worker->start = crew->taken;
    worker->end = crew->taken += min64(1 + share, LARGEST_BATCH);
    return true;
}

static bool keep_going(void *context, int64_t generation)
{
    (void)generation;
    struct worker *worker = context;
    struct crew *crew = worker->crew;
    if (++worker->calls % CALLS_BETWEEN_CLOCK_READINGS == 0 && has_passed(worker->watch_due)) {
        worker->watch_due = seconds_now() + watch_interval;
        pthread_mutex_lock(&crew->lock);
        ask_watch(crew);
        pthread_mutex_unlock(&crew->lock);
    }
    return !crew->halted;
}

static void work(void *context, size_t index)
{
    struct crew *crew = context;
    struct worker *worker = &crew->workers[index];
    pthread_mutex_lock(&crew->lock);
    while (take_batch(crew, worker)) {
        pthread_mutex_unlock(&crew->lock);
        struct error err;
        enum status status = run_batch(worker, &err);
        pthread_mutex_lock(&crew->lock);
        if (crew->halted)
            break;
        if (status == STATUS_OK)
            status = add_batch(crew, worker, &err);
        if (status != STATUS_OK) {
            *crew->error = err;
            halt(crew, status);
        }
    }
    pthread_mutex_unlock(&crew->lock);
}

/* Goes on from the soups that are done. Returns a failure that has spoilt the total; any other
 * outcome is in the crew's status. */
static enum status run_crew(struct crew *crew, struct error *err)
{
    const struct engine_options *options = crew->options;
    struct worker *const end = crew->workers + crew->size;
    for (struct worker *worker = crew->workers; worker < end; worker++) {
        *worker = (struct worker){
            .crew = crew,
            .options = {options->kind, options->kernel, .budget = options->budget,
                        .watch = {.keep_going = keep_going, .context = worker}},
            .tally.budget = options->budget,
            .followers.budget = options->budget,
        };
        ash_init(&worker->ash, crew->search->rule, &worker->options);
    }
    crew->taken = crew->done;
    crew->status = STATUS_OK;
    crew->halted = false;
    pool_run(options->pool, crew->size, work, crew);
    for (struct worker *worker = crew->workers; worker < end; worker++)
        ash_release(&worker->ash);
    const enum status status =
        crew->half_added ? add_batch(crew, crew->half_added, err) : STATUS_OK;
    for (struct worker *worker = crew->workers; worker < end; worker++) {
        tally_release(&worker->tally);
        tally_release(&worker->followers);
        budget_free(worker->sample);
    }
    return status;
}

/* What a soup needs cannot be foreseen, so the threads are halved whenever memory runs out. */
static enum status run_as_many_as_fit(struct crew *crew, struct error *err)
{
    for (;; crew->size /= 2) {
        TRY(run_crew(crew, err));
        if (crew->status != STATUS_LIMIT || !err->over_budget || crew->size == 1)
            return crew->status;
    }
}

enum status soup_search_run(struct tally *tally, int64_t *done, const struct soup_search *search,
                            const struct engine_options *options, struct error *err)
{
    *done = 0;
    const size_t threads = min_size(pool_threads(options->pool), (size_t)max64(search->count, 1));
    struct crew crew = {
        .search = search,
        .options = options,
        .workers = budget_alloc(options->budget, threads, sizeof(struct worker), err),
        .size = threads,
        .sample_size = FORMULA_GUARD_LENGTH + strlen(search->seed) + UINT128_TEXT_SIZE,
        .total = tally,
        .error = err,
    };
    if (!crew.workers)
        return STATUS_LIMIT;
    pthread_mutex_init(&crew.lock, NULL);
    const enum status status = run_as_many_as_fit(&crew, err);
    pthread_mutex_destroy(&crew.lock);
    budget_free(crew.workers);
    *done = crew.done;
    return status;
}
