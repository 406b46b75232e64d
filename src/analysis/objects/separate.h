/* Catagolue's objects are the smallest groups of cells that evolve independently: a bi-block is
 * two blocks, but a pulsar is one object although its cells do not touch. */
#ifndef LIFE_ANALYSIS_OBJECTS_SEPARATE_H
#define LIFE_ANALYSIS_OBJECTS_SEPARATE_H

#include "analysis/objects/object_cache.h"

/* Fills in the `objects` of a periodic species, and the `apgcode` of each of them. */
MUST_CHECK enum status species_separate(struct catalogue *catalogue, struct species *species,
                                        struct error *err);

#endif
