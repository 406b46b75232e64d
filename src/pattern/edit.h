/* Geometric edits of cells. Each may free *cells and replace it. A quadtree is edited node by node,
 * and never expanded into blocks. */
#ifndef LIFE_PATTERN_EDIT_H
#define LIFE_PATTERN_EDIT_H

#include "pattern/cells.h"
#include "pattern/orientation.h"

MUST_CHECK enum status cells_move(struct cells **cells, struct point offset, struct budget *budget,
                                  struct error *err);

/* Keeps the cells inside `window`. */
MUST_CHECK enum status cells_crop(struct cells **cells, struct rect window, struct budget *budget,
                                  struct error *err);

/* Turns or mirrors the cells, and keeps the top left corner of their box in place. */
MUST_CHECK enum status cells_orient(struct cells **cells, enum orientation orientation,
                                    struct budget *budget, struct error *err);

/* Adds the live cells of another set, which replace any that are in their places. If either set is
 * a quadtree, so is the result. */
MUST_CHECK enum status cells_add(struct cells **cells, struct cells *more, struct budget *budget,
                                 struct error *err);

/* As cells_add, but clears each cell that has the same state in both sets. What is left is live
 * exactly where the two differed. */
MUST_CHECK enum status cells_toggle(struct cells **cells, struct cells *more, struct budget *budget,
                                    struct error *err);

/* Clears the cells that are live in `mask`, whatever their states. */
MUST_CHECK enum status cells_remove(struct cells **cells, struct cells *mask, struct budget *budget,
                                    struct error *err);

#endif
