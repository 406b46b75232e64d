/* The edges of a grid, for the tile engine. While there are live cells near an edge, each
 * generation begins by writing a halo: just outside each edge go copies, or images, of the cells
 * that the topology makes adjacent to it. The generation ends by clearing everything outside the
 * grid. The cost depends on the number of tiles along the edges, not on the edges' length. */
#ifndef LIFE_ENGINE_TILES_EDGES_H
#define LIFE_ENGINE_TILES_EDGES_H

#include "engine/tiles/tiling.h"
#include "rule/grid.h"

/* The tiles from which a step could reach an edge. Starts as all zeros. */
struct edge_tiles {
    uint32_t *tiles;
    size_t count, capacity;
    size_t examined; /* how many tiles have been classified; zero both counts to start again */
};

MUST_CHECK enum status edge_tiles_update(struct edge_tiles *edges, const struct tiling *tiling,
                                         const struct grid *grid, struct error *err);
bool edge_tiles_have_cells(const struct edge_tiles *edges, const struct tiling *tiling);

/* Adds any tiles that it creates to `edges`, so that edge_tiles_clear_halo undoes its work even
 * after a failure. */
MUST_CHECK enum status edge_tiles_write_halo(struct edge_tiles *edges, struct tiling *tiling,
                                             const struct grid *grid, struct error *err);
void edge_tiles_clear_halo(const struct edge_tiles *edges, struct tiling *tiling,
                           const struct grid *grid);

#endif
