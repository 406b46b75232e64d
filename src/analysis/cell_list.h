/* Live cells as a list: the form for objects, which are small and many. */
#ifndef LIFE_ANALYSIS_CELL_LIST_H
#define LIFE_ANALYSIS_CELL_LIST_H

#include "pattern/cells.h"

/* Starts as all zeros but for the budget. */
struct shape {
    struct budget *budget;
    struct point *cells;
    size_t count, capacity;
};

/* Leaves the shape empty, and fit for use. */
void shape_release(struct shape *shape);

/* Makes room for `more` cells after those it has. */
MUST_CHECK enum status shape_reserve(struct shape *shape, size_t more, struct error *err);

/* Adds `count` cells, moved by `offset`. They are not the shape's own. */
MUST_CHECK enum status shape_append(struct shape *shape, const struct point *cells, size_t count,
                                    struct point offset, struct error *err);

/* Replaces the content, in the order of cells_visit. Too many cells are refused at once. */
MUST_CHECK enum status shape_read(struct shape *shape, struct cells *cells, struct error *err);

/* A stored copy. On failure *out is NULL. */
MUST_CHECK enum status shape_store(struct cells **out, const struct shape *shape,
                                   struct error *err);

/* Into reading order. */
void points_sort(struct point *cells, size_t count);
struct rect points_bounds(const struct point *cells, size_t count);

#endif
