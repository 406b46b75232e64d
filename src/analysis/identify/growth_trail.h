/* Puffers whose trail hangs together, so that it cannot be followed body by body. */
#ifndef LIFE_ANALYSIS_IDENTIFY_GROWTH_TRAIL_H
#define LIFE_ANALYSIS_IDENTIFY_GROWTH_TRAIL_H

#include "analysis/identify/period.h"
#include "analysis/objects/ash.h"

/* `trail` is the box of what is thought to lengthen at this pace. Gives the motion of
 * its head if it does so for ever; otherwise no period. `ash` is a survey of `now`. */
MUST_CHECK enum status trail_prove(struct motion *head, const struct pattern *now,
                                   const struct ash *ash, struct rect trail, struct motion pace,
                                   const struct engine_options *options, struct error *err);

#endif
