/* Exact comparison of two sets of cells, as is needed to confirm that equal digests are a
 * repeat. */
#ifndef LIFE_PATTERN_COMPARE_H
#define LIFE_PATTERN_COMPARE_H

#include "pattern/digest.h"

/* Two quadtrees are compared node by node. */
MUST_CHECK enum status cells_equal(struct cells *a, struct cells *b, bool *equal,
                                   struct budget *budget, struct error *err);

#endif
