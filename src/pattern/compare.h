/* Whether cells have come back. A digest finds candidates; only the cells decide. */
#ifndef LIFE_PATTERN_COMPARE_H
#define LIFE_PATTERN_COMPARE_H

#include "pattern/digest.h"

/* Two quadtrees are compared node by node. */
MUST_CHECK enum status cells_equal(struct cells *a, struct cells *b, bool *equal,
                                   struct budget *budget, struct error *err);

#endif
