/* Each worker thread has its own object cache, and takes the next batch of soups when it is free.
 * Batches finish out of order, but the total must have no gaps. So a finished batch is added to the
 * total only if no earlier batch is still running. Otherwise it is handed to the worker with the
 * nearest earlier batch, which adds it along with its own.
 *
 * Endings wait in a ring until all earlier soups are done. A worker waits while the ring is full,
 * so one slow soup cannot make the others fill the memory. */
#include "analysis/census/soup_search.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "analysis/census/soup_census.h"
#include "base/clock.h"
#include "base/formula.h"

/* A batch has at most MAX_BATCH soups. Cancelling loses the running batches, so together they are
 * also kept to about one part in BATCH_DIVISOR of the soups that are done. */
enum { MAX_BATCH = 32, BATCH_DIVISOR = 16 };

/* The ring has this many places for each worker but the first. */
enum { ENDINGS_PER_WORKER = 2048 };

enum { CALLS_BETWEEN_CLOCK_READINGS = 16 };

static const double watch_interval = 0.02; /* seconds */

struct soup_worker {
    struct soup_scheduler *scheduler;
    struct soup_census census;
    char *sample;       /* the seed of its current soup */
    struct tally tally; /* of its batch */
    unsigned calls;
    double watch_due;
    /* The scheduler's lock guards the rest. */
    int64_t start, end;         /* its batch, relative to the first soup; equal if it has none */
    struct tally later_batches; /* finished soups, from `end` up to the next running batch */
};

struct soup_scheduler {
    const struct soup_search *search;
    const struct engine_options *options;
    struct soup_worker *workers;
    size_t worker_count, sample_size;
    struct soup_ending *endings; /* NULL in a census; a soup's place belongs to its worker */
    int64_t max_ahead;           /* the most that `taken` may exceed `done` by */
    pthread_cond_t has_room;
    atomic_bool halted;   /* `status` is not STATUS_OK */
    pthread_mutex_t lock; /* guards all below, and calls of the watch callback */
    struct tally *total;
    int64_t done, taken;            /* soups in the total; soups handed to workers */
    struct soup_worker *half_added; /* the worker whose finished batch was only partly added */
    enum status status;
    struct error *error;
};

static enum status run_soup(struct soup_worker *worker, int64_t soup, struct error *err)
{
    const struct soup_scheduler *scheduler = worker->scheduler;
    const struct soup_search *search = scheduler->search;
    (void)snprintf(worker->sample, scheduler->sample_size, "%s%s%" PRId64,
                   formula_guards(search->seed) > 0 ? FORMULA_GUARD : "", search->seed,
                   search->first + soup);
    struct cells *cells;
    TRY(soup_new(&cells, &search->kind, formula_unguarded(worker->sample), worker->tally.budget,
                 err));
    if (scheduler->endings)
        return soup_ending_find(&scheduler->endings[soup % scheduler->max_ahead], &worker->census,
                                cells, err);
    return soup_census_add(&worker->census, cells, &worker->tally, worker->sample, err);
}

static enum status run_batch(struct soup_worker *worker, struct error *err)
{
    if (!worker->sample)
        worker->sample = budget_alloc(worker->tally.budget, worker->scheduler->sample_size, 1, err);
    if (!worker->sample)
        return STATUS_LIMIT;
    for (int64_t soup = worker->start; soup < worker->end; soup++)
        TRY(run_soup(worker, soup, err));
    return STATUS_OK;
}

/* Moves the counts of `part` into `sum`. It can be called again after a failure: each row is first
 * created with a count of 0, so that adding the count itself cannot be left half done. */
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

/* The caller of this and the next four functions must hold the lock. */
static enum status mark_done(struct soup_scheduler *scheduler, int64_t end, struct error *err)
{
    const struct soup_search *search = scheduler->search;
    for (; scheduler->endings && scheduler->done < end; scheduler->done++) {
        struct soup_ending *ending = &scheduler->endings[scheduler->done % scheduler->max_ahead];
        TRY(search->take_ending(search->context, search->first + scheduler->done, *ending, err));
        cells_free(ending->cells);
        ending->cells = NULL;
    }
    scheduler->done = end;
    pthread_cond_broadcast(&scheduler->has_room);
    return STATUS_OK;
}

static enum status add_batch(struct soup_scheduler *scheduler, struct soup_worker *worker,
                             struct error *err)
{
    struct soup_worker *before = NULL;
    int64_t next_start = scheduler->taken;
    for (struct soup_worker *other = scheduler->workers;
         other < scheduler->workers + scheduler->worker_count; other++) {
        if (other == worker || other->start == other->end)
            continue;
        if (other->start > worker->start)
            next_start = min64(next_start, other->start);
        else if (!before || other->start > before->start)
            before = other;
    }
    struct tally *sum = before ? &before->later_batches : scheduler->total;
    scheduler->half_added = worker;
    TRY(move_rows(sum, &worker->tally, err));
    TRY(move_rows(sum, &worker->later_batches, err));
    scheduler->half_added = NULL;
    worker->start = worker->end;
    return before ? STATUS_OK : mark_done(scheduler, next_start, err);
}

static void halt(struct soup_scheduler *scheduler, enum status status)
{
    scheduler->status = status;
    scheduler->halted = true;
    pthread_cond_broadcast(&scheduler->has_room);
}

static void poll_watch(struct soup_scheduler *scheduler)
{
    if (!scheduler->halted && !watch_lets_go_on(&scheduler->options->watch, scheduler->done))
        halt(scheduler, STATUS_STOPPED);
}

static bool take_batch(struct soup_scheduler *scheduler, struct soup_worker *worker)
{
    while (!scheduler->halted && scheduler->taken - scheduler->done == scheduler->max_ahead)
        pthread_cond_wait(&scheduler->has_room, &scheduler->lock);
    const int64_t room = scheduler->max_ahead - (scheduler->taken - scheduler->done);
    const int64_t left = scheduler->search->count - scheduler->taken;
    if (left == 0)
        return false;
    poll_watch(scheduler);
    if (scheduler->halted)
        return false;
    /* Batches shrink again toward the end, so that the threads finish together. */
    const int64_t share =
        min64(scheduler->done, left) / BATCH_DIVISOR / (int64_t)scheduler->worker_count;
    worker->start = scheduler->taken;
    worker->end = scheduler->taken += min64(1 + share, min64(room, MAX_BATCH));
    return true;
}

static bool keep_going(void *context, int64_t generation)
{
    (void)generation;
    struct soup_worker *worker = context;
    struct soup_scheduler *scheduler = worker->scheduler;
    if (++worker->calls % CALLS_BETWEEN_CLOCK_READINGS == 0 && has_passed(worker->watch_due)) {
        worker->watch_due = seconds_now() + watch_interval;
        pthread_mutex_lock(&scheduler->lock);
        poll_watch(scheduler);
        pthread_mutex_unlock(&scheduler->lock);
    }
    return !scheduler->halted;
}

static void work(void *context, size_t index)
{
    struct soup_scheduler *scheduler = context;
    struct soup_worker *worker = &scheduler->workers[index];
    pthread_mutex_lock(&scheduler->lock);
    while (take_batch(scheduler, worker)) {
        pthread_mutex_unlock(&scheduler->lock);
        struct error err;
        enum status status = run_batch(worker, &err);
        pthread_mutex_lock(&scheduler->lock);
        if (scheduler->halted)
            break;
        if (status == STATUS_OK)
            status = add_batch(scheduler, worker, &err);
        if (status != STATUS_OK) {
            *scheduler->error = err;
            halt(scheduler, status);
        }
    }
    pthread_mutex_unlock(&scheduler->lock);
}

/* Runs the soups that are not done yet. Returns a failure only if it has left the total
 * inconsistent; any other outcome is in the scheduler's status. */
static enum status run_workers(struct soup_scheduler *scheduler, struct error *err)
{
    const struct engine_options *options = scheduler->options;
    struct soup_worker *const end = scheduler->workers + scheduler->worker_count;
    for (struct soup_worker *worker = scheduler->workers; worker < end; worker++) {
        *worker = (struct soup_worker){
            .scheduler = scheduler,
            .tally.budget = options->budget,
            .later_batches.budget = options->budget,
        };
        const struct engine_options one_thread = {
            options->kind, options->kernel, .budget = options->budget,
            .watch = {.keep_going = keep_going, .context = worker}};
        const struct soup_search *search = scheduler->search;
        soup_census_init(&worker->census, search->rule, search->grid, search->limit, &one_thread);
        const struct size random = scheduler->search->kind.random;
        worker->census.max_population += (uint128)random.width * (uint128)random.height;
    }
    scheduler->taken = scheduler->done;
    scheduler->status = STATUS_OK;
    scheduler->halted = false;
    pool_run(options->pool, scheduler->worker_count, work, scheduler);
    for (struct soup_worker *worker = scheduler->workers; worker < end; worker++)
        soup_census_release(&worker->census);
    const enum status status =
        scheduler->half_added ? add_batch(scheduler, scheduler->half_added, err) : STATUS_OK;
    for (struct soup_worker *worker = scheduler->workers; worker < end; worker++) {
        tally_release(&worker->tally);
        tally_release(&worker->later_batches);
        budget_free(worker->sample);
    }
    return status;
}

/* As run_workers, with a ring if the search wants endings. */
static enum status run_with_ring(struct soup_scheduler *scheduler, struct error *err)
{
    if (!scheduler->search->take_ending)
        return run_workers(scheduler, err);
    const size_t places = 1 + ENDINGS_PER_WORKER * (scheduler->worker_count - 1);
    scheduler->max_ahead = (int64_t)places;
    scheduler->endings =
        budget_alloc(scheduler->options->budget, places, sizeof *scheduler->endings, err);
    scheduler->status = STATUS_LIMIT;
    if (!scheduler->endings)
        return STATUS_OK;
    const enum status status = run_workers(scheduler, err);
    for (size_t i = 0; i < places; i++)
        cells_free(scheduler->endings[i].cells);
    budget_free(scheduler->endings);
    return status;
}

/* The memory that a soup needs cannot be predicted, so the number of threads is halved whenever it
 * runs out. */
static enum status run_as_many_as_fit(struct soup_scheduler *scheduler, struct error *err)
{
    for (;; scheduler->worker_count /= 2) {
        TRY(run_with_ring(scheduler, err));
        if (scheduler->status != STATUS_LIMIT || !err->over_budget || scheduler->worker_count == 1)
            return scheduler->status;
    }
}

enum status soup_search_run(struct tally *tally, int64_t *done, const struct soup_search *search,
                            const struct engine_options *options, struct error *err)
{
    *done = 0;
    const size_t threads = min_size(pool_threads(options->pool), (size_t)max64(search->count, 1));
    struct soup_scheduler scheduler = {
        .search = search,
        .options = options,
        .workers = budget_alloc(options->budget, threads, sizeof(struct soup_worker), err),
        .worker_count = threads,
        .sample_size = FORMULA_GUARD_LENGTH + strlen(search->seed) + UINT128_TEXT_SIZE,
        .max_ahead = INT64_MAX,
        .total = tally,
        .error = err,
    };
    if (!scheduler.workers)
        return STATUS_LIMIT;
    pthread_mutex_init(&scheduler.lock, NULL);
    pthread_cond_init(&scheduler.has_room, NULL);
    const enum status status = run_as_many_as_fit(&scheduler, err);
    pthread_cond_destroy(&scheduler.has_room);
    pthread_mutex_destroy(&scheduler.lock);
    budget_free(scheduler.workers);
    *done = scheduler.done;
    return status;
}
