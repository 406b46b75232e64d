/* On a grid with edges most patterns end up repeating, and whole periods can then be skipped. */
#ifndef LIFE_ENGINE_CYCLE_H
#define LIFE_ENGINE_CYCLE_H

#include "pattern/pattern.h"

/* A sample is a generation that is examined for a repeat. Most samples are a multiple of this many
 * generations apart, and all an even number, because a B0 rule may store even and odd generations
 * differently. */
enum { CYCLE_STRIDE = 512 };

/* Starts as all zeros. */
struct cycle {
    int64_t period;   /* a multiple of the true period, or 0 until one is confirmed */
    uint64_t strides; /* samples that were compared with the saved ones */
    struct saved_sample *saved;
    size_t saved_count, saved_capacity, wanted_count;
    /* Once digests have matched: a copy of the cells, and when they should recur. */
    struct cells *copy;
    int64_t copied_at, recurs_at;
};

/* The generation of the next sample, which is at most `interval` after `generation`. The interval
 * is a multiple of CYCLE_STRIDE. */
int64_t cycle_next_sample(const struct cycle *cycle, int64_t generation, int64_t interval);

MUST_CHECK enum status cycle_sample(struct cycle *cycle, const struct pattern *pattern,
                                    struct budget *budget, struct error *err);
void cycle_release(struct cycle *cycle);

#endif
