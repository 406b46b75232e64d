/* Which tiles the next step must compute: these functions add to the tiling's `awake`.
 *
 * A step overwrites a tile's cells of two steps ago (see tiling.h). If the part of it that a link
 * depends on comes out the same, that link has nothing new to learn from it. A tile that hears of
 * no change sleeps, and what it holds is already right: so still lifes, blinkers and empty space
 * cost nothing. */
#ifndef LIFE_ENGINE_WAKING_H
#define LIFE_ENGINE_WAKING_H

#include "engine/tiling.h"

/* `changes` has one for each of `stepped`. */
MUST_CHECK enum status wake_after_changes(struct tiling *tiling, struct tile_list stepped,
                                          const struct tile_changes *changes, struct error *err);

/* Has a tile computed, or computed from, whatever its past. */
MUST_CHECK enum status wake_regardless(struct tiling *tiling, uint32_t tile, struct error *err);

/* Allows the cells of a present tile to be changed before the next step. */
MUST_CHECK enum status wake_for_edit(struct tiling *tiling, uint32_t tile, struct error *err);

#endif
