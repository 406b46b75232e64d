/* A pattern has settled at the first generation from which only still lifes, oscillators and
 * escaping spaceships remain. On a finite grid, and under a rule that has no objects, that is where
 * the whole pattern enters its cycle. */
#ifndef LIFE_ANALYSIS_SETTLE_SETTLE_H
#define LIFE_ANALYSIS_SETTLE_SETTLE_H

#include "engine/engine.h"

struct settling {
    bool settled;       /* proved, and no later than the limit; if false, the rest is zero */
    int64_t generation; /* subtract the starting generation to get the lifespan */
    uint128 population; /* at that generation; 0 if the pattern dies */
};

/* Runs a copy of `start`. The proof may need to run somewhat past the generation `limit`. */
MUST_CHECK enum status settle(struct settling *settling, const struct pattern *start, int64_t limit,
                              const struct engine_options *options, struct error *err);

/* The same for a caller that has other tests to fall back on. It gives up once the population
 * passes `max_population` and, unless `thorough`, sees only the common kinds of ash. */
struct settle_attempt {
    int64_t limit;
    uint128 max_population; /* 0 for no bound */
    bool thorough;
    int64_t thorough_after; /* puts off the first thorough check (see proof.h); or 0 */
};

MUST_CHECK enum status settle_try(struct settling *settling, const struct pattern *start,
                                  struct settle_attempt attempt,
                                  const struct engine_options *options, struct error *err);

struct ash;

/* The same, with the caller's `ash`. If that is `settled` afterwards, it holds all the objects that
 * the pattern ends in. */
MUST_CHECK enum status settle_with_ash(struct settling *settling, struct ash *ash,
                                       const struct pattern *start, struct settle_attempt attempt,
                                       const struct engine_options *options, struct error *err);

#endif
