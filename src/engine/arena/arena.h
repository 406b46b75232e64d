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
#include "pattern/blocks.h"

/* The generations of one advance: a step to the other lattice, and one back. So between advances
 * the cells are always on the even lattice. */
enum { ARENA_GENERATIONS = 2 * TILE_HALO };

/* The x of column 0 and the y of row 0. The tile in the middle is centred on the origin. */
enum { ARENA_FIRST_CELL = -(ARENA_SIDE / 2 + 1) * TILE_SIDE / 2 };

enum { SMALL_SHAPE_SIDE = 8 };

struct arena {
    struct arena_tiles tiles;
    struct circuits circuits;
    const struct square_kernel *kernel;
    int64_t generation;
    /* If `notes_stepped`, the tiles that the last step computed, in the form of `tiles.awake`. */
    uint64_t stepped[ARENA_SIDE];
    bool notes_stepped;
};

/* The arena must be all zeros. */
void arena_init(struct arena *arena, const struct rule *rule, const struct engine_options *options);

/* Replaces the contents with `cells`, at generation 0. */
MUST_CHECK enum status arena_load(struct arena *arena, struct cells *cells, struct error *err);

/* Inverts `count` cells, moved by `offset`. Here and in a load, a cell that does not fit is lost,
 * and the arena is then full. Live cells always fit. */
void arena_toggle(struct arena *arena, const struct point *cells, size_t count,
                  struct point offset);

/* Whether cells are too close to the border for another advance. */
bool arena_is_full(const struct arena *arena);

/* The arena must not be full. */
void arena_advance(struct arena *arena);

/* If so, the period of the cells divides ARENA_GENERATIONS. */
static inline bool arena_is_asleep(const struct arena *arena)
{
    return arena->tiles.awake_rows == 0;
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

typedef enum status summary_visitor(void *context, const struct tile_summary *tile,
                                    struct error *err);

/* Advances as arena_advance does, and then calls `visitor` for each tile that the second step has
 * computed. The visitor may toggle cells. */
MUST_CHECK enum status arena_advance_and_review(struct arena *arena, summary_visitor *visitor,
                                                void *context, struct error *err);

/* The live cells in plain rows, as strips side by side that are one tile wide. The first row of
 * the first strip begins at x = y = ARENA_FIRST_CELL. */
struct arena_strips {
    uint32_t rows[ARENA_SIDE / 2][ARENA_SIDE / 2 * TILE_SIDE];
    uint32_t occupied[ARENA_SIDE / 2]; /* for each strip, a bit for each tile with live cells */
};

/* `strips` must hold no cells. The outermost tiles stay empty. */
void arena_read(const struct arena *arena, struct arena_strips *strips);

/* Adds the cells of a copy of the tile in this column and row. */
MUST_CHECK enum status arena_add_square(struct blocks *blocks, struct point tile,
                                        const struct bit_square *square, struct error *err);

#endif
