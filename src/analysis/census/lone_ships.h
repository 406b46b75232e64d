/* Small spaceships that have been taken out of an arena, so that they need no stepping.
 *
 * A ship stays out only for as long as no cell of the arena could reach it, even at the speed of
 * light, and is put back otherwise. No two ships that are out ever come near each other. So the
 * arena and the ships together are always the exact pattern. */
#ifndef LIFE_ANALYSIS_CENSUS_LONE_SHIPS_H
#define LIFE_ANALYSIS_CENSUS_LONE_SHIPS_H

#include "analysis/objects/object_cache.h"
#include "engine/arena/arena.h"

enum { MAX_LONE_SHIPS = 128 };

struct lone_ship {
    struct instance instance;
    int64_t found;      /* the generation from which the instance's times count */
    int64_t safe_until; /* a generation before which nothing can come near it */
};

/* Initialise it with an arena, a cache and zeros. The ships point into the cache, so set `count` to
 * 0 after object_cache_set_generation. */
struct lone_ships {
    struct arena *arena;
    struct object_cache *cache;
    struct lone_ship items[MAX_LONE_SHIPS];
    size_t count;
    struct seen_shape *shapes; /* what has been alone in a tile, in this soup or an earlier one */
    size_t shape_count, shape_capacity;
    struct hash_index index; /* of `shapes` */
};

void lone_ships_release(struct lone_ships *ships);

/* Takes the cells of a tile out of the arena, if they are a ship. Its surroundings are left for
 * lone_ships_put_back to check, so that ships which fly close together can all be taken out. */
MUST_CHECK enum status lone_ships_take(struct lone_ships *ships, const struct tile_summary *tile,
                                       struct error *err);

/* Puts back the ships that are not safe for the next advance. Call this before each one. */
void lone_ships_put_back(struct lone_ships *ships);

/* Whether no ship will ever be near the part of the arena that has been used. */
bool lone_ships_have_left(const struct lone_ships *ships);

struct object_phase lone_ship_cells(const struct arena *arena, const struct lone_ship *ship);

#endif
