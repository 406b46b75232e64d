/* A rectangle of cells, laid out for the dense engine.
 *
 * A row is dealt out over `columns` vectors like cards among players: cell x goes to column
 * x % columns, into lane x / columns. So the left and right neighbours of all the cells in a vector
 * are the vectors beside it, and only the two outermost need a shift: column -1 is the last column
 * moved by one lane, and column `columns` the first. Lanes past the width hold rubbish.
 *
 * Each column is contiguous from top to bottom, with a spare row at either end. */
#ifndef LIFE_ENGINE_SHEET_H
#define LIFE_ENGINE_SHEET_H

#include "engine/kernel.h"
#include "pattern/cells.h"

struct sheet {
    const struct column_kernel *kernel;
    struct rect area;
    int64_t columns;
    int64_t stride;     /* words from one column to the next */
    int64_t strip_rows; /* this many rows of two sheets stay in the cache together */
    uint64_t *memory;   /* NULL until sheet_allocate */
};

/* The width that a sheet has room for when it is asked for `width`. */
int64_t sheet_full_width(const struct column_kernel *kernel, int64_t width);

/* Works out the layout. Sides are below 2^62. */
struct sheet sheet_plan(const struct column_kernel *kernel, struct rect area);
MUST_CHECK enum status sheet_allocate(struct sheet *sheet, struct budget *budget,
                                      struct error *err);
void sheet_release(struct sheet *sheet);

/* Both count from the area's corner, and may be one outside it. */
static inline uint64_t *sheet_vector(const struct sheet *sheet, int64_t column, int64_t row)
{
    return sheet->memory + (column + 1) * sheet->stride +
           (row + 1) * (int64_t)sheet->kernel->vector_words;
}

static inline struct strip sheet_strip(const struct sheet *sheet, int64_t rows)
{
    return (struct strip){(size_t)sheet->columns, (size_t)rows, (size_t)sheet->stride, 0};
}

/* Where a cell is kept, in bits from the start of the memory. x = -1 and x = width give the
 * places in which the first and last cells see their outer neighbours. */
uint64_t sheet_bit(const struct sheet *sheet, int64_t x, int64_t row);

/* Fills an empty sheet with cells that lie inside its area. */
MUST_CHECK enum status sheet_fill(struct sheet *sheet, struct cells *cells, struct budget *budget,
                                  struct error *err);

/* As the visit of struct cells_ops. */
MUST_CHECK enum status sheet_visit(const struct sheet *sheet, struct rect window,
                                   block_visitor *visitor, void *context, struct budget *budget,
                                   struct error *err);

/* Returns the population. `bounds` may be NULL. */
uint64_t sheet_measure(const struct sheet *sheet, struct rect *bounds);

#endif
