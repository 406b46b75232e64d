/* A thread pool. Threads start when they are first needed, and sleep rather than spin. */
#ifndef LIFE_BASE_POOL_H
#define LIFE_BASE_POOL_H

#include <pthread.h>

#include "base/budget.h"

enum { MAX_POOL_THREADS = 256 };

/* With the default stack of 8 MiB, many threads would exhaust a limited address space. */
enum { POOL_STACK_SIZE = 1 << 20 };

/* Starts a thread that blocks all signals, so that handlers run on the main thread. Returns false
 * if the system refuses. */
MUST_CHECK bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

struct pool;

typedef void pool_task_fn(void *context, size_t index);

/* `threads` is 1 to MAX_POOL_THREADS, and includes the calling thread. The pool has fewer if the
 * budget is small. */
MUST_CHECK enum status pool_new(struct pool **out, size_t threads, struct budget *budget,
                                struct error *err);
void pool_free(struct pool *pool);

/* Makes this one of several pools that share the processors, of which `*busy` are in use at any
 * moment. It then starts only its share of threads, and runs tasks one by one while that is 1. */
void pool_share_processors(struct pool *pool, const atomic_size_t *busy);

/* Here and below, `pool` may be NULL, which means that the calling thread does all the work. */
size_t pool_threads(const struct pool *pool);

/* Calls `task` for each index below `count`, and waits for all. Tasks may not use the pool. The
 * calling thread runs task 0. */
void pool_run(struct pool *pool, size_t count, pool_task_fn *task, void *context);

/* As pool_run, and calls `finish` for each index once its task is done. These calls are made one at
 * a time and in index order, while later tasks may still be running. */
void pool_run_and_finish_in_order(struct pool *pool, size_t count, pool_task_fn *task,
                                  pool_task_fn *finish, void *context);

/* Runs `waves` rounds of `width` tasks as a wavefront. Task i of a wave waits for all earlier
 * waves, except for the tasks after i + 1 in the wave just before. So a thread can start on the
 * next wave while others finish this one. */
void pool_run_waves(struct pool *pool, size_t waves, size_t width, pool_task_fn *task,
                    void *context);

#endif
