/* A fixed square of the plane around the origin, for running many small two-state patterns one
 * after the other.
 *
 * It has the tile engine's two lattices and its rule for sleeping (see tiles/tiling.h and
 * tiles/waking.h). But every tile exists from the start, and is found by arithmetic, so a run
 * allocates nothing, looks nothing up and counts no cells. */
#ifndef LIFE_ENGINE_ARENA_ARENA_H
#define LIFE_ENGINE_ARENA_ARENA_H

#include "engine/engine.h"
#include "engine/kernel/kernel.h"

/* The generations of one advance: a step to the other lattice, and one back. So between advances
 * the cells are always on the even lattice. */
enum { ARENA_GENERATIONS = 2 * TILE_HALO };

enum { SMALL_SHAPE_SIDE = 8 };

struct arena {
    struct arena_tiles tiles;
    struct arena_list stepped; /* the tiles that the last advance computed */
    struct circuits circuits;
    const struct square_kernel *kernel;
    int64_t generation;
    bool overflowed; /* cells have come too close to the border, and the contents are void */
};

/* The arena must be all zeros. */
void arena_init(struct arena *arena, const struct rule *rule, const struct engine_options *options);

/* Replaces the contents with `cells`, at generation 0. */
MUST_CHECK enum status arena_load(struct arena *arena, struct cells *cells, struct error *err);

/* Inverts `count` cells, moved by `offset`. */
void arena_toggle(struct arena *arena, const struct point *cells, size_t count,
                  struct point offset);

/* The arena must not have overflowed. */
void arena_advance(struct arena *arena);

/* If so, the period of the cells divides ARENA_GENERATIONS. */
static inline bool arena_is_asleep(const struct arena *arena)
{
    return arena->tiles.awake[0].count + arena->tiles.awake[1].count == 0;
}

/* A box around every cell that has lived since the load. It is not tight. */
struct rect arena_used_box(const struct arena *arena);

uint64_t arena_population(const struct arena *arena);

/* Whether the box has no live cell. */
bool arena_is_empty(const struct arena *arena, struct rect box);

/* What can be told about a tile's cells at little cost. */
struct tile_summary {
    uint64_t digest;     /* a weak one, which includes the position */
    uint64_t shape;      /* a byte for each row, if they fit SMALL_SHAPE_SIDE; otherwise 0 */
    struct point corner; /* of the shape's bounding box */
};

struct tile_summary arena_summarise(const struct arena *arena, uint32_t tile);

/* Calls `visitor` for each tile with live cells. Unlike in cells.h, the corners are not aligned. */
MUST_CHECK enum status arena_visit(const struct arena *arena, block_visitor *visitor, void *context,
                                   struct error *err);

#endif
