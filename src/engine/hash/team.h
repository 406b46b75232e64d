/* The workers of a step that runs on threads. For worker.[ch] only. */
#ifndef LIFE_ENGINE_HASH_TEAM_H
#define LIFE_ENGINE_HASH_TEAM_H

#include "engine/hash/worker.h"

/* The most squares of each sort that a worker can take between two calls of make_room. */
enum { ROOM_PER_WORKER = MAX_INTERN_BATCH + ID_RANGE };

/* Calls `task` on this thread with the first of `size` copies of `model`. The pool's threads take
 * the other copies, and help. */
MUST_CHECK enum status team_run(struct hash_worker *model, size_t size, worker_task_fn *task,
                                void *context);

/* As run_worklist. */
MUST_CHECK enum status team_run_worklist(struct hash_worker *worker, struct worklist *list);

/* Waits until no worker is running, so that one of them can grow the store or collect garbage. */
MUST_CHECK enum status team_make_room(struct hash_worker *worker);

/* STATUS_OK if the step goes on. Otherwise, why every worker has to return. */
MUST_CHECK enum status team_status(struct hash_worker *worker);

#endif
