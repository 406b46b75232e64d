/* Searching across the joined edges of a grid. The grid is surrounded by a halo of what lies beyond
 * them and searched as a plane, where an object on an edge shows more than once. */
#ifndef LIFE_ANALYSIS_FIND_EDGES_H
#define LIFE_ANALYSIS_FIND_EDGES_H

#include "analysis/find/tree_search.h"

/* Adds enough halo for any shape of this reach that has a live cell inside the grid. */
MUST_CHECK enum status edges_add_halo(struct tree *tree, const struct grid *grid, int64_t reach,
                                      struct budget *budget, struct error *err);

/* Picks exactly one of the matches that cover the same cells of the grid, and none of a shape that
 * is larger than the grid. `match` is at its anchor. */
bool edges_keep_match(const struct grid *grid, struct match match);

#endif
