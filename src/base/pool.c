#include "base/pool.h"

#include <signal.h>
#include <stdbool.h>

#include "base/number.h"

/* Each thread uses memory that the budget cannot see: its stack, and freed memory in its malloc
 * arena. So it is charged THREAD_ALLOWANCE bytes, and all threads together may take at most
 * 1/THREAD_SHARE of the budget. */
enum { THREAD_ALLOWANCE = 192 << 10, THREAD_SHARE = 8 };

struct task_batch {
    pool_task_fn *task, *finish;
    void *context;
    /* The tasks in one wave, and in all. A batch of independent tasks is a single wave. */
    size_t width, count;
};

struct pool {
    struct budget *budget;
    size_t threads, started;
    const atomic_size_t *busy_pools;    /* or NULL */
    void *allowances[MAX_POOL_THREADS]; /* never touched: they only count against the budget */
    pthread_t workers[MAX_POOL_THREADS];
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t work_arrived, task_done;
    struct task_batch batch;
    size_t next, next_to_finish;
    size_t running[MAX_POOL_THREADS], running_count; /* task indices, ascending */
    /* One thread at a time calls `batch.finish`, and sets this while it does. */
    bool finishing;
    bool closing;
};

/* All tasks before this one are done. */
static size_t first_not_done(const struct pool *pool)
{
    return pool->running_count > 0 ? pool->running[0] : pool->next;
}

/* Whether the next task depends on one that is not yet done (see pool_run_waves). Its counterpart
 * in the wave before is `next - width`. It needs all tasks up to the one after that, but none of
 * its own wave, which starts at `next - next % width`. */
static bool next_must_wait(const struct pool *pool)
{
    const size_t next = pool->next, width = pool->batch.width;
    return next >= width && first_not_done(pool) < min_size(next - width + 2, next - next % width);
}

static void remove_running(struct pool *pool, size_t index)
{
    size_t kept = 0;
    for (size_t i = 0; i < pool->running_count; i++)
        if (pool->running[i] != index)
            pool->running[kept++] = pool->running[i];
    pool->running_count = kept;
}

/* Runs `function` without the lock. The caller of this and the next two functions holds the
 * lock. */
static void call_unlocked(struct pool *pool, pool_task_fn *function, size_t index)
{
    pthread_mutex_unlock(&pool->lock);
    function(pool->batch.context, index);
    pthread_mutex_lock(&pool->lock);
}

static void finish_done_tasks(struct pool *pool)
{
    if (!pool->batch.finish || pool->finishing)
        return;
    pool->finishing = true;
    while (pool->next_to_finish < first_not_done(pool))
        call_unlocked(pool, pool->batch.finish, pool->next_to_finish++);
    pool->finishing = false;
}

static void take_tasks(struct pool *pool)
{
    while (pool->next < pool->batch.count) {
        if (next_must_wait(pool)) {
            pthread_cond_wait(&pool->task_done, &pool->lock);
            continue;
        }
        const size_t index = pool->running[pool->running_count++] = pool->next++;
        call_unlocked(pool, pool->batch.task, index);
        remove_running(pool, index);
        finish_done_tasks(pool);
        pthread_cond_broadcast(&pool->task_done);
    }
}

static void *work(void *argument)
{
    struct pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    for (take_tasks(pool); !pool->closing; take_tasks(pool))
        pthread_cond_wait(&pool->work_arrived, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, POOL_STACK_SIZE);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool has_started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return has_started;
}

/* If the budget or the system refuses a thread, the others do its share. */
static void start_workers(struct pool *pool, size_t wanted)
{
    while (pool->started < wanted) {
        struct error ignored;
        void *allowance = budget_alloc(pool->budget, 1, THREAD_ALLOWANCE, &ignored);
        if (!allowance || !thread_start(&pool->workers[pool->started], work, pool)) {
            budget_free(allowance);
            return;
        }
        pool->allowances[pool->started++] = allowance;
    }
}

enum status pool_new(struct pool **out, size_t threads, struct budget *budget, struct error *err)
{
    struct pool *pool = *out = budget_alloc(budget, 1, sizeof *pool, err);
    if (!pool)
        return STATUS_LIMIT;
    pool->budget = budget;
    pool->threads = min_size(threads, 1 + budget_left(budget) / THREAD_SHARE / THREAD_ALLOWANCE);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_arrived, NULL);
    pthread_cond_init(&pool->task_done, NULL);
    return STATUS_OK;
}

void pool_free(struct pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->work_arrived);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->started; i++) {
        pthread_join(pool->workers[i], NULL);
        budget_free(pool->allowances[i]);
    }
    pthread_cond_destroy(&pool->task_done);
    pthread_cond_destroy(&pool->work_arrived);
    pthread_mutex_destroy(&pool->lock);
    budget_free(pool);
}

void pool_share_processors(struct pool *pool, const atomic_size_t *busy)
{
    pool->busy_pools = busy;
}

size_t pool_threads(const struct pool *pool)
{
    return pool ? pool->threads : 1;
}

static void run_batch(struct pool *pool, struct task_batch batch)
{
    const size_t sharers = pool && pool->busy_pools ? max_size(*pool->busy_pools, 1) : 1;
    const size_t threads = min_size(batch.width, pool_threads(pool) / sharers);
    if (threads <= 1) {
        for (size_t i = 0; i < batch.count; i++) {
            batch.task(batch.context, i);
            if (batch.finish)
                batch.finish(batch.context, i);
        }
        return;
    }
    start_workers(pool, threads - 1);
    pthread_mutex_lock(&pool->lock);
    pool->batch = batch;
    pool->next = pool->next_to_finish = 0;
    pthread_cond_broadcast(&pool->work_arrived);
    take_tasks(pool);
    while (pool->running_count > 0 || pool->finishing)
        pthread_cond_wait(&pool->task_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

void pool_run(struct pool *pool, size_t count, pool_task_fn *task, void *context)
{
    run_batch(pool, (struct task_batch){task, NULL, context, count, count});
}

void pool_run_and_finish_in_order(struct pool *pool, size_t count, pool_task_fn *task,
                                  pool_task_fn *finish, void *context)
{
    run_batch(pool, (struct task_batch){task, finish, context, count, count});
}

void pool_run_waves(struct pool *pool, size_t waves, size_t width, pool_task_fn *task,
                    void *context)
{
    run_batch(pool, (struct task_batch){task, NULL, context, width, waves * width});
}
