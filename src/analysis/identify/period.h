/* Whether cells come back as they were, perhaps in another place. */
#ifndef LIFE_ANALYSIS_IDENTIFY_PERIOD_H
#define LIFE_ANALYSIS_IDENTIFY_PERIOD_H

#include "analysis/motion.h"
#include "engine/engine.h"

/* The least period, up to `longest`, of the whole of `start`, which is left as it is. It may move
 * where the grid is unbounded and around a torus. */
MUST_CHECK enum status period_find(struct motion *found, const struct pattern *start,
                                   int64_t longest, const struct engine_options *options,
                                   struct error *err);

/* The same for the cells in a window that glides at the pace of `drift`: a multiple of its period.
 * What lies outside may yet disturb them, so this proves no more than one return. */
MUST_CHECK enum status period_find_in_window(struct motion *found, const struct pattern *start,
                                             struct rect window, struct motion drift,
                                             int64_t longest, const struct engine_options *options,
                                             struct error *err);

#endif
