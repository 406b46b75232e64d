/* A hash of cells that does not depend on where they are, or on the form in which they are stored.
 * Unlike those of digest.h, it handles each distinct square of a quadtree only once. */
#ifndef LIFE_PATTERN_SHAPE_DIGEST_H
#define LIFE_PATTERN_SHAPE_DIGEST_H

#include "pattern/cells.h"

/* Depends only on the states of the cells and on their offsets from `origin`. It is quickest if no
 * cell lies above or to the left of `origin`. */
MUST_CHECK enum status cells_shape_digest(struct cells *cells, struct point origin, uint64_t *out,
                                          struct error *err);

#endif
