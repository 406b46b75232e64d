/* One step of HashLife. hash.c decides how long each step is. */
#ifndef LIFE_ENGINE_HASH_RECURSION_H
#define LIFE_ENGINE_HASH_RECURSION_H

#include "engine/hash/batches.h"

/* A step is at most 2^MAX_EXPONENT generations: a power of two times a number of STEP_BITS bits. */
enum { MAX_EXPONENT = 62, STEP_BITS = 24 };

/* Advances the pattern's cells, which are a quadtree, by one step. Leaves its generation to the
 * caller. After STATUS_STOPPED or a lack of memory the cells are unchanged, but the results found
 * so far stay memoized. */
MUST_CHECK enum status hashlife_step(struct engine_context *ctx, int64_t generations,
                                     struct collector *collector, struct error *err);

/* The rest is for other recursions on the same nodes. */

/* Enough room to widen a root, or to set it. */
enum { NODES_FOR_ROOT = (QUADRANTS + 1) * MAX_ROOT_LEVEL };

/* As hashlife_step. `task` is given a struct root, and replaces its node by the result. */
MUST_CHECK enum status step_tree(struct engine_context *ctx, int64_t generations,
                                 worker_task_fn *task, struct collector *collector,
                                 struct error *err);

/* For a node of `level` that is to advance by `generations`: whether a proxy holds its result, and
 * the tag of that result (see struct cached_result). */
bool uses_proxy(const struct hash_worker *worker, int level, int64_t generations);
uint32_t tag_for(const struct hash_worker *worker, int level, int64_t generations);

/* How far a node of this level can advance. */
int64_t most_generations(int level);

/* Replaces up to PARTS * BATCH nodes of `level` by their results. The array must be among the GC
 * roots. */
MUST_CHECK enum status advance_all(struct hash_worker *worker, node_id *ids, size_t count,
                                   int level, int64_t generations);

/* These two take up to BATCH nodes or groups, and need room for NEW_PARTS nodes for each. */

/* Finds the nine overlapping squares of half the side in each node, in reading order. */
void nine_parts(struct hash_worker *worker, const node_id *batch, size_t count, node_id *parts);

/* Replaces each group of nine nodes of `level` by the four overlapping squares that they form, or
 * by the central squares of those if `middles` is set. */
void four_parts(struct hash_worker *worker, node_id *parts, size_t count, int level, bool middles);

#endif
