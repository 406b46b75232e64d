/* The ring of cells just outside a sheet, which shows the edge cells their neighbours. */
#ifndef LIFE_ENGINE_RIM_H
#define LIFE_ENGINE_RIM_H

#include "engine/sheet.h"
#include "pattern/grid.h"

struct bit_copy {
    uint64_t from, to; /* see sheet_bit */
};

struct rim {
    enum { SIDES_JOINED, SIDES_DEAD, SIDES_COPIED } sides;
    bool wraps_vertically;
    /* Twisted and shifted grids bring distant rows together, so their whole rim is filled from
     * this list before each generation: first the rows above and below, then the sides. */
    struct bit_copy *copies;
    size_t end_copies, all_copies;
};

/* The sheet need not be allocated, and the rim serves every sheet with the same plan. */
MUST_CHECK enum status rim_init(struct rim *rim, const struct grid *grid, const struct sheet *sheet,
                                struct budget *budget, struct error *err);
void rim_release(struct rim *rim);

/* Whether a row's rim depends on that row alone, so that rows can run ahead of others. */
static inline bool rim_is_local(const struct rim *rim)
{
    return rim->copies == NULL;
}

/* For rows that have just been made. */
void rim_fill_sides(const struct rim *rim, const struct sheet *sheet, int64_t first, int64_t rows);

/* The rest, once the first and last rows are made; all rows, unless the rim is local. */
void rim_fill_ends(const struct rim *rim, const struct sheet *sheet);

#endif
