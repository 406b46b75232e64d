/* An apgcode stands for an object on the plane. What comes back on a grid may owe that to the
 * edges. */
#ifndef LIFE_ANALYSIS_OBJECTS_APGCODE_PLANE_H
#define LIFE_ANALYSIS_OBJECTS_APGCODE_PLANE_H

#include "analysis/motion.h"
#include "engine/engine.h"

/* As apgcode_encode, for a pattern that has this motion on a grid with edges. *out is NULL unless
 * its cells, laid out on the plane, go through the same phases there with the same period. */
MUST_CHECK enum status apgcode_encode_from_grid(char **out, const struct pattern *pattern,
                                                struct motion motion,
                                                const struct engine_options *options,
                                                struct error *err);

#endif
