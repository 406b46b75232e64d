/* Estimates the tile engine's work on a pattern that is not loaded into it. */
#ifndef LIFE_ENGINE_TILES_ACTIVITY_H
#define LIFE_ENGINE_TILES_ACTIVITY_H

#include "engine/ops.h"

/* The margin is a few tiles wide, so that a spaceship on a small grid does not make the engines
 * take turns on each trip around it. */
static inline bool is_near_edge(const struct pattern_summary *summary)
{
    return summary->edge_distance < 4 * (int64_t)TILE_SIDE;
}

/* Estimates how many tiles would be awake, by stepping samples from a few bands of the pattern. */
MUST_CHECK enum status activity_estimate(const struct engine_context *ctx,
                                         const struct pattern_summary *summary, double *tiles,
                                         struct error *err);

#endif
