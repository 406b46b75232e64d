/* Counts the objects in a pattern. An object is periodic when alone on the plane, even if
 * something is about to hit it. */
#ifndef LIFE_ANALYSIS_CENSUS_CENSUS_H
#define LIFE_ANALYSIS_CENSUS_CENSUS_H

#include "analysis/census/tally.h"
#include "analysis/objects/ash.h"

struct census {
    struct tally *tally; /* objects are added to it */
    const char *sample;  /* goes with each of them; may be NULL */
    uint64_t leftovers;  /* clusters that are no objects: counted here, for the caller to name */
};

/* Counts what the latest survey found. */
MUST_CHECK enum status census_of_ash(struct census *census, struct ash *ash, struct error *err);

/* Surveys a pattern that is in a cycle, on any grid, and counts. */
MUST_CHECK enum status census_of_pattern(struct census *census, struct ash *ash,
                                         const struct pattern *pattern, struct error *err);

/* Fills an empty tally, leftovers included. With `options` it runs a copy ahead, if need be, to see
 * whether the pattern has settled and its parts are easier to tell apart then. */
MUST_CHECK enum status census_take(struct tally *tally, struct ash *ash,
                                   const struct pattern *pattern,
                                   const struct engine_options *options, struct error *err);

#endif
