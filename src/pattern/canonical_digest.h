/* The digest of `--stats`, which the manual defines. Users keep its values, so they must never
 * change. */
#ifndef LIFE_PATTERN_CANONICAL_DIGEST_H
#define LIFE_PATTERN_CANONICAL_DIGEST_H

#include "pattern/cells.h"

/* Depends on the cells and their states, but not on their place or orientation, or on the form in
 * which they are stored. It handles each distinct square of a quadtree only once. */
MUST_CHECK enum status cells_canonical_digest(struct cells *cells, uint64_t *out,
                                              struct budget *budget, struct error *err);

#endif
