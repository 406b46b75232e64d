/* Unrolling a torus: repeating its cells side by side on the plane. */
#ifndef LIFE_PATTERN_TORUS_H
#define LIFE_PATTERN_TORUS_H

#include "pattern/cells.h"

/* Which copies of a torus of this size meet `window`. The torus itself, centred on the origin, is
 * copy (0, 0), and the one to its right is (1, 0). A side of 0 has no copies along that axis. */
struct rect torus_copies_in(struct size size, struct rect window);

/* Moves the cells of an unshifted torus by `offset`, repeats them over the plane, and stores what
 * falls inside `window`. With the grid's own rectangle as the window, this slides the pattern
 * around the torus. On failure *out is NULL. */
MUST_CHECK enum status torus_repeat(struct cells **out, struct cells *cells, struct size size,
                                    struct point offset, struct rect window, struct budget *budget,
                                    struct error *err);

#endif
