/* Gliders that have escaped would soon be nearly all the work of the tile engine, since each keeps
 * two or three tiles awake for ever. So they are lifted out of the tiles, and cost nothing while
 * they fly.
 *
 * That is exact as long as nothing touches them. No two in the fleet will ever meet, and each has a
 * head start on the box around all that is left in the tiles. When the shortest has run out, the
 * box is measured again, and a ship that it has come close to is put back. */
#ifndef LIFE_ENGINE_TILES_ESCAPED_SHIPS_H
#define LIFE_ENGINE_TILES_ESCAPED_SHIPS_H

#include "engine/tiles/ship.h"
#include "engine/tiles/tiling.h"

/* Starts as all zeros; free `ships` with budget_free. */
struct escaped_ships {
    struct ship *ships;
    size_t count, capacity;
    int64_t safe_until; /* the generation that the tiles may go to */
    int64_t credit;     /* work that the tiles have done, less that spent on looking for ships */
};

/* For before each step on the plane: makes the next TILE_HALO generations safe, at least. `stepped`
 * are the tiles of the step before. A failure loses no cell. */
MUST_CHECK enum status escaped_ships_update(struct escaped_ships *escaped, struct tiling *tiling,
                                            struct tile_list stepped,
                                            const struct engine_context *ctx, struct error *err);

uint64_t escaped_ships_population(const struct escaped_ships *escaped, int64_t generation);
struct rect escaped_ships_bounds(const struct escaped_ships *escaped, int64_t generation);

/* Adds the ships that overlap `window`. */
MUST_CHECK enum status escaped_ships_export(const struct escaped_ships *escaped, int64_t generation,
                                            struct rect window, struct blocks *blocks,
                                            struct error *err);

#endif
