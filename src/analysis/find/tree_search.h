/* Finds shapes in a quadtree, in time that follows its distinct squares and the matches. */
#ifndef LIFE_ANALYSIS_FIND_TREE_SEARCH_H
#define LIFE_ANALYSIS_FIND_TREE_SEARCH_H

#include "analysis/find/shapes.h"
#include "pattern/tree/tree.h"

/* A shape whose live cells are alive, while those that touch them are dead. */
struct match {
    struct point at;
    const struct shape *shape;
};

/* Starts as all zeros. Free `list` with budget_free. */
struct matches {
    struct match *list;
    size_t count, capacity;
};

/* Replaces the matches with those on the plane, in no useful order, each `at` its anchor. Fails
 * before listing any if they cannot fit in the budget. The tree must be two-state. */
MUST_CHECK enum status tree_search(struct matches *matches, const struct tree *tree,
                                   const struct shapes *shapes,
                                   const struct engine_options *options, struct error *err);

#endif
