/* Cells as 24x24 tiles on two staggered lattices.
 *
 * The tiles of one lattice hold the current generation. Those of the other lie half a tile further
 * right and down, so each is centred on a corner where four current tiles meet, and a step computes
 * it from just those four. Then the lattices swap roles. A tile's links are the four tiles that it
 * overlaps: they are its inputs in one step, and depend on it in the next. A tile that does not
 * exist is empty. */
#ifndef LIFE_ENGINE_TILES_TILING_H
#define LIFE_ENGINE_TILES_TILING_H

#include "base/hash_index.h"
#include "engine/kernel/kernel.h"
#include "engine/tiles/patch.h"
#include "pattern/blocks.h"

/* Tile 0 stands for every missing one, and stays empty. It is marked as awake, so that it is never
 * added to the `awake` list. */
enum { NO_TILE = 0, LINKS = 4 };

struct tile_list {
    uint32_t *tiles;
    size_t count, capacity;
};

/* The arrays are indexed by tile number. They are separate so that stepping loads only what it
 * needs into the cache. */
struct tiling {
    struct budget *budget;
    size_t count, capacity;
    struct bit_square *squares;
    struct tile_links *links;
    struct tile_state *states;
    struct point *corners;
    struct hash_index index; /* of `corners` */
    unsigned current;        /* the lattice that holds the cells */
    uint64_t populations[2]; /* of each lattice */
    struct tile_list awake;  /* see waking.h */
};

MUST_CHECK enum status tiling_init(struct tiling *tiling, struct budget *budget, struct error *err);
void tiling_release(struct tiling *tiling);

static inline struct rect tile_rect(const struct tiling *tiling, uint32_t tile)
{
    return rect_at(tiling->corners[tile], (struct size){TILE_SIDE, TILE_SIDE});
}

/* Row y of a tile, with its cells from bit TILE_HALO up. */
static inline uint32_t *tile_row(const struct tiling *tiling, uint32_t tile, int64_t y)
{
    return &tiling->squares[tile].rows[y % 4][(y + TILE_HALO) / 4];
}

/* The corner of the tile on the current lattice that contains `cell`. */
struct point tiling_corner_for(const struct tiling *tiling, struct point cell);

/* The tile with this corner, or NO_TILE. */
uint32_t tiling_find(const struct tiling *tiling, struct point corner);

/* These two find the current tile that contains a cell, and a tile's link. They create the tile if
 * it is missing, which may reallocate the arrays. */
MUST_CHECK enum status tiling_tile_at(struct tiling *tiling, struct point cell, uint32_t *tile,
                                      struct error *err);
MUST_CHECK enum status tiling_follow(struct tiling *tiling, uint32_t tile, unsigned link,
                                     uint32_t *linked, struct error *err);

static inline bool tile_holds_cells(const struct tiling *tiling, uint32_t tile)
{
    return tiling->states[tile].population > 0 && tiling->states[tile].lattice == tiling->current;
}

/* Copies a tile into the first TILE_SIDE rows of a block. */
static inline void tile_to_block(const struct tiling *tiling, uint32_t tile, struct block *block)
{
    for (int64_t y = 0; y < TILE_SIDE; y++)
        block->rows[y] = *tile_row(tiling, tile, y) >> TILE_HALO;
}

/* Updates the populations after a tile's rows have been changed outside the kernel. */
void tiling_recount(struct tiling *tiling, uint32_t tile);

/* Drops the tiles that are empty and asleep, and renumbers the rest. */
void tiling_compact(struct tiling *tiling);

/* The functions from here on are in tiling_cells.c. */
MUST_CHECK enum status tiling_fill(struct tiling *tiling, struct cells *cells, struct error *err);
struct rect tiling_bounds(const struct tiling *tiling);

/* Adds the cells of the tiles that overlap `window` to `blocks`. */
MUST_CHECK enum status tiling_export(const struct tiling *tiling, struct rect window,
                                     struct blocks *blocks, struct error *err);

/* The cells in a box that is PATCH_SIDE square. */
struct cell_patch tiling_patch(const struct tiling *tiling, struct rect box);

/* The current tiles that a patch overlaps. */
struct tile_cover {
    size_t count;
    uint32_t tiles[4];
};

/* Lists the tiles that overlap `box`, and creates those that are missing. */
MUST_CHECK enum status tiling_cover(struct tiling *tiling, struct rect box,
                                    struct tile_cover *cover, struct error *err);

/* Inverts those cells of a tile that are live in the patch. */
void tiling_toggle(struct tiling *tiling, uint32_t tile, const struct cell_patch *patch);

#endif
