/* An orbit is the cycle of phases of a periodic pattern on a bounded grid. It always starts from
 * the same phase, whichever one is given, so that a census does not depend on when it is taken. */
#ifndef LIFE_ANALYSIS_OBJECTS_ORBIT_H
#define LIFE_ANALYSIS_OBJECTS_ORBIT_H

#include "analysis/lookahead.h"
#include "analysis/objects/object_cache.h"

enum { ORBIT_STORED_PHASES = 64 };

/* Starts as all zeros. Do not move it after orbit_find. */
struct orbit {
    /* 0 if the pattern did not repeat within about 2^24 cells times generations. */
    int64_t period;
    /* The canonical phase, which has the least population; without a period, the pattern as given.
     * Only the parity of its generation is meaningful. */
    struct lookahead first;
    struct lookahead ahead;                   /* at the last phase that is in `later` */
    struct cells *later[ORBIT_STORED_PHASES]; /* the phases after the first, unfolded when needed */
};

/* With `keep_phase`, the orbit starts from the pattern as given. Call orbit_release after a failure
 * too. */
MUST_CHECK enum status orbit_find(struct orbit *orbit, const struct pattern *pattern,
                                  bool keep_phase, const struct engine_options *options,
                                  struct error *err);
void orbit_release(struct orbit *orbit);

/* Whether a periodic instance, found in the unfolded first phase, really persists: the cells that
 * it would have alone are alive in each of the stored phases. True if the orbit has no period. */
MUST_CHECK enum status orbit_check_persists(struct orbit *orbit, struct instance instance,
                                            bool *persists, struct error *err);

#endif
