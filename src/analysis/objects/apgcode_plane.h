/* Apgcodes for patterns on a bounded grid. An apgcode describes an object on the infinite plane,
 * but a pattern on a grid may be periodic only because of the edges. */
#ifndef LIFE_ANALYSIS_OBJECTS_APGCODE_PLANE_H
#define LIFE_ANALYSIS_OBJECTS_APGCODE_PLANE_H

#include "analysis/motion.h"
#include "engine/engine.h"

/* Like apgcode_encode, for a pattern that has this motion on a bounded grid. *out is NULL unless
 * the same cells, put on the plane, go through the same phases with the same period. */
MUST_CHECK enum status apgcode_encode_from_grid(char **out, const struct pattern *pattern,
                                                struct motion motion,
                                                const struct engine_options *options,
                                                struct error *err);

#endif
