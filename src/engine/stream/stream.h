/* One step of StreamLife. hash/hash.c decides how long each step is. */
#ifndef LIFE_ENGINE_STREAM_STREAM_H
#define LIFE_ENGINE_STREAM_STREAM_H

#include "engine/hash/recursion.h"

/* As hashlife_step, under a two-state rule without B0. */
MUST_CHECK enum status streamlife_step(struct engine_context *ctx, int64_t generations,
                                       struct collector *collector, struct error *err);

#endif
