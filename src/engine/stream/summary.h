/* Which way a square travels, and in which lanes. stream.c says why that suffices. */
#ifndef LIFE_ENGINE_STREAM_SUMMARY_H
#define LIFE_ENGINE_STREAM_SUMMARY_H

#include "engine/stream/memoize.h"

/* The smallest squares that have a summary, or a result. */
enum { BASE_LEVEL = LEAF_LEVEL + 1 };

/* Replaces up to MAX_PAIRS squares of `level` by the ids of their summaries. The array must be
 * among the GC roots. */
MUST_CHECK enum status summarize_all(struct hash_worker *worker, node_id *ids, size_t count,
                                     int level);

/* Whether the square travels north-west, north, north-east or west. */
bool travels_backward(const struct nodes *nodes, node_id summary);

/* Whether two squares in the same place travel along one axis, in lanes too far apart to interact.
 * An empty square travels along every axis. */
bool pass_each_other(const struct nodes *nodes, node_id summary, node_id other_summary);

#endif
