/* Counts the objects in a pattern. An object is periodic when alone on the plane, even if
 * something is about to hit it. */
#ifndef LIFE_ANALYSIS_CENSUS_CENSUS_H
#define LIFE_ANALYSIS_CENSUS_CENSUS_H

#include "analysis/census/object_list.h"
#include "analysis/census/tally.h"
#include "analysis/objects/ash.h"

struct census {
    struct tally *tally;      /* objects are added to it */
    const char *sample;       /* the seed to record with each object; may be NULL */
    uint64_t leftovers;       /* clusters that are not objects; the caller adds them to the tally */
    struct object_list *list; /* if not NULL, takes objects and leftovers in place of the tally */
};

/* Counts the instances that ash_classify last found. */
MUST_CHECK enum status census_of_ash(struct census *census, struct ash *ash, struct error *err);

/* Classifies and counts a pattern that is known to be periodic, on any grid. */
MUST_CHECK enum status census_of_pattern(struct census *census, struct ash *ash,
                                         const struct pattern *pattern, struct error *err);

/* Fills an empty tally, with a row for the leftovers. If `options` is not NULL and some clusters
 * are not periodic, it runs a copy ahead: the pattern may have settled, and its objects may be
 * easier to separate later. */
MUST_CHECK enum status census_take(struct tally *tally, struct ash *ash,
                                   const struct pattern *pattern,
                                   const struct engine_options *options, struct error *err);

/* As census_take, but fills an empty list, in reading order. A cycle on a bounded grid is taken in
 * the pattern's own phase. *leftover_name is the name of the tally's row for the leftovers. */
MUST_CHECK enum status census_list(struct object_list *list, const char **leftover_name,
                                   struct ash *ash, const struct pattern *pattern,
                                   const struct engine_options *options, struct error *err);

#endif
