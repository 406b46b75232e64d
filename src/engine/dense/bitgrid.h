/* A rectangle of cells, laid out for the dense engine so that the eight neighbours of all the cells
 * in a vector are the eight vectors around it.
 *
 * Each row is interleaved over `columns` words: cell x is in column x % columns, where it is bit
 * x / columns. Only the two outermost columns then need a shift: column -1 is the last column
 * shifted by one bit, and column `columns` is the first. Bits past the width hold garbage.
 *
 * That layout applies within a subgrid. The rectangle is cut into subgrids, one for each 64-bit
 * word of a vector. There are `across` of them side by side, which is more than one only if a row
 * of vectors would otherwise be too long for the L1 cache, and `down` from top to bottom. All have
 * `rows` rows, so the last row of one may duplicate the first row of the one below. Rows -1 and
 * `rows` hold copies of what lies above and below each subgrid (see halo.h).
 *
 * Under a rule with more than two states, a row is several such rows end to end: plane i holds bit
 * i of each state. Offsets are those of plane 0.
 *
 * Each generation is written over the previous one, one row higher or lower. That halves both the
 * memory and the traffic between caches, and makes the bit grid slide up and down in its
 * storage. */
#ifndef LIFE_ENGINE_DENSE_BITGRID_H
#define LIFE_ENGINE_DENSE_BITGRID_H

#include "engine/kernel/kernel.h"
#include "pattern/cells.h"

struct bitgrid {
    const struct row_kernel *kernel;
    struct rect area;
    struct row_shape shape;
    int64_t rows, down;
    int64_t subgrid_tops[MAX_VECTOR_WORDS + 1]; /* from the area's top; the last is its height */
    int64_t spare_above, spare_below;           /* rows of storage */
    uint64_t *storage;
    uint64_t *memory; /* where row -1 begins at present */
};

static inline int64_t bitgrid_columns(const struct bitgrid *bitgrid)
{
    return (int64_t)bitgrid->shape.columns;
}

static inline int64_t bitgrid_subgrids(const struct bitgrid *bitgrid)
{
    return (int64_t)bitgrid->kernel->vector_words;
}

static inline int64_t bitgrid_across(const struct bitgrid *bitgrid)
{
    return (int64_t)bitgrid->shape.across;
}

/* Rounds a width up to one that leaves no column of words partly used. */
static inline int64_t bitgrid_padded_width(int64_t width)
{
    return (width + 63) / 64 * 64;
}

/* Makes an empty bit grid. Each side must be at least 1 and less than 2^61. */
MUST_CHECK enum status bitgrid_init(struct bitgrid *bitgrid, const struct row_kernel *kernel,
                                    struct rect area, unsigned planes, bool sides_wrap,
                                    struct budget *budget, struct error *err);
void bitgrid_release(struct bitgrid *bitgrid);

/* Records that the kernel has moved the cells down by this many rows, or up if negative. */
void bitgrid_slide(struct bitgrid *bitgrid, int64_t rows);

/* The offset of column 0 in a row of vectors, in words from `memory`. */
static inline size_t bitgrid_row_offset(const struct bitgrid *bitgrid, int64_t row)
{
    return (size_t)(row + 1) * bitgrid->shape.stride + bitgrid->kernel->vector_words;
}

/* The offset of the word that holds the leftmost cell of row `y`. The words of the subgrids to its
 * right follow it. Here and below, coordinates are relative to the area's corner, and may lie one
 * cell outside the area. */
size_t bitgrid_offset_of_y(const struct bitgrid *bitgrid, int64_t y);

/* The offset of a cell, in bits from `memory`. x = -1 and x = width give the halo bits from which
 * the first and last cells of a row read their outer neighbours. */
uint64_t bitgrid_bit_offset(const struct bitgrid *bitgrid, int64_t x, int64_t y);

/* Copies the cells that lie inside its area into an empty bit grid, and fills each row's halo. */
MUST_CHECK enum status bitgrid_fill(struct bitgrid *bitgrid, struct cells *cells,
                                    struct budget *budget, struct error *err);

/* Implements cells_ops.visit, for a bit grid with one plane. */
MUST_CHECK enum status bitgrid_visit(const struct bitgrid *bitgrid, struct rect window,
                                     block_visitor *visitor, void *context, struct budget *budget,
                                     struct error *err);

/* Implements cells_ops.visit_states. */
MUST_CHECK enum status bitgrid_visit_states(const struct bitgrid *bitgrid, struct rect window,
                                            state_visitor *visitor, void *context,
                                            struct budget *budget, struct error *err);

uint64_t bitgrid_population(const struct bitgrid *bitgrid);
struct rect bitgrid_bounds(const struct bitgrid *bitgrid);

#endif
