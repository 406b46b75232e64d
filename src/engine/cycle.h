/* On a grid with edges most patterns end up repeating, and whole periods can then be skipped. */
#ifndef LIFE_ENGINE_CYCLE_H
#define LIFE_ENGINE_CYCLE_H

#include "pattern/pattern.h"

/* A sample is a generation that is examined for a repeat. Samples are a multiple of this many
 * generations apart. It is even because a B0 rule may store even and odd generations
 * differently. */
enum { CYCLE_STRIDE = 512 };

/* Brent's cycle detection: each sample is compared with a saved one, which is replaced whenever the
 * number of samples reaches a power of two. Starts as all zeros. */
struct cycle {
    int64_t period; /* a multiple of the true period, or 0 until one is confirmed */
    uint64_t samples;
    int64_t saved_generation;
    uint128 saved_population;
    uint64_t saved_digest;
    struct cells *saved_cells; /* copied once a digest has matched, to confirm the cycle */
};

MUST_CHECK enum status cycle_sample(struct cycle *cycle, const struct pattern *pattern,
                                    struct budget *budget, struct error *err);
void cycle_release(struct cycle *cycle);

#endif
