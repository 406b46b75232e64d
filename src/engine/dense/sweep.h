/* A sweep advances a bit grid by several generations in one pass through memory. */
#ifndef LIFE_ENGINE_DENSE_SWEEP_H
#define LIFE_ENGINE_DENSE_SWEEP_H

#include "engine/context.h"
#include "engine/dense/halo.h"

/* Space for the saved boundary rows (see sweep.c), reused between sweeps. Starts as all zeros. */
struct boundary_buffer {
    uint64_t *words;
    size_t capacity;
};

/* Advances by at least one generation and at most *generations, and sets *generations to the number
 * done. The halo at the ends of each row must be filled already. */
MUST_CHECK enum status sweep_advance(const struct engine_context *ctx, struct bitgrid *bitgrid,
                                     const struct halo *halo, struct boundary_buffer *boundaries,
                                     int64_t *generations, struct error *err);

#endif
