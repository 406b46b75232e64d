/* A byte tile is an aligned block with a byte for each cell, and a halo. It holds two generations,
 * the even one and the odd one. A cell whose 3x3 area is as it was two generations ago already has
 * its next state in place, so only the others are awake. */
#ifndef LIFE_ENGINE_BYTES_BYTE_TILE_H
#define LIFE_ENGINE_BYTES_BYTE_TILE_H

#include "engine/kernel/kernel_bytes.h"
#include "pattern/state_block.h"
#include "rule/grid.h"

/* A straight run of halo cells, and the cells of one tile that they stand for. The halo surrounds
 * the part of the tile that is on the grid, so one kind of link serves with and without edges. */
struct halo_link {
    struct point corner;      /* of the source */
    struct byte_tile *source; /* NULL if there is no such tile, and its cells are empty */
    int16_t from, from_step, to, to_step, length; /* in bytes from the first cell of a tile */
    bool crosses_edge;
    struct cell_mask sources; /* in the source */
    struct cell_mask readers; /* the cells of this tile that are adjacent to the run */
};

/* Four corners, and four sides. The source of a side may pass from one tile to the next, then round
 * a shifted edge, and then to the next tile again. */
enum { MAX_HALO_LINKS = 4 + 4 * 4 };

struct tile_contents {
    bool is_known;
    unsigned population;
    struct cell_mask occupied;
};

struct byte_tile {
    struct cell_mask on_grid;
    struct cell_mask awake;   /* what the next step must compute */
    struct cell_mask changed; /* in the last step, compared with two generations before */
    struct tile_contents contents[2];
    size_t link_count;
    struct halo_link links[MAX_HALO_LINKS];
    uint8_t bytes[2][BYTE_STRIDE * BYTE_STRIDE];
};

static inline uint8_t *byte_tile_cells(struct byte_tile *tile, unsigned parity)
{
    return &tile->bytes[parity][BYTE_STRIDE + 1];
}

static inline bool masks_meet(struct cell_mask a, struct cell_mask b)
{
    return a.rows & b.rows && a.columns & b.columns;
}

/* Adds the adjacent rows and columns. */
static inline struct cell_mask mask_grown(struct cell_mask cells)
{
    return (struct cell_mask){cells.rows | cells.rows << 1 | cells.rows >> 1,
                              cells.columns | cells.columns << 1 | cells.columns >> 1};
}

/* Prepares a zeroed tile, except for the `source` of its links. */
void byte_tile_init(struct byte_tile *tile, struct point corner, const struct grid *grid);

/* Computes the awake cells from the generation of this parity, and leaves the tile asleep. Several
 * tiles may be stepped at once. */
void byte_tile_step(struct byte_tile *tile, unsigned parity, const struct byte_kernel *kernel,
                    const struct state_tables *tables);

const struct tile_contents *byte_tile_contents(struct byte_tile *tile, unsigned parity);
void byte_tile_export(struct byte_tile *tile, unsigned parity, unsigned plane_count,
                      struct state_block *block);

#endif
