/* The population and bounds of a sheet. A repeated row counts only in its own tier. */
#include "engine/dense/bitgrid.h"

static int64_t tier_of(const struct sheet *sheet, int64_t panel)
{
    return panel >> __builtin_ctzll(sheet->shape.abreast);
}

static bool is_repeat(const struct sheet *sheet, int64_t panel, int64_t row)
{
    const int64_t *tops = &sheet->tier_tops[tier_of(sheet, panel)];
    return tops[0] + row == tops[1];
}

uint64_t sheet_population(const struct sheet *sheet)
{
    const int64_t last = sheet->rows - 1;
    uint64_t in_last[MAX_VECTOR_WORDS], before[MAX_VECTOR_WORDS], population = 0;
    sheet->kernel->count(sheet->memory + sheet_row(sheet, 0), &sheet->shape, last, before);
    sheet->kernel->count(sheet->memory + sheet_row(sheet, last), &sheet->shape, 1, in_last);
    for (int64_t panel = 0; panel < sheet_panels(sheet); panel++)
        population += before[panel] + (is_repeat(sheet, panel, last) ? 0 : in_last[panel]);
    return population;
}

/* The lanes (across) and tiers (down) that span the live cells in some columns and rows. It is
 * inside out if there are none. */
static struct rect extent_of(const struct sheet *sheet, struct rect part)
{
    const uint64_t *first = sheet->memory + sheet_row(sheet, 0);
    const int64_t last = part.bottom - 1;
    uint64_t in_last[MAX_VECTOR_WORDS], before[MAX_VECTOR_WORDS];
    sheet->kernel->find_lanes(first, &sheet->shape,
                              (struct rect){part.left, part.top, part.right, last}, before);
    sheet->kernel->find_lanes(first, &sheet->shape,
                              (struct rect){part.left, last, part.right, part.bottom}, in_last);
    struct rect extent = {INT64_MAX, INT64_MAX, 0, 0};
    for (int64_t panel = 0; panel < sheet_panels(sheet); panel++) {
        const uint64_t lanes = before[panel] | (is_repeat(sheet, panel, last) ? 0 : in_last[panel]);
        if (lanes == 0)
            continue;
        const int64_t tier = tier_of(sheet, panel),
                      left = 64 * (panel - tier * sheet_abreast(sheet));
        extent = (struct rect){min64(extent.left, left + __builtin_ctzll(lanes)),
                               min64(extent.top, tier),
                               max64(extent.right, left + 64 - __builtin_clzll(lanes)), tier + 1};
    }
    return extent;
}

struct rect sheet_bounds(const struct sheet *sheet)
{
    const int64_t columns = sheet_columns(sheet);
    struct rect box = {0}; /* in tiers from top to bottom, at first */
    for (int64_t column = 0; column < columns; column++) {
        const struct rect in = extent_of(sheet, (struct rect){column, 0, column + 1, sheet->rows});
        if (!rect_is_empty(in))
            box = rect_union(box, (struct rect){in.left * columns + column, in.top,
                                                (in.right - 1) * columns + column + 1, in.bottom});
    }
    if (rect_is_empty(box))
        return box;
    int64_t top = 0, bottom = sheet->rows;
    while (extent_of(sheet, (struct rect){0, top, columns, top + 1}).top != box.top)
        top++;
    while (extent_of(sheet, (struct rect){0, bottom - 1, columns, bottom}).bottom != box.bottom)
        bottom--;
    box.top = sheet->tier_tops[box.top] + top;
    box.bottom = sheet->tier_tops[box.bottom - 1] + bottom;
    return rect_moved(box, rect_corner(sheet->area));
}
