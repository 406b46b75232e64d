/* Advancing a sheet by several generations in one pass through memory. */
#ifndef LIFE_ENGINE_DENSE_SWEEP_H
#define LIFE_ENGINE_DENSE_SWEEP_H

#include "engine/context.h"
#include "engine/dense/halo.h"

/* Working memory that is kept from one sweep to the next. It starts as zeros. */
struct boundary_buffer {
    uint64_t *words;
    size_t capacity;
};

/* Advances by at least one generation and at most *generations, and sets that to how many. The
 * sheet's sides must be filled. */
MUST_CHECK enum status sweep_advance(const struct engine_context *ctx, struct bitgrid *bitgrid,
                                     const struct halo *halo, struct boundary_buffer *boundaries,
                                     int64_t *generations, struct error *err);

#endif
