/* Puffers whose trail hangs together, so that it cannot be followed body by body. */
#ifndef LIFE_ANALYSIS_GROWTH_TRAIL_H
#define LIFE_ANALYSIS_GROWTH_TRAIL_H

#include "analysis/period.h"

/* `trail` is the box of one cluster, which is thought to lengthen at this pace. Gives the motion of
 * its head if it does so for ever; otherwise no period. */
MUST_CHECK enum status trail_prove(struct motion *head, const struct pattern *now,
                                   struct rect trail, struct motion pace,
                                   const struct engine_options *options, struct error *err);

#endif
