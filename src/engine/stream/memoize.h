/* Functions of a pair of squares, memoized in the node store.
 *
 * The argument is interned as a proxy: a node whose NW and SE quadrants are the two squares. Its
 * result holds the value. So these memos need no tables, locks or garbage collection of their own.
 */
#ifndef LIFE_ENGINE_STREAM_MEMOIZE_H
#define LIFE_ENGINE_STREAM_MEMOIZE_H

#include "engine/hash/recursion.h"

/* The nine parts of a batch can be interned at once. */
enum { PAIR_BATCH = 64, MAX_PAIRS = PARTS * PAIR_BATCH };

_Static_assert((int)MAX_PAIRS <= (int)MAX_INTERN_BATCH, "the parts of a batch must fit");

/* A node memoizes one result. So that functions do not evict each other's, each fills the other two
 * quadrants of its proxies in its own way. */
enum proxy_kind { PROXY_STEP, PROXY_REMAINDER, PROXY_UNION, PROXY_SUMMARY };

/* The tags of steps are all larger. */
enum { UNION_TAG = 1, SUMMARY_TAG = 2 };

struct memoized {
    /* Computes the values of up to PAIR_BATCH pairs, and leaves them in `first`. Both arrays are
     * among the GC roots, and may be overwritten. */
    enum status (*compute)(struct hash_worker *worker, const struct memoized *function,
                           node_id *first, node_id *second, size_t count);
    enum proxy_kind kind;
    uint32_t tag;
    int level;           /* of the two squares */
    int64_t generations; /* for `compute` */
};

/* In these three, `count` is at most MAX_PAIRS, and the arrays must be among the GC roots. */

/* Replaces each of `first` by the proxy of it and its partner in `second`. */
MUST_CHECK enum status pack_pairs(struct hash_worker *worker, enum proxy_kind kind, node_id *first,
                                  const node_id *second, size_t count);

/* The reverse of pack_pairs. */
void unpack_pairs(const struct nodes *nodes, node_id *first, node_id *second, size_t count);

/* Replaces each of `first` by the function's value for it and its partner in `second`. The value
 * for two empty squares is EMPTY_NODE. */
MUST_CHECK enum status apply_memoized(struct hash_worker *worker, const struct memoized *function,
                                      node_id *first, const node_id *second, size_t count);

#endif
