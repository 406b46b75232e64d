/* 64-bit hashes of sets of live cells, for noticing that a pattern may have repeated. Equal digests
 * are not a proof: cells_equal gives that. The functions on `struct cells` visit every block, so
 * mind cells_are_compressed. */
#ifndef LIFE_PATTERN_DIGEST_H
#define LIFE_PATTERN_DIGEST_H

#include "pattern/cells.h"

/* Depends on where the cells are. It hashes a row of 64 cells at a time, so it is the fastest, and
 * its values cannot be compared with those of the two functions below. */
MUST_CHECK enum status cells_digest(struct cells *cells, uint64_t *digest, struct error *err);

/* Depends only on the cells' offsets from `origin`, not on their order. The values must not change
 * between releases: they choose the phase in which a census counts a cycle on a bounded grid. */
uint64_t points_digest(const struct point *cells, size_t count, struct point origin);

/* As points_digest, but the offsets are taken modulo each side of `torus` that is not 0. */
MUST_CHECK enum status cells_digest_from(struct cells *cells, struct point origin,
                                         struct size torus, uint64_t *digest, struct error *err);

#endif
