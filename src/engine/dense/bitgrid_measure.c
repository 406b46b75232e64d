/* The population and bounds of a bit grid. A row that two subgrids hold counts in the lower one. */
#include "engine/dense/bitgrid.h"

static int64_t subgrid_row_of(const struct bitgrid *bitgrid, int64_t subgrid)
{
    return subgrid >> __builtin_ctzll(bitgrid->shape.across);
}

static bool is_duplicate_row(const struct bitgrid *bitgrid, int64_t subgrid, int64_t row)
{
    const int64_t *tops = &bitgrid->subgrid_tops[subgrid_row_of(bitgrid, subgrid)];
    return tops[0] + row == tops[1];
}

uint64_t bitgrid_population(const struct bitgrid *bitgrid)
{
    const int64_t last = bitgrid->rows - 1;
    uint64_t in_last[MAX_VECTOR_WORDS], before[MAX_VECTOR_WORDS], population = 0;
    bitgrid->kernel->count(bitgrid->memory + bitgrid_row_offset(bitgrid, 0), &bitgrid->shape, last,
                           before);
    bitgrid->kernel->count(bitgrid->memory + bitgrid_row_offset(bitgrid, last), &bitgrid->shape, 1,
                           in_last);
    for (int64_t subgrid = 0; subgrid < bitgrid_subgrids(bitgrid); subgrid++)
        population +=
            before[subgrid] + (is_duplicate_row(bitgrid, subgrid, last) ? 0 : in_last[subgrid]);
    return population;
}

/* The box around the live cells in a range of columns and rows. Its x counts bits from the left of
 * a vector's subgrids, and its y counts whole subgrids from the top. If there are no live cells,
 * the box is empty. */
static struct rect live_extent(const struct bitgrid *bitgrid, struct rect part)
{
    const uint64_t *first = bitgrid->memory + bitgrid_row_offset(bitgrid, 0);
    const int64_t last = part.bottom - 1;
    uint64_t in_last[MAX_VECTOR_WORDS], before[MAX_VECTOR_WORDS];
    bitgrid->kernel->find_live_bits(first, &bitgrid->shape,
                                    (struct rect){part.left, part.top, part.right, last}, before);
    bitgrid->kernel->find_live_bits(
        first, &bitgrid->shape, (struct rect){part.left, last, part.right, part.bottom}, in_last);
    struct rect extent = {INT64_MAX, INT64_MAX, 0, 0};
    for (int64_t subgrid = 0; subgrid < bitgrid_subgrids(bitgrid); subgrid++) {
        const uint64_t bits =
            before[subgrid] | (is_duplicate_row(bitgrid, subgrid, last) ? 0 : in_last[subgrid]);
        if (bits == 0)
            continue;
        const int64_t subgrid_row = subgrid_row_of(bitgrid, subgrid),
                      left = 64 * (subgrid - subgrid_row * bitgrid_across(bitgrid));
        extent = (struct rect){
            min64(extent.left, left + __builtin_ctzll(bits)), min64(extent.top, subgrid_row),
            max64(extent.right, left + 64 - __builtin_clzll(bits)), subgrid_row + 1};
    }
    return extent;
}

struct rect bitgrid_bounds(const struct bitgrid *bitgrid)
{
    const int64_t columns = bitgrid_columns(bitgrid);
    struct rect box = {0}; /* until the end, its y counts whole subgrids */
    for (int64_t column = 0; column < columns; column++) {
        const struct rect in =
            live_extent(bitgrid, (struct rect){column, 0, column + 1, bitgrid->rows});
        if (!rect_is_empty(in))
            box = rect_union(box, (struct rect){in.left * columns + column, in.top,
                                                (in.right - 1) * columns + column + 1, in.bottom});
    }
    if (rect_is_empty(box))
        return box;
    int64_t top = 0, bottom = bitgrid->rows;
    while (live_extent(bitgrid, (struct rect){0, top, columns, top + 1}).top != box.top)
        top++;
    while (live_extent(bitgrid, (struct rect){0, bottom - 1, columns, bottom}).bottom != box.bottom)
        bottom--;
    box.top = bitgrid->subgrid_tops[box.top] + top;
    box.bottom = bitgrid->subgrid_tops[box.bottom - 1] + bottom;
    return rect_moved(box, rect_corner(bitgrid->area));
}
