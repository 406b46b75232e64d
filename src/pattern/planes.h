/* Stored cells with many states, as bit planes. Plane i is a set of two-state cells, either blocks
 * or a quadtree, that holds bit i of each state. So whatever can be done to two-state cells can be
 * done to these, one plane at a time. */
#ifndef LIFE_PATTERN_PLANES_H
#define LIFE_PATTERN_PLANES_H

#include "pattern/cells.h"

/* Owns its planes. All zeros is an empty list. */
struct planes {
    unsigned count;
    struct cells *at[MAX_PLANES];
};

void planes_release(struct planes *planes);

/* Appends empty sets of blocks until there are `count` planes. */
MUST_CHECK enum status planes_extend(struct planes *planes, unsigned count, struct budget *budget,
                                     struct error *err);

/* Copies the cells inside `window`. The planes of compressed cells are quadtrees. On failure the
 * list is empty. */
MUST_CHECK enum status planes_copy(struct planes *out, struct cells *cells, struct rect window,
                                   struct budget *budget, struct error *err);

/* Makes cells out of the planes and empties the list, even on failure, when *out is NULL. If no
 * state is above 1, the result is two-state cells. */
MUST_CHECK enum status planes_join(struct cells **out, struct planes *planes, struct budget *budget,
                                   struct error *err);

/* The planes of cells that planes_join made, which still own them. NULL for other cells. */
const struct planes *cells_planes(const struct cells *cells);

#endif
