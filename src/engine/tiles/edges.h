/* The edges of a grid, for the tile engine. While there are cells near an edge, each generation
 * begins by planting beyond the edges the cells that are seen there, and ends by clearing all that
 * lies outside. The cost follows the tiles along the edges, not their length. */
#ifndef LIFE_ENGINE_TILES_EDGES_H
#define LIFE_ENGINE_TILES_EDGES_H

#include "engine/tiles/tiling.h"
#include "rule/grid.h"

/* The tiles from which a step could reach an edge. Starts as all zeros. */
struct edge_tiles {
    uint32_t *tiles;
    size_t count, capacity;
    size_t examined; /* tiles from this number up are new to it; zero both counts to start again */
};

MUST_CHECK enum status edge_tiles_update(struct edge_tiles *edges, const struct tiling *tiling,
                                         const struct grid *grid, struct error *err);
bool edge_tiles_have_cells(const struct edge_tiles *edges, const struct tiling *tiling);

/* Keeps the shore up to date, so that shore_clear undoes it even after a failure. */
MUST_CHECK enum status edge_tiles_write_halo(struct edge_tiles *edges, struct tiling *tiling,
                                             const struct grid *grid, struct error *err);
void edge_tiles_clear_halo(const struct edge_tiles *edges, struct tiling *tiling,
                           const struct grid *grid);

#endif
