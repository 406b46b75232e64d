/* The interface for reading cells, whether they are stored or inside a running engine. Reading
 * never changes a cell, but it may fill caches. So the pointers are not const, and only one thread
 * may read at a time.
 *
 * Under a rule with many states, "live" means here that a cell's state is not 0. */
#ifndef LIFE_PATTERN_CELLS_H
#define LIFE_PATTERN_CELLS_H

#include "base/budget.h"
#include "pattern/state_block.h"

struct cells;
struct planes;
struct tree;

/* `block` is valid only during the call. Any status but STATUS_OK ends the visit and is
 * returned. */
typedef enum status block_visitor(void *context, struct point corner, const struct block *block,
                                  struct error *err);

typedef enum status state_visitor(void *context, struct point corner,
                                  const struct state_block *block, struct error *err);

typedef void square_visitor(void *context, struct point corner, uint128 population);

struct cells_ops {
    enum status (*population)(struct cells *cells, uint128 *population, struct error *err);
    enum status (*bounds)(struct cells *cells, struct rect *bounds, struct error *err);
    /* As cells_visit_occupied, but the blocks may be empty or reach beyond the window. */
    enum status (*visit)(struct cells *cells, struct rect window, block_visitor *visitor,
                         void *context, struct error *err);
    /* As cells_visit_squares. Only compressed cells have this; for others it is NULL. */
    enum status (*visit_squares)(struct cells *cells, struct rect window, int level,
                                 square_visitor *visitor, void *context, struct error *err);
    void (*free)(struct cells *cells);

    /* Only cells that can hold a state above 1 have this, and they may then leave out `visit`. As
     * there, the blocks may be empty or reach beyond the window. */
    enum status (*visit_states)(struct cells *cells, struct rect window, state_visitor *visitor,
                                void *context, struct error *err);
    /* As planes_copy, into an empty list. Compressed cells with states must have this. */
    enum status (*copy_planes)(struct cells *cells, struct rect window, struct planes *out,
                               struct budget *budget, struct error *err);
};

/* The first member of every implementation. */
struct cells {
    const struct cells_ops *ops;
};

MUST_CHECK enum status cells_population(struct cells *cells, uint128 *population,
                                        struct error *err);

/* The tight box around the live cells. */
MUST_CHECK enum status cells_bounds(struct cells *cells, struct rect *bounds, struct error *err);

/* Calls `visitor` once for each aligned block that has live cells inside `window`, in reading
 * order. Cells outside the window are cleared from the block that it sees. */
MUST_CHECK enum status cells_visit_occupied(struct cells *cells, struct rect window,
                                            block_visitor *visitor, void *context,
                                            struct error *err);

/* The same blocks with their states. The live cells of a two-state set are in state 1. */
MUST_CHECK enum status cells_visit_states(struct cells *cells, struct rect window,
                                          state_visitor *visitor, void *context, struct error *err);

/* Copies the live cells of the aligned block at `corner`, which may be none. */
MUST_CHECK enum status cells_read_block(struct cells *cells, struct point corner, struct block *out,
                                        struct error *err);

/* Whether the cells are in a form that can hold states above 1. Cells in any form can be run under
 * any rule that has their states. */
bool cells_have_states(const struct cells *cells);

/* Counts the live cells inside `window` by aligned squares of side 2^level, for a level from
 * BLOCK_LEVEL to 62. Squares come in any order, and one may be reported in several parts that the
 * visitor must add up. For a quadtree the time depends on the number of squares, not of cells. */
MUST_CHECK enum status cells_visit_squares(struct cells *cells, struct rect window, int level,
                                           square_visitor *visitor, void *context,
                                           struct error *err);

/* The quadtree that holds these cells, or NULL. Such cells may be far too many to visit. */
struct tree *cells_tree(struct cells *cells);

/* Whether equal regions are stored only once, as in HashLife's quadtree. If so, the population is
 * cheap to get, but there may be far too many blocks to visit. If not, every block is already in
 * memory, and a visit is affordable. */
bool cells_are_compressed(const struct cells *cells);

/* Does nothing if `cells` is NULL. */
void cells_free(struct cells *cells);

/* Ends a function that builds cells, and returns `status`. On success *out becomes `built`; on
 * failure `built` is freed and *out becomes NULL. */
MUST_CHECK enum status cells_hand_over(struct cells **out, struct cells *built, enum status status);

/* The failure for a live cell beyond MAX_COORDINATE. */
#define fail_too_far(err) fail(err, STATUS_LIMIT, "the pattern passes coordinate 2^62")

#endif
