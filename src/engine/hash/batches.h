/* Finding the results of many nodes: from their memos if possible, and otherwise in batches. */
#ifndef LIFE_ENGINE_HASH_BATCHES_H
#define LIFE_ENGINE_HASH_BATCHES_H

#include "engine/hash/worker.h"

enum {
    /* The overlapping squares of the first round. Four are the node's own quadrants, and the others
     * have to be interned. */
    PARTS = 9,
    NEW_PARTS = PARTS - QUADRANTS,
    BATCH = MAX_INTERN_BATCH / NEW_PARTS,
};

/* A kind of result. That of EMPTY_NODE is always EMPTY_NODE. */
struct request {
    /* Computes up to `batch_size` results, on any thread. `batch` is among the GC roots. */
    enum status (*compute)(struct hash_worker *worker, const struct request *request,
                           const node_id *batch, size_t count, node_id *results);
    size_t batch_size; /* at most BATCH */
    int level;
    int64_t generations;
    uint32_t tag; /* tells this kind from all others; not 0, and its low byte is not 0xFF */
    const void *context;
};

/* Replaces up to PARTS * BATCH nodes by their results. The array must be among the GC roots. */
MUST_CHECK enum status replace_by_results(struct hash_worker *worker, node_id *ids, size_t count,
                                          const struct request *request);

#endif
