/* What one thread needs to take part in a step of HashLife, or of a recursion built on it. */
#ifndef LIFE_ENGINE_HASH_WORKER_H
#define LIFE_ENGINE_HASH_WORKER_H

#include "engine/context.h"
#include "engine/hash/collector.h"
#include "pattern/tree/tree_private.h"

/* A step of 2^62 needs a root three levels higher. */
enum { MAX_ROOT_LEVEL = PLANE_LEVEL + 2 };

enum {
    RESULTS_PER_PAUSE_CHECK = 512,
    /* A step stays on one thread for this many results, which take a few milliseconds. */
    RESULTS_ALONE = 1 << 14,
};

struct hash_worker {
    /* The step, which is the same for all workers. */
    struct engine_context *ctx;
    struct tree *tree;
    struct nodes *nodes;
    struct collector *collector;
    int64_t generations;
    unsigned parity;
    int leaf_level;

    const struct gc_roots *roots; /* all ids in use, so that any depth can collect garbage */
    struct error *err;
    uint64_t results;         /* how many it has computed, with those of its finished forks */
    size_t unchecked_results; /* computed since the last chance to pause */
    bool watches;             /* it runs on the calling thread, which alone may call the watch */
    bool wants_team;          /* it pauses once the step has proved long enough for threads */

    /* These are NULL or 0 in a worker that is alone. */
    struct member *member; /* its place in the team */
    struct spare_ids *spare_ids;
    size_t team_size;
    size_t reserve; /* the room that the team may use before all have called make_room again */
};

/* The calling thread's worker for a step of the pattern, whose cells are a quadtree. */
struct hash_worker worker_for_step(struct engine_context *ctx, int64_t generations,
                                   struct collector *collector, struct error *err);

MUST_CHECK enum status worker_grow_or_collect(struct hash_worker *worker, size_t count);

/* Makes room for `count` leaves and as many nodes, at most MAX_INTERN_BATCH. Afterwards the arrays
 * may have moved, and only the ids in worker->roots are valid. */
MUST_CHECK static inline enum status make_room(struct hash_worker *worker, size_t count)
{
    return nodes_have_room(worker->nodes, max_size(count, worker->reserve))
               ? STATUS_OK
               : worker_grow_or_collect(worker, count);
}

static inline void worker_intern_quads(struct hash_worker *worker, const struct quad *quads,
                                       size_t count, node_id *ids)
{
    intern_quads(worker->nodes, worker->spare_ids, quads, count, ids);
}

static inline void worker_intern_leaves(struct hash_worker *worker, const struct leaf *leaves,
                                        size_t count, node_id *ids)
{
    intern_leaves(worker->nodes, worker->spare_ids, leaves, count, ids);
}

bool step_should_pause(const struct hash_worker *worker);

/* Counts results that were computed. Returns STATUS_STOPPED if the step should pause. */
MUST_CHECK enum status count_results(struct hash_worker *worker, size_t count);

/* Items that can be computed in any order, and so on any thread. */
struct worklist {
    /* Takes a batch of items from `next` on, moves `next` past them, and only then computes them.
     * Meanwhile `end` may fall, as the items after `next` go to other workers. */
    enum status (*run_batch)(struct hash_worker *worker, struct worklist *list);
    void *context;
    int level; /* of the items' nodes */
    size_t next, end;
};

/* Returns when no worker is busy with the list any more, even after a failure. */
MUST_CHECK enum status run_worklist(struct hash_worker *worker, struct worklist *list);

typedef enum status worker_task_fn(struct hash_worker *worker, void *context);

/* Calls `task`, and lets the pool's threads help with its worklists if it proves long. To start
 * them it pauses the task and calls it again. */
MUST_CHECK enum status run_with_workers(struct hash_worker *worker, worker_task_fn *task,
                                        void *context);

#endif
