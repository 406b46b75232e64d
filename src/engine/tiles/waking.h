/* Which tiles the next step must compute: these functions add to the tiling's `awake`.
 *
 * A step overwrites a tile's cells of two steps ago (see tiling.h). If the part of it that a link
 * depends on comes out the same, that link has nothing new to learn from it. A tile that hears of
 * no change sleeps, and what it holds is already right: so still lifes, blinkers and empty space
 * cost nothing. */
#ifndef LIFE_ENGINE_TILES_WAKING_H
#define LIFE_ENGINE_TILES_WAKING_H

#include "engine/tiles/tiling.h"

/* The tiles that work in one step. It starts as zeros. */
struct worklist {
    struct tile_list list;
    struct tile_changes *changes; /* those that have yet to wake a link */
    size_t change_capacity;
};

/* Takes over the tiles that are awake. */
MUST_CHECK enum status worklist_begin(struct worklist *worklist, struct tiling *tiling,
                                      struct error *err);
void worklist_release(struct worklist *worklist);

/* For each batch of the shift once it is stepped. Other threads may be stepping other batches. */
void wake_existing_links(struct tiling *tiling, const struct tile_batch *batch);

/* For after the step, since it makes tiles. */
MUST_CHECK enum status wake_missing_links(struct tiling *tiling, const struct worklist *worklist,
                                          struct error *err);

/* Has a tile computed, or computed from, whatever its past. */
MUST_CHECK enum status wake_unconditionally(struct tiling *tiling, uint32_t tile,
                                            struct error *err);

/* Allows the cells of a present tile to be changed before the next step. */
MUST_CHECK enum status wake_for_edit(struct tiling *tiling, uint32_t tile, struct error *err);

#endif
