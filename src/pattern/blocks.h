/* A sparse set of blocks, which is what most readers build. Its memory is proportional to the
 * number of blocks, not to the bounding box. */
#ifndef LIFE_PATTERN_BLOCKS_H
#define LIFE_PATTERN_BLOCKS_H

#include "pattern/cells.h"

struct blocks;

/* Makes an empty set. On failure *out is NULL. */
MUST_CHECK enum status blocks_new(struct blocks **out, struct budget *budget, struct error *err);

/* Casts to the interface of cells.h, for reading and for cells_free. NULL gives NULL. */
struct cells *blocks_cells(struct blocks *blocks);

/* The reverse cast. Returns NULL if the cells are stored in another way. */
struct blocks *cells_blocks(struct cells *cells);

/* Finds or creates the block whose top left cell is `corner`, for the caller to fill. The corner
 * must be aligned: x and y are multiples of BLOCK_SIDE. Adding other blocks does not move it. */
MUST_CHECK enum status blocks_find_or_add(struct blocks *blocks, struct point corner,
                                          struct block **out, struct error *err);

/* The block at an aligned corner, or NULL. */
struct block *blocks_find(const struct blocks *blocks, struct point corner);

/* Adds `length` live cells from `start` rightward. A run that is too long for the memory budget is
 * refused before any block is allocated. */
MUST_CHECK enum status blocks_add_run(struct blocks *blocks, struct point start, int64_t length,
                                      struct error *err);

/* Adds a block's live cells. The corner need not be aligned. */
MUST_CHECK enum status blocks_add_block(struct blocks *blocks, struct point corner,
                                        const struct block *block, struct error *err);

/* Adds the live cells inside `window`, moved by `offset`. */
MUST_CHECK enum status blocks_add_cells(struct blocks *blocks, struct cells *cells,
                                        struct rect window, struct point offset, struct error *err);

/* As blocks_add_cells, but into a new set. On failure *out is NULL. */
MUST_CHECK enum status blocks_copy(struct cells **out, struct cells *cells, struct rect window,
                                   struct point offset, struct budget *budget, struct error *err);

#endif
