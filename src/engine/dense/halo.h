/* The halo is the border of cells around each subgrid (see bitgrid.h). It holds copies of the
 * neighbours that lie in another subgrid or across an edge of the grid. */
#ifndef LIFE_ENGINE_DENSE_HALO_H
#define LIFE_ENGINE_DENSE_HALO_H

#include "engine/dense/bitgrid.h"
#include "rule/grid.h"

struct halo_copy {
    uint64_t from, to;
};

struct halo {
    /* The rows to copy, as offsets in words: those above and below each subgrid, and its last row
     * if that is a duplicate. */
    struct halo_copy rows[3 * MAX_VECTOR_WORDS];
    size_t row_count;
    bool top_and_bottom_dead;
    /* On twisted and shifted grids, distant rows are neighbours, so the whole halo is copied bit by
     * bit before each generation: first the rows above and below, then the sides. The offsets are
     * those of bitgrid_bit_offset. */
    struct halo_copy *bits;
    size_t top_and_bottom_bits, bit_count;
};

/* Whether the kernel is to wrap each row around. Otherwise it treats the cells beside it as
 * dead. */
bool halo_sides_wrap(const struct grid *grid);

MUST_CHECK enum status halo_init(struct halo *halo, const struct grid *grid,
                                 const struct bitgrid *bitgrid, struct budget *budget,
                                 struct error *err);
void halo_release(struct halo *halo);

/* Whether the halo at the ends of a row depends on that row alone. Only then can some rows be
 * advanced further than others. */
static inline bool halo_is_local(const struct halo *halo)
{
    return halo->bits == NULL;
}

/* Fills the halo of the generation that is stored at `memory`. Its first two and last two rows must
 * have been computed, or all its rows if the halo is not local. */
void halo_fill(const struct halo *halo, const struct bitgrid *bitgrid, uint64_t *memory);

#endif
