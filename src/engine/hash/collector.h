/* When HashLife collects garbage, and how much it keeps. */
#ifndef LIFE_ENGINE_HASH_COLLECTOR_H
#define LIFE_ENGINE_HASH_COLLECTOR_H

#include "pattern/tree/collect.h"

/* A step that needs more garbage collections than this fails for lack of memory, because it loses
 * results faster than it can use them. */
enum { MAX_COLLECTIONS = 60 };

struct collector {
    bool is_shortest_step; /* the step cannot be shortened, so it is exempt from MAX_COLLECTIONS */
    unsigned collections;  /* in the current step */
};

/* Makes room for `count` nodes. Garbage is collected only when the budget allows no more nodes,
 * since until then it may yet be useful. A collection renumbers nodes, so afterwards only the
 * tree's root and the ids in `roots` are valid. */
MUST_CHECK enum status grow_or_collect(struct tree *tree, size_t count,
                                       const struct gc_roots *roots, struct collector *collector,
                                       struct error *err);

#endif
