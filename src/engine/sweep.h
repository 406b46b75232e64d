/* Advancing a sheet by several generations in one pass through memory. */
#ifndef LIFE_ENGINE_SWEEP_H
#define LIFE_ENGINE_SWEEP_H

#include "engine/rim.h"
#include "engine/run.h"

/* Generation t of the sweep is in sheets[t % 2]. The sides of the first must be filled. */
struct sweep {
    const struct run *run;
    const struct sheet *sheets;
    const struct rim *rim;
};

/* Advances by at least one generation and at most `wanted`, and returns how many. */
int64_t sweep_advance(struct sweep sweep, int64_t wanted);

#endif
