/* The edges of a grid, for the tile engine. While there are cells near an edge, each generation
 * begins by planting beyond the edges the cells that are seen there, and ends by clearing all that
 * lies outside. The cost follows the tiles along the edges, not their length. */
#ifndef LIFE_ENGINE_TILES_EDGES_H
#define LIFE_ENGINE_TILES_EDGES_H

#include "engine/tiles/tiling.h"
#include "rule/grid.h"

/* The tiles from which a step could reach an edge. Starts as all zeros. */
struct shore {
    uint32_t *tiles;
    size_t count, capacity;
    size_t examined; /* tiles from this number up are new to it; zero both counts to start again */
};

MUST_CHECK enum status shore_update(struct shore *shore, const struct tiling *tiling,
                                    const struct grid *grid, struct error *err);
bool shore_has_cells(const struct shore *shore, const struct tiling *tiling);

/* Keeps the shore up to date, so that shore_clear undoes it even after a failure. */
MUST_CHECK enum status shore_plant(struct shore *shore, struct tiling *tiling,
                                   const struct grid *grid, struct error *err);
void shore_clear(const struct shore *shore, struct tiling *tiling, const struct grid *grid);

#endif
