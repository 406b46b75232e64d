/* Decides which tiles the next step must compute, by adding them to the tiling's `awake` list.
 *
 * A step overwrites a tile's cells of two steps ago (see tiling.h). If the part that a link depends
 * on comes out the same, the link's input from this tile is unchanged. A tile whose four inputs are
 * all unchanged sleeps, since it already holds the right cells. So still lifes, blinkers and empty
 * space cost nothing. */
#ifndef LIFE_ENGINE_TILES_WAKING_H
#define LIFE_ENGINE_TILES_WAKING_H

#include "engine/tiles/tiling.h"

/* The tiles that one step computes. Starts as all zeros. */
struct tile_worklist {
    struct tile_list list;
    struct tile_changes *changes; /* for each tile, the links that are still to be woken */
    size_t change_capacity;
};

/* Moves the tiling's awake tiles into the worklist. */
MUST_CHECK enum status worklist_begin(struct tile_worklist *worklist, struct tiling *tiling,
                                      struct error *err);
void worklist_release(struct tile_worklist *worklist);

/* Wakes the links that a stepped batch has affected, if they exist. Other threads may still be
 * stepping other batches. */
void wake_existing_links(struct tiling *tiling, const struct tile_batch *batch);

/* Creates and wakes the remaining links. That may reallocate the arrays, so the step must be
 * over. */
MUST_CHECK enum status wake_missing_links(struct tiling *tiling,
                                          const struct tile_worklist *worklist, struct error *err);

/* Makes the next step compute this tile or, if it holds current cells, its links, whether or not
 * anything has changed. */
MUST_CHECK enum status wake_unconditionally(struct tiling *tiling, uint32_t tile,
                                            struct error *err);

/* Call this before changing the cells of a current tile between steps. */
MUST_CHECK enum status wake_for_edit(struct tiling *tiling, uint32_t tile, struct error *err);

#endif
