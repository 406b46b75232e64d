/* Garbage collection of the node store. */
#ifndef LIFE_PATTERN_TREE_COLLECT_H
#define LIFE_PATTERN_TREE_COLLECT_H

#include "pattern/tree/nodes.h"

/* A linked list of arrays of ids that garbage collection must keep. */
struct gc_roots {
    node_id *ids;
    size_t count;
    const struct gc_roots *next;
};

/* What a collection keeps besides the ids in `struct gc_roots` and their descendants. KEEP_RESULTS
 * adds their cached results, and KEEP_USEFUL_NODES adds nodes that are in demand or new. */
enum keep { KEEP_USEFUL_NODES, KEEP_RESULTS, KEEP_NO_MORE };

/* Collects garbage. The surviving squares get new ids, and the ids in `roots` are updated. */
void nodes_collect(struct nodes *nodes, const struct gc_roots *roots, enum keep keep);

#endif
