/* The interface for reading cells, whether they are stored or inside a running engine. Reading
 * never changes a cell, but it may fill caches. So the pointers are not const, and only one thread
 * may read at a time. */
#ifndef LIFE_PATTERN_CELLS_H
#define LIFE_PATTERN_CELLS_H

#include "base/budget.h"
#include "pattern/block.h"

struct cells;
struct tree;

/* `block` is valid only during the call. Any status but STATUS_OK ends the visit and is
 * returned. */
typedef enum status block_visitor(void *context, struct point corner, const struct block *block,
                                  struct error *err);

typedef void square_visitor(void *context, struct point corner, uint128 population);

struct cells_ops {
    enum status (*population)(struct cells *cells, uint128 *population, struct error *err);
    enum status (*bounds)(struct cells *cells, struct rect *bounds, struct error *err);
    /* As cells_visit, but the blocks may be empty or reach beyond the window. */
    enum status (*visit)(struct cells *cells, struct rect window, block_visitor *visitor,
                         void *context, struct error *err);
    /* As cells_visit_squares. Only compressed cells have this; for others it is NULL. */
    enum status (*visit_squares)(struct cells *cells, struct rect window, int level,
                                 square_visitor *visitor, void *context, struct error *err);
    void (*free)(struct cells *cells);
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
MUST_CHECK enum status cells_visit(struct cells *cells, struct rect window, block_visitor *visitor,
                                   void *context, struct error *err);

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
