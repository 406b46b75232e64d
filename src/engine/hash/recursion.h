/* One step of HashLife. hash.c decides how long each step is. */
#ifndef LIFE_ENGINE_HASH_RECURSION_H
#define LIFE_ENGINE_HASH_RECURSION_H

#include "engine/context.h"
#include "engine/hash/collector.h"

/* A step is at most 2^MAX_EXPONENT generations: a power of two times a number of STEP_BITS bits. */
enum { MAX_EXPONENT = 62, STEP_BITS = 24 };

/* Advances the pattern's cells, which are a quadtree, by one step. Leaves its
 * generation to the caller. After STATUS_STOPPED
 * or a lack of memory the cells are unchanged, but the results found so far stay memoized. */
MUST_CHECK enum status hashlife_step(struct engine_context *ctx, int64_t generations,
                                     struct collector *collector, struct error *err);

#endif
