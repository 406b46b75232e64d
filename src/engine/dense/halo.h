/* The cells just outside each panel of a sheet, which show the edge cells their neighbours. */
#ifndef LIFE_ENGINE_DENSE_HALO_H
#define LIFE_ENGINE_DENSE_HALO_H

#include "engine/dense/bitgrid.h"
#include "rule/grid.h"

struct halo_copy {
    uint64_t from, to;
};

struct halo {
    /* Above and below each panel, and the last row where it is a repeat; see sheet_line. */
    struct halo_copy rows[3 * MAX_VECTOR_WORDS];
    size_t row_count;
    bool top_and_bottom_dead;
    /* Twisted and shifted grids bring distant rows together, so their whole rim is filled from
     * this list before each generation: first the rows above and below, then the sides. See
     * sheet_bit. */
    struct halo_copy *bits;
    size_t top_and_bottom_bits, bit_count;
};

/* Whether the kernel is to join each row into a ring. Otherwise it leaves the sides dead. */
bool halo_sides_wrap(const struct grid *grid);

MUST_CHECK enum status halo_init(struct halo *halo, const struct grid *grid,
                                 const struct bitgrid *bitgrid, struct budget *budget,
                                 struct error *err);
void halo_release(struct halo *halo);

/* Whether a row's sides depend on that row alone, so that rows can run ahead of others. */
static inline bool halo_is_local(const struct halo *halo)
{
    return halo->bits == NULL;
}

/* For when the first two and last two rows are made; all rows, unless the rim is local. `memory` is
 * where the sheet is by then. */
void halo_fill(const struct halo *halo, const struct bitgrid *bitgrid, uint64_t *memory);

#endif
