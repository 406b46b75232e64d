/* How busy a pattern is, for choosing between the dense and tile engines. */
#ifndef LIFE_ENGINE_TILES_ACTIVITY_H
#define LIFE_ENGINE_TILES_ACTIVITY_H

#include "engine/context.h"

/* Estimates how many tiles would be awake, by stepping samples from a few bands of the pattern.
 * `bounds` are its own, and not empty. */
MUST_CHECK enum status activity_estimate(const struct engine_context *ctx, struct rect bounds,
                                         double *tiles, struct error *err);

#endif
