/* A thread pool. Threads start when they are first needed, and sleep rather than spin. */
#ifndef LIFE_BASE_POOL_H
#define LIFE_BASE_POOL_H

#include "base/budget.h"

enum { MAX_POOL_THREADS = 256 };

/* With the default stack of 8 MiB, many threads would exhaust a limited address space. */
enum { POOL_STACK_SIZE = 1 << 20 };

struct pool;

typedef void pool_task_fn(void *context, size_t index);

/* `threads` is 1 to MAX_POOL_THREADS, and includes the calling thread. The pool has fewer if the
 * budget is small. */
MUST_CHECK enum status pool_new(struct pool **out, size_t threads, struct budget *budget,
                                struct error *err);
void pool_free(struct pool *pool);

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
