/* Finds the box around a pattern without the ships that have escaped from it. */
#ifndef LIFE_ANALYSIS_OBJECTS_CORE_H
#define LIFE_ANALYSIS_OBJECTS_CORE_H

#include "analysis/objects/ash.h"

/* Serves the generations of one run, in order. */
struct core_finder {
    struct ash ash;
    bool has_seen_remains; /* some generation held more than ships */
};

/* Do not move the finder after this call. */
void core_finder_init(struct core_finder *finder, const struct rule *rule, struct budget *budget);
void core_finder_release(struct core_finder *finder);

/* Widens `box`, which may be empty, to hold the pattern's core. Ships that have never had anything
 * to escape from are the core themselves. So is the whole pattern on a bounded grid, under a rule
 * without objects, or with more than 2^22 live cells. */
MUST_CHECK enum status core_extend(struct core_finder *finder, const struct pattern *pattern,
                                   struct rect *box, struct error *err);

#endif
