#include "engine/rim.h"

static struct bit_copy copy_for(const struct grid *grid, const struct sheet *sheet, int64_t x,
                                int64_t row)
{
    const struct rect area = sheet->area;
    struct point seen = {area.left + x, area.top + row};
    grid_wrap(grid, &seen);
    return (struct bit_copy){sheet_bit(sheet, seen.x - area.left, seen.y - area.top),
                             sheet_bit(sheet, x, row)};
}

static enum status list_copies(struct rim *rim, const struct grid *grid, const struct sheet *sheet,
                               struct budget *budget, struct error *err)
{
    const int64_t width = grid->size.width, height = grid->size.height;
    rim->end_copies = 2 * (size_t)width;
    rim->all_copies = rim->end_copies + 2 * ((size_t)height + 2);
    struct bit_copy *copy = rim->copies = budget_alloc(budget, rim->all_copies, sizeof *copy, err);
    if (!copy)
        return STATUS_LIMIT;
    for (int64_t x = 0; x < width; x++) {
        *copy++ = copy_for(grid, sheet, x, -1);
        *copy++ = copy_for(grid, sheet, x, height);
    }
    for (int64_t row = -1; row <= height; row++) {
        *copy++ = copy_for(grid, sheet, -1, row);
        *copy++ = copy_for(grid, sheet, width, row);
    }
    return STATUS_OK;
}

enum status rim_init(struct rim *rim, const struct grid *grid, const struct sheet *sheet,
                     struct budget *budget, struct error *err)
{
    *rim = (struct rim){.sides = SIDES_JOINED};
    const bool torus = grid->topology == TOPOLOGY_TORUS && grid->shift.x == 0 && grid->shift.y == 0;
    if (!torus && grid->topology != TOPOLOGY_PLANE)
        return list_copies(rim, grid, sheet, budget, err);
    /* Joined sides are right for a torus that fills its lanes, and harmless where the sheet keeps
     * a margin of empty cells. */
    const int64_t width = grid->size.width;
    if (width != 0 && !torus)
        rim->sides = SIDES_DEAD;
    else if (width != sheet_full_width(sheet->kernel, width))
        rim->sides = SIDES_COPIED;
    rim->wraps_vertically = torus && grid->size.height != 0;
    return STATUS_OK;
}

void rim_release(struct rim *rim)
{
    budget_free(rim->copies);
    rim->copies = NULL;
}

/* Does the same copy in successive rows. A mask of 0 clears the bit instead. */
static void copy_down(const struct sheet *sheet, struct bit_copy copy, int64_t rows, uint64_t mask)
{
    const size_t step = sheet->kernel->vector_words;
    const uint64_t *from = sheet->memory + copy.from / 64;
    uint64_t *to = sheet->memory + copy.to / 64;
    const uint64_t target = UINT64_C(1) << copy.to % 64;
    const unsigned turn = (unsigned)(copy.to - copy.from) % 64;
    for (size_t at = 0; at < (size_t)rows * step; at += step) {
        const uint64_t turned = from[at] << turn | from[at] >> (-turn % 64);
        to[at] = (to[at] & ~target) | (turned & target & mask);
    }
}

void rim_fill_sides(const struct rim *rim, const struct sheet *sheet, int64_t first, int64_t rows)
{
    sheet->kernel->join_ends(sheet_vector(sheet, 0, first), sheet_strip(sheet, rows));
    if (rim->sides == SIDES_JOINED)
        return;
    const int64_t width = rect_width(sheet->area);
    const uint64_t mask = rim->sides == SIDES_COPIED ? UINT64_MAX : 0;
    const struct bit_copy left = {sheet_bit(sheet, width - 1, first), sheet_bit(sheet, -1, first)};
    const struct bit_copy right = {sheet_bit(sheet, 0, first), sheet_bit(sheet, width, first)};
    copy_down(sheet, left, rows, mask);
    copy_down(sheet, right, rows, mask);
}

static void copy_row(const struct sheet *sheet, int64_t from, int64_t to)
{
    for (int64_t column = -1; column <= sheet->columns; column++)
        for (size_t i = 0; i < sheet->kernel->vector_words; i++)
            sheet_vector(sheet, column, to)[i] = sheet_vector(sheet, column, from)[i];
}

void rim_fill_ends(const struct rim *rim, const struct sheet *sheet)
{
    const int64_t height = rect_height(sheet->area);
    if (rim->wraps_vertically) {
        copy_row(sheet, height - 1, -1);
        copy_row(sheet, 0, height);
    }
    if (rim_is_local(rim))
        return;
    for (size_t i = 0; i < rim->end_copies; i++)
        copy_down(sheet, rim->copies[i], 1, UINT64_MAX);
    rim_fill_sides(rim, sheet, -1, 1);
    rim_fill_sides(rim, sheet, height, 1);
    for (size_t i = rim->end_copies; i < rim->all_copies; i++)
        copy_down(sheet, rim->copies[i], 1, UINT64_MAX);
}
