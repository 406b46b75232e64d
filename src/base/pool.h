/* A thread pool. Threads start when they are first needed, and sleep rather than spin. */
#ifndef LIFE_BASE_POOL_H
#define LIFE_BASE_POOL_H

#include "base/budget.h"

enum { POOL_MAX_THREADS = 256 };

/* The default of 8 MiB each would exhaust a capped address space on a large machine. */
enum { POOL_STACK_SIZE = 1 << 20 };

struct pool;

typedef void pool_task_fn(void *context, size_t index);

/* `threads` is 1 to POOL_MAX_THREADS, and counts the caller's. A small budget gets fewer. */
MUST_CHECK enum status pool_new(struct pool **out, size_t threads, struct budget *budget,
                                struct error *err);
void pool_free(struct pool *pool);

/* A NULL pool, here and below, is the calling thread alone. */
size_t pool_threads(const struct pool *pool);

/* Calls `task` for each index below `count`, and waits for all. Tasks may not use the pool. */
void pool_run(struct pool *pool, size_t count, pool_task_fn *task, void *context);

/* The same, and calls `sequel` after each task: in order, one at a time, and beside later tasks. */
void pool_run_and_finish_in_order(struct pool *pool, size_t count, pool_task_fn *task,
                                  pool_task_fn *sequel, void *context);

/* As pool_run for waves * width tasks. Task i of a wave starts only when earlier waves are done up
 * to task i + 1 of the last, so a thread can go on to the next wave while others finish this one.
 */
void pool_run_waves(struct pool *pool, size_t waves, size_t width, pool_task_fn *task,
                    void *context);

#endif
