/* Takes a pattern of still lifes, oscillators and spaceships back in time. */
#ifndef LIFE_ANALYSIS_REWIND_H
#define LIFE_ANALYSIS_REWIND_H

#include "engine/engine.h"

/* Replaces the cells with ones that turn into them in `generations`, and counts the pattern's
 * generation down, though not below 0. The rule must have objects. If some cells are no object, or
 * objects would have met, the failure is STATUS_BAD_INPUT and names the place. Any failure leaves
 * the pattern as it was. */
MUST_CHECK enum status pattern_rewind(struct pattern *pattern, int64_t generations,
                                      const struct engine_options *options, struct error *err);

#endif
