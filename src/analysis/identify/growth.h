/* Guns and puffers: a core that comes back for ever, and each time sends out more objects. */
#ifndef LIFE_ANALYSIS_IDENTIFY_GROWTH_H
#define LIFE_ANALYSIS_IDENTIFY_GROWTH_H

#include "analysis/identify/period.h"

/* Gives the core's motion if the growth can be proved from `now`, a later generation of `start`;
 * otherwise no period. It runs a copy of `now` on by an eighth of its age. */
MUST_CHECK enum status growth_find(struct motion *core, const struct pattern *start,
                                   const struct pattern *now, const struct engine_options *options,
                                   struct error *err);

#endif
