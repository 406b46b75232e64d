/* Proves that a pattern is a gun or a puffer: it has a core that repeats for ever, and emits more
 * objects in each period. */
#ifndef LIFE_ANALYSIS_IDENTIFY_GROWTH_H
#define LIFE_ANALYSIS_IDENTIFY_GROWTH_H

#include "analysis/identify/period.h"
#include "analysis/objects/ash.h"

/* For emitted objects that consist of several clusters, or have periods of up to 128. */
#define COMPLEX_OUTPUT_LIMITS ((struct ash_limits){32, 512})

struct growth_proof {
    struct motion core; /* period 0 if growth could not be proved */
    /* Every 3x3 arrangement that is yet to occur does so within this many generations. */
    int64_t cycle;
};

/* `now` is a later generation of `start`. It finds periods up to an eighth of the generations
 * between the two. */
MUST_CHECK enum status growth_find(struct growth_proof *proof, const struct pattern *start,
                                   const struct pattern *now, const struct engine_options *options,
                                   struct error *err);

#endif
