#include "base/pool.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

#include "base/number.h"

struct pool {
    size_t threads, started;
    pthread_t workers[POOL_MAX_THREADS];
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t work_arrived, task_done;
    pool_task_fn *task;
    void *context;
    size_t width, count, next;
    size_t running[POOL_MAX_THREADS], running_count; /* in rising order */
    bool closing;
};

static bool next_must_wait(const struct pool *pool)
{
    if (pool->next < pool->width || pool->running_count == 0)
        return false;
    const size_t wave_start = pool->next - pool->next % pool->width;
    return pool->running[0] < min_size(pool->next - pool->width + 2, wave_start);
}

static void note_done(struct pool *pool, size_t index)
{
    size_t kept = 0;
    for (size_t i = 0; i < pool->running_count; i++)
        if (pool->running[i] != index)
            pool->running[kept++] = pool->running[i];
    pool->running_count = kept;
    pthread_cond_broadcast(&pool->task_done);
}

/* Called, and returns, with the lock held. */
static void take_tasks(struct pool *pool)
{
    while (pool->next < pool->count) {
        if (next_must_wait(pool)) {
            pthread_cond_wait(&pool->task_done, &pool->lock);
            continue;
        }
        const size_t index = pool->running[pool->running_count++] = pool->next++;
        pthread_mutex_unlock(&pool->lock);
        pool->task(pool->context, index);
        pthread_mutex_lock(&pool->lock);
        note_done(pool, index);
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

/* If the system refuses a thread, the others do its share. Signals stay with the caller. */
static void start_workers(struct pool *pool, size_t wanted)
{
    pthread_attr_t attributes;
    if (pool->started >= wanted || pthread_attr_init(&attributes) != 0)
        return;
    pthread_attr_setstacksize(&attributes, POOL_STACK_SIZE);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (pool->started < wanted &&
           pthread_create(&pool->workers[pool->started], &attributes, work, pool) == 0)
        pool->started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
}

enum status pool_new(struct pool **out, size_t threads, struct budget *budget, struct error *err)
{
    struct pool *pool = *out = budget_alloc(budget, 1, sizeof *pool, err);
    if (!pool)
        return STATUS_LIMIT;
    pool->threads = threads;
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
    for (size_t i = 0; i < pool->started; i++)
        pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->task_done);
    pthread_cond_destroy(&pool->work_arrived);
    pthread_mutex_destroy(&pool->lock);
    budget_free(pool);
}

size_t pool_threads(const struct pool *pool)
{
    return pool ? pool->threads : 1;
}

void pool_run(struct pool *pool, size_t count, pool_task_fn *task, void *context)
{
    pool_run_waves(pool, 1, count, task, context);
}

void pool_run_waves(struct pool *pool, size_t waves, size_t width, pool_task_fn *task,
                    void *context)
{
    if (pool_threads(pool) == 1 || width <= 1) {
        for (size_t i = 0; i < waves * width; i++)
            task(context, i);
        return;
    }
    start_workers(pool, min_size(width, pool->threads) - 1);
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->next = 0;
    pool->width = width;
    pool->count = waves * width;
    pthread_cond_broadcast(&pool->work_arrived);
    take_tasks(pool);
    while (pool->running_count > 0)
        pthread_cond_wait(&pool->task_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
