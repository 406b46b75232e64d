/* Copying cells. The copy of a quadtree is a quadtree; anything else becomes a set of blocks. On
 * failure *out is NULL. */
#ifndef LIFE_PATTERN_COPY_H
#define LIFE_PATTERN_COPY_H

#include "pattern/cells.h"

MUST_CHECK enum status cells_copy(struct cells **out, struct cells *cells, struct budget *budget,
                                  struct error *err);

/* Copies only the cells inside `window`. */
MUST_CHECK enum status cells_copy_window(struct cells **out, struct cells *cells,
                                         struct rect window, struct budget *budget,
                                         struct error *err);

#endif
