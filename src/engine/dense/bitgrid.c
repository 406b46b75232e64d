#include "engine/dense/bitgrid.h"

/* Spare rows are the room in which the bit grid slides up and down (see bitgrid.h). */
enum { ROWS_PER_SPARE_ROW = 8 };

/* The kernel reads four rows to make two, and they should fit the first-level cache. */
enum { MAX_ROW_BYTES = 6 << 10 };

/* Chooses how a row of `width` cells is laid out in words. Subgrids lie side by side only if the
 * rows are long. There are then so many columns that the last cell of a row always falls into the
 * rightmost subgrid. */
static struct row_shape shape_for(size_t width, size_t vector_words, unsigned planes,
                                  bool sides_wrap)
{
    const size_t max_columns = MAX_ROW_BYTES / sizeof(uint64_t) / vector_words;
    size_t across = 1;
    while (across < vector_words && width > 64 * across * max_columns)
        across *= 2;
    const size_t last = width - 1, columns = last / (64 * across) + 1;
    const size_t padded = (columns + GENERAL_VECTORS - 1) / GENERAL_VECTORS * GENERAL_VECTORS;
    return (struct row_shape){.columns = columns,
                              .stride = (padded + 2) * vector_words * planes,
                              .plane_stride = (padded + 2) * vector_words,
                              .planes = planes,
                              .across = across,
                              .last_column = last % columns,
                              .last_bit = (unsigned)(last / columns % 64),
                              .wraps = sides_wrap};
}

static struct bitgrid lay_out(const struct row_kernel *kernel, struct rect area, unsigned planes,
                              bool sides_wrap)
{
    struct bitgrid bitgrid = {
        kernel, area,
        .shape = shape_for((size_t)rect_width(area), kernel->vector_words, planes, sides_wrap)};
    const int64_t height = rect_height(area);
    bitgrid.down = bitgrid_subgrids(&bitgrid) / bitgrid_across(&bitgrid);
    bitgrid.rows = (height + bitgrid.down - 1) / bitgrid.down;
    for (int64_t subgrid_row = 0; subgrid_row <= bitgrid.down; subgrid_row++)
        bitgrid.subgrid_tops[subgrid_row] = (int64_t)((int128)height * subgrid_row / bitgrid.down);
    bitgrid.spare_above = 1 + bitgrid.rows / ROWS_PER_SPARE_ROW;
    return bitgrid;
}

enum status bitgrid_init(struct bitgrid *bitgrid, const struct row_kernel *kernel, struct rect area,
                         unsigned planes, bool sides_wrap, struct budget *budget, struct error *err)
{
    *bitgrid = lay_out(kernel, area, planes, sides_wrap);
    bitgrid->storage = budget_alloc(budget, (size_t)(bitgrid->spare_above + bitgrid->rows + 2),
                                    bitgrid->shape.stride * sizeof *bitgrid->storage, err);
    if (!bitgrid->storage)
        return STATUS_LIMIT;
    bitgrid_slide(bitgrid, 0);
    return STATUS_OK;
}

void bitgrid_release(struct bitgrid *bitgrid)
{
    budget_free(bitgrid->storage);
}

void bitgrid_slide(struct bitgrid *bitgrid, int64_t rows)
{
    bitgrid->spare_above += rows;
    bitgrid->spare_below -= rows;
    bitgrid->memory = bitgrid->storage + (size_t)bitgrid->spare_above * bitgrid->shape.stride;
}

size_t bitgrid_offset_of_y(const struct bitgrid *bitgrid, int64_t y)
{
    int64_t subgrid_row = y < 0 ? 0 : bitgrid->down - 1;
    while (subgrid_row > 0 && bitgrid->subgrid_tops[subgrid_row] > y)
        subgrid_row--;
    return bitgrid_row_offset(bitgrid, y - bitgrid->subgrid_tops[subgrid_row]) +
           (size_t)subgrid_row * bitgrid->shape.across;
}

uint64_t bitgrid_bit_offset(const struct bitgrid *bitgrid, int64_t x, int64_t y)
{
    const int64_t inside = max64(0, min64(x, rect_width(bitgrid->area) - 1));
    const int64_t column = inside % bitgrid_columns(bitgrid) + x - inside;
    const int64_t word =
        (int64_t)bitgrid_offset_of_y(bitgrid, y) + column * bitgrid_subgrids(bitgrid);
    return (uint64_t)(word * 64 + inside / bitgrid_columns(bitgrid));
}
