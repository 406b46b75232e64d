/* The cells just outside each panel of a sheet, which show the edge cells their neighbours. */
#ifndef LIFE_ENGINE_DENSE_HALO_H
#define LIFE_ENGINE_DENSE_HALO_H

#include "engine/dense/bitgrid.h"
#include "rule/grid.h"

struct copy {
    uint64_t from, to;
};

struct rim {
    /* Above and below each panel, and the last row where it is a repeat; see sheet_line. */
    struct copy lines[3 * MAX_VECTOR_WORDS];
    size_t line_count;
    bool ends_are_dead;
    /* Twisted and shifted grids bring distant rows together, so their whole rim is filled from
     * this list before each generation: first the rows above and below, then the sides. See
     * sheet_bit. */
    struct copy *bits;
    size_t end_bits, all_bits;
};

/* Whether the kernel is to join each row into a ring. Otherwise it leaves the sides dead. */
bool rim_sides_meet(const struct grid *grid);

MUST_CHECK enum status rim_init(struct rim *rim, const struct grid *grid, const struct sheet *sheet,
                                struct budget *budget, struct error *err);
void rim_release(struct rim *rim);

/* Whether a row's sides depend on that row alone, so that rows can run ahead of others. */
static inline bool rim_is_local(const struct rim *rim)
{
    return rim->bits == NULL;
}

/* For when the first two and last two rows are made; all rows, unless the rim is local. `memory` is
 * where the sheet is by then. */
void rim_fill(const struct rim *rim, const struct sheet *sheet, uint64_t *memory);

#endif
