/* Gliders that have escaped would soon be nearly all the work of the tile engine, since each keeps
 * two or three tiles awake for ever. So they are removed from the tiles and kept in a list, where
 * their positions follow from the generation.
 *
 * That is exact as long as nothing touches them. No two listed ships will ever meet, and each is
 * safe for a known number of periods from anything in the bounding box of the tiles. When the
 * shortest of those times is over, the box is measured again, and any ship that is now close to it
 * is put back into the tiles.
 *
 * A gun adds ships without end. So those of one velocity are also summed up as a group, and the
 * list itself is searched only if a question about the groups has no clear answer. */
#ifndef LIFE_ENGINE_TILES_ESCAPED_SHIPS_H
#define LIFE_ENGINE_TILES_ESCAPED_SHIPS_H

#include "engine/tiles/ship.h"
#include "engine/tiles/tiling.h"

/* Starts as all zeros. */
struct escaped_ships {
    struct ship *ships;
    size_t count, capacity;
    struct ship *groups; /* see ship_join */
    size_t group_count, group_capacity;
    size_t grouped;     /* the groups stand for this many ships, from the first */
    int64_t safe_until; /* no ship can be touched up to this generation */
    int64_t credit;     /* work that the tiles have done, less that spent on looking for ships */
};

void escaped_ships_release(struct escaped_ships *escaped);

/* Call this before each step on the plane. It removes and restores ships so that at least the next
 * TILE_HALO generations are safe. `stepped` lists the tiles of the previous step. A failure loses
 * no cell. */
MUST_CHECK enum status escaped_ships_update(struct escaped_ships *escaped, struct tiling *tiling,
                                            struct tile_list stepped,
                                            const struct engine_context *ctx, struct error *err);

uint64_t escaped_ships_population(const struct escaped_ships *escaped, int64_t generation);
struct rect escaped_ships_bounds(const struct escaped_ships *escaped, int64_t generation);

/* Adds the cells of the ships that overlap `window` to `blocks`. */
MUST_CHECK enum status escaped_ships_export(const struct escaped_ships *escaped, int64_t generation,
                                            struct rect window, struct blocks *blocks,
                                            struct error *err);

#endif
