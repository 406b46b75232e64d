#include "engine/dense/bitgrid.h"

enum { ROWS_PER_SPARE = 8 };

/* The kernel reads four rows to make two, and they should fit the first-level cache. */
enum { LONGEST_ROW_BYTES = 6 << 10 };

/* Where panels stand abreast, the columns are so many that the last cell is in the last panel. */
static struct row_shape shape_for(size_t width, size_t vector_words, bool sides_meet)
{
    const size_t most_columns = LONGEST_ROW_BYTES / sizeof(uint64_t) / vector_words;
    size_t abreast = 1;
    while (abreast < vector_words && width > 64 * abreast * most_columns)
        abreast *= 2;
    const size_t last = width - 1, columns = last / (64 * abreast) + 1;
    const size_t padded = (columns + GENERAL_SPAN - 1) / GENERAL_SPAN * GENERAL_SPAN;
    return (struct row_shape){.columns = columns,
                              .stride = (padded + 2) * vector_words,
                              .abreast = abreast,
                              .last_column = last % columns,
                              .last_lane = (unsigned)(last / columns % 64),
                              .wraps = sides_meet};
}

static struct sheet lay_out(const struct row_kernel *kernel, struct rect area, bool sides_meet)
{
    struct sheet sheet = {
        kernel, area,
        .shape = shape_for((size_t)rect_width(area), kernel->vector_words, sides_meet)};
    const int64_t height = rect_height(area);
    sheet.tiers = sheet_panels(&sheet) / sheet_abreast(&sheet);
    sheet.rows = (height + sheet.tiers - 1) / sheet.tiers;
    for (int64_t tier = 0; tier <= sheet.tiers; tier++)
        sheet.tier_tops[tier] = (int64_t)((int128)height * tier / sheet.tiers);
    sheet.spare_above = 1 + sheet.rows / ROWS_PER_SPARE;
    return sheet;
}

enum status sheet_init(struct sheet *sheet, const struct row_kernel *kernel, struct rect area,
                       bool sides_meet, struct budget *budget, struct error *err)
{
    *sheet = lay_out(kernel, area, sides_meet);
    sheet->storage = budget_alloc(budget, (size_t)(sheet->spare_above + sheet->rows + 2),
                                  sheet->shape.stride * sizeof *sheet->storage, err);
    if (!sheet->storage)
        return STATUS_LIMIT;
    sheet_slide(sheet, 0);
    return STATUS_OK;
}

void sheet_release(struct sheet *sheet)
{
    budget_free(sheet->storage);
}

void sheet_slide(struct sheet *sheet, int64_t rows)
{
    sheet->spare_above += rows;
    sheet->spare_below -= rows;
    sheet->memory = sheet->storage + (size_t)sheet->spare_above * sheet->shape.stride;
}

size_t sheet_line(const struct sheet *sheet, int64_t y)
{
    int64_t tier = y < 0 ? 0 : sheet->tiers - 1;
    while (tier > 0 && sheet->tier_tops[tier] > y)
        tier--;
    return sheet_row(sheet, y - sheet->tier_tops[tier]) + (size_t)tier * sheet->shape.abreast;
}

uint64_t sheet_bit(const struct sheet *sheet, int64_t x, int64_t y)
{
    const int64_t inside = max64(0, min64(x, rect_width(sheet->area) - 1));
    const int64_t column = inside % sheet_columns(sheet) + x - inside;
    const int64_t word = (int64_t)sheet_line(sheet, y) + column * sheet_panels(sheet);
    return (uint64_t)(word * 64 + inside / sheet_columns(sheet));
}
