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

struct sheet {
    const struct row_kernel *kernel;
    struct rect area;
    struct row_shape shape;
    int64_t rows, tiers;
    int64_t tier_tops[MAX_VECTOR_WORDS + 1]; /* from the area's top; the last is its height */
    int64_t spare_above, spare_below;        /* rows of storage */
    uint64_t *storage;
    uint64_t *memory; /* where row -1 begins at present */
};

static inline int64_t sheet_columns(const struct sheet *sheet)
{
    return (int64_t)sheet->shape.columns;
}

static inline int64_t sheet_panels(const struct sheet *sheet)
{
    return (int64_t)sheet->kernel->vector_words;
}

static inline int64_t sheet_abreast(const struct sheet *sheet)
{
    return (int64_t)sheet->shape.abreast;
}

/* The width that a sheet has room for when it is asked for `width`. */
static inline int64_t sheet_full_width(int64_t width)
{
    return (width + 63) / 64 * 64;
}

/* Makes an empty sheet. Sides are from 1 to below 2^61. */
MUST_CHECK enum status sheet_init(struct sheet *sheet, const struct row_kernel *kernel,
                                  struct rect area, bool sides_meet, struct budget *budget,
                                  struct error *err);
void sheet_release(struct sheet *sheet);

/* For when the kernel has moved the cells down by this many rows, or up if negative. */
void sheet_slide(struct sheet *sheet, int64_t rows);

/* Where column 0 of a row of vectors is, in words from the start of the memory. */
static inline size_t sheet_row(const struct sheet *sheet, int64_t row)
{
    return (size_t)(row + 1) * sheet->shape.stride + sheet->kernel->vector_words;
}

/* The same for the leftmost panel's word with cells at `y`; those of the panels abreast follow it.
 * This and the next count from the area's corner, and may be one outside it. */
size_t sheet_line(const struct sheet *sheet, int64_t y);

/* Where a cell is kept, in bits from the start of the memory. x = -1 and x = width give the
 * places in which the first and last cells see their outer neighbours. */
uint64_t sheet_bit(const struct sheet *sheet, int64_t x, int64_t y);

/* Fills an empty sheet with cells that lie inside its area, and fills its sides. */
MUST_CHECK enum status sheet_fill(struct sheet *sheet, struct cells *cells, struct budget *budget,
                                  struct error *err);

/* As the visit of struct cells_ops. */
MUST_CHECK enum status sheet_visit(const struct sheet *sheet, struct rect window,
                                   block_visitor *visitor, void *context, struct budget *budget,
                                   struct error *err);

uint64_t sheet_population(const struct sheet *sheet);
struct rect sheet_bounds(const struct sheet *sheet);

#endif
