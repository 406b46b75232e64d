/* Proves growth for puffers whose trail is connected, and so cannot be divided into objects. */
#ifndef LIFE_ANALYSIS_IDENTIFY_GROWTH_TRAIL_H
#define LIFE_ANALYSIS_IDENTIFY_GROWTH_TRAIL_H

#include "analysis/identify/period.h"
#include "analysis/objects/ash.h"

/* `trail` is the bounding box of what seems to lengthen at this velocity, and `ash` has classified
 * `now`. Sets *head to the motion of the trail's head if it lengthens for ever, and otherwise to
 * period 0. */
MUST_CHECK enum status trail_prove(struct motion *head, const struct pattern *now,
                                   const struct ash *ash, struct rect trail, struct motion velocity,
                                   const struct engine_options *options, struct error *err);

#endif
