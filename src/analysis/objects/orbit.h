/* The phases of a periodic pattern on a grid with edges, seen from the same phase whichever one is
 * given. */
#ifndef LIFE_ANALYSIS_OBJECTS_ORBIT_H
#define LIFE_ANALYSIS_OBJECTS_ORBIT_H

#include "analysis/lookahead.h"
#include "analysis/objects/object_cache.h"

enum { ORBIT_KEPT_PHASES = 64 };

/* Starts as all zeros, and must not move. */
struct orbit {
    /* 0 if the pattern did not come back within some 2^24 cells times generations. */
    int64_t period;
    /* A phase of least population; without a period, the pattern as given. Of its generation, only
     * the parity is right. */
    struct trial first;
    struct trial ahead;
    struct cells *later[ORBIT_KEPT_PHASES]; /* the phases after the first, unfolded when needed */
};

/* Release it after a failure too. */
MUST_CHECK enum status orbit_find(struct orbit *orbit, const struct pattern *pattern,
                                  const struct engine_options *options, struct error *err);
void orbit_release(struct orbit *orbit);

/* Whether a periodic body of the unfolded first phase goes on as if alone: all its cells are there
 * in the kept phases. True without a period. */
MUST_CHECK enum status orbit_keeps(struct orbit *orbit, struct body body, bool *kept,
                                   struct error *err);

#endif
