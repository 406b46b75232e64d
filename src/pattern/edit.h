/* Edits. Each may replace *cells. A quadtree is never expanded. */
#ifndef LIFE_PATTERN_EDIT_H
#define LIFE_PATTERN_EDIT_H

#include "pattern/cells.h"

MUST_CHECK enum status cells_move(struct cells **cells, struct point offset, struct budget *budget,
                                  struct error *err);

/* Keeps the cells inside `window`. */
MUST_CHECK enum status cells_crop(struct cells **cells, struct rect window, struct budget *budget,
                                  struct error *err);

#endif
