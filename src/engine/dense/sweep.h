/* A sweep advances a bit grid by several generations in one pass through memory. */
#ifndef LIFE_ENGINE_DENSE_SWEEP_H
#define LIFE_ENGINE_DENSE_SWEEP_H

#include "engine/context.h"
#include "engine/dense/halo.h"

/* Space that is reused between sweeps. Starts as all zeros. */
struct sweep_buffers {
    uint64_t *boundaries; /* the saved boundary rows (see sweep.c) */
    uint64_t *scratch;    /* for each band, if the bit grid has several planes */
    size_t boundary_capacity, scratch_capacity;
};

/* Leaves the buffers empty. */
void sweep_buffers_release(struct sweep_buffers *buffers);

/* The time that a cell takes under the pattern's rule, as a multiple of that under B3/S23. */
double sweep_cost(const struct engine_context *ctx);

/* Advances by at least one generation and at most *generations, and sets *generations to the number
 * done. The halo at the ends of each row must be filled already. `rule` is read only if the bit
 * grid has several planes. */
MUST_CHECK enum status sweep_advance(const struct engine_context *ctx, struct bitgrid *bitgrid,
                                     const struct halo *halo, const struct plane_rule *rule,
                                     struct sweep_buffers *buffers, int64_t *generations,
                                     struct error *err);

#endif
