/* On a grid with edges most patterns end up repeating, and whole periods can then be skipped. */
#ifndef LIFE_ENGINE_CYCLE_H
#define LIFE_ENGINE_CYCLE_H

#include "pattern/pattern.h"

/* Samples are this many generations apart, or a multiple. It is even, as B0 rules need. */
enum { CYCLE_STRIDE = 512 };

/* Brent's method: each sample is compared with a mark, which moves on ever more rarely. Starts as
 * all zeros. */
struct cycle {
    int64_t period; /* a multiple of the true one, or 0 until it is certain */
    uint64_t samples;
    int64_t saved_generation;
    uint128 saved_population;
    uint64_t saved_digest;
    struct cells *saved_cells; /* kept only once a digest has matched, to make sure */
};

MUST_CHECK enum status cycle_sample(struct cycle *cycle, const struct pattern *pattern,
                                    struct budget *budget, struct error *err);
void cycle_release(struct cycle *cycle);

#endif
