/* The byte tiles of a universe, as cells. Where there is no tile, both generations are empty. */
#ifndef LIFE_ENGINE_BYTES_BYTE_TILING_H
#define LIFE_ENGINE_BYTES_BYTE_TILING_H

#include "engine/bytes/byte_tile.h"
#include "pattern/cells.h"

struct placed_tile {
    struct point corner;
    struct byte_tile *tile;
};

struct byte_tiling {
    struct cells cells;
    struct budget *budget;
    struct grid grid;
    unsigned plane_count;
    unsigned parity; /* of the current generation */
    struct placed_tile *tiles;
    size_t count, capacity;
    bool is_sorted; /* in reading order */
    struct hash_index index;
};

/* Adds an empty tile where there is none, and links it with its neighbours. */
MUST_CHECK enum status byte_tiling_add(struct byte_tiling *tiling, struct point corner,
                                       struct byte_tile **out, struct error *err);

/* Frees the tiles that are asleep and empty. */
void byte_tiling_compact(struct byte_tiling *tiling);
void byte_tiling_release(struct byte_tiling *tiling);

/* For struct cells_ops. */
enum status byte_tiling_population(struct cells *cells, uint128 *population, struct error *err);
enum status byte_tiling_bounds(struct cells *cells, struct rect *bounds, struct error *err);
enum status byte_tiling_visit(struct cells *cells, struct rect window, state_visitor *visitor,
                              void *context, struct error *err);

#endif
