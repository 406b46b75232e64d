/* Proves that a pattern is a gun or a puffer: it has a core that repeats for ever, and emits more
 * objects in each period. */
#ifndef LIFE_ANALYSIS_IDENTIFY_GROWTH_H
#define LIFE_ANALYSIS_IDENTIFY_GROWTH_H

#include "analysis/identify/period.h"

/* `now` is a later generation of `start`. Sets *core to the motion of the core if growth can be
 * proved, and otherwise to period 0. It finds periods up to an eighth of the generations between
 * the two. */
MUST_CHECK enum status growth_find(struct motion *core, const struct pattern *start,
                                   const struct pattern *now, const struct engine_options *options,
                                   struct error *err);

#endif
