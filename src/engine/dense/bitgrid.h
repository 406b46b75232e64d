/* A rectangle of cells, laid out for the dense engine so that the eight neighbours of all the cells
 * in a vector are the eight vectors around it.
 *
 * A row is dealt out over `columns` words like cards among players: cell x goes to column
 * x % columns, into lane x / columns. Only the two outermost columns need a shift: column -1 is the
 * last column moved by one lane, and column `columns` the first. Lanes past the width hold rubbish.
 *
 * Before that, the rectangle is cut into panels, one for each word of a vector. Panels of 64 lanes
 * stand abreast where a row of vectors would be too long for the first-level cache, and the rest
 * form tiers from top to bottom. All have `rows` rows, so a tier's last may repeat the first of the
 * next. Rows -1 and `rows` hold copies of what is above and below each tier.
 *
 * Each generation is written over the last, one row higher or lower. That halves both the memory
 * and the traffic between caches, and makes the sheet slide to and fro in its storage. */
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

/* The width that a sheet has room for when it is asked for `width`. */
static inline int64_t bitgrid_padded_width(int64_t width)
{
    return (width + 63) / 64 * 64;
}

/* Makes an empty sheet. Sides are from 1 to below 2^61. */
MUST_CHECK enum status bitgrid_init(struct bitgrid *bitgrid, const struct row_kernel *kernel,
                                    struct rect area, bool sides_wrap, struct budget *budget,
                                    struct error *err);
void bitgrid_release(struct bitgrid *bitgrid);

/* For when the kernel has moved the cells down by this many rows, or up if negative. */
void bitgrid_slide(struct bitgrid *bitgrid, int64_t rows);

/* Where column 0 of a row of vectors is, in words from the start of the memory. */
static inline size_t bitgrid_row_offset(const struct bitgrid *bitgrid, int64_t row)
{
    return (size_t)(row + 1) * bitgrid->shape.stride + bitgrid->kernel->vector_words;
}

/* The same for the leftmost panel's word with cells at `y`; those of the panels abreast follow it.
 * This and the next count from the area's corner, and may be one outside it. */
size_t bitgrid_offset_of_y(const struct bitgrid *bitgrid, int64_t y);

/* Where a cell is kept, in bits from the start of the memory. x = -1 and x = width give the
 * places in which the first and last cells see their outer neighbours. */
uint64_t bitgrid_bit_offset(const struct bitgrid *bitgrid, int64_t x, int64_t y);

/* Fills an empty sheet with cells that lie inside its area, and fills its sides. */
MUST_CHECK enum status bitgrid_fill(struct bitgrid *bitgrid, struct cells *cells,
                                    struct budget *budget, struct error *err);

/* As the visit of struct cells_ops. */
MUST_CHECK enum status bitgrid_visit(const struct bitgrid *bitgrid, struct rect window,
                                     block_visitor *visitor, void *context, struct budget *budget,
                                     struct error *err);

uint64_t bitgrid_population(const struct bitgrid *bitgrid);
struct rect bitgrid_bounds(const struct bitgrid *bitgrid);

#endif
