/* Splits a periodic cluster into objects as Catagolue counts them: the smallest groups of cells
 * that evolve independently. A bi-block is two blocks, but a pulsar is one object although its
 * cells do not all touch. */
#ifndef LIFE_ANALYSIS_OBJECTS_SEPARATE_H
#define LIFE_ANALYSIS_OBJECTS_SEPARATE_H

#include "analysis/objects/object_cache.h"

/* Fills in the `objects` of a periodic type, and the `apgcode` of each of them. */
MUST_CHECK enum status object_type_separate(struct object_cache *cache, struct object_type *type,
                                            struct error *err);

#endif
