/* Finds the places where a target occurs in a pattern. */
#ifndef LIFE_ANALYSIS_FIND_FIND_H
#define LIFE_ANALYSIS_FIND_FIND_H

#include "analysis/find/tree_search.h"

/* Replaces the matches. Each is `at` the top left corner of its box, which on a torus is inside the
 * grid. They are in reading order, and then in that of the shapes. The pattern's rule must pass
 * check_searchable. */
MUST_CHECK enum status find_matches(struct matches *matches, const struct pattern *pattern,
                                    const struct shapes *shapes,
                                    const struct engine_options *options, struct error *err);

#endif
