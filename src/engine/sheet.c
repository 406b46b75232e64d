#include "engine/sheet.h"

#include <string.h>

enum { ROWS_PER_SPARE = 8 };

/* The kernel works on four rows at a time. */
enum { LONGEST_ROW_BYTES = 6 << 10 };

static int64_t panels_of(const struct sheet *sheet)
{
    return (int64_t)sheet->kernel->vector_words;
}

static int64_t columns_of(const struct sheet *sheet)
{
    return (int64_t)sheet->shape.columns;
}

static int64_t abreast_in(const struct sheet *sheet)
{
    return (int64_t)sheet->shape.abreast;
}

/* Rows are only shortened to many columns, which puts the last cell in the last panel. */
static struct row_shape shape_for(size_t width, size_t vector_words, bool sides_meet)
{
    const size_t last = width - 1,
                 most_columns = LONGEST_ROW_BYTES / sizeof(uint64_t) / vector_words;
    size_t abreast = 1;
    while (abreast < vector_words && width > 64 * abreast * most_columns)
        abreast *= 2;
    const size_t columns = last / (64 * abreast) + 1;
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
    sheet.tiers = panels_of(&sheet) / abreast_in(&sheet);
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
    const int64_t column = inside % columns_of(sheet) + x - inside;
    const int64_t word = (int64_t)sheet_line(sheet, y) + column * panels_of(sheet);
    return (uint64_t)(word * 64 + inside / columns_of(sheet));
}

/* Blocks and sheets meet in a band: 64 rows as one word for each x. Transposing a block gives 64
 * neighbouring words of the band; transposing every `columns`th word gives 64 rows of a sheet. */
struct band {
    const struct sheet *sheet;
    int64_t top;
    uint64_t *words; /* by x from the area's left, with a block's width to spare on each side */
    bool filled;
};

static size_t band_length(const struct sheet *sheet)
{
    return sheet->shape.columns * 64 * sheet->shape.abreast + 2 * (size_t)BLOCK_SIDE;
}

static uint64_t *band_at(const struct band *band, int64_t x)
{
    return band->words + BLOCK_SIDE + (x - band->sheet->area.left);
}

/* Moves the whole band one way or the other, 64x64 bits at a time. */
static void exchange(const struct band *band, bool to_sheet)
{
    const struct sheet *sheet = band->sheet;
    const int64_t columns = columns_of(sheet);
    const int64_t first = max64(sheet->area.top - band->top, 0);
    const int64_t end = min64(sheet->area.bottom - band->top, BLOCK_SIDE);
    uint64_t *lines[BLOCK_SIDE];
    for (int64_t y = first; y < end; y++)
        lines[y] = sheet->memory + sheet_line(sheet, band->top + y - sheet->area.top);
    for (int64_t i = 0; i < columns * abreast_in(sheet); i++) {
        const int64_t column = i / abreast_in(sheet), panel = i % abreast_in(sheet);
        const int64_t word = column * panels_of(sheet) + panel;
        uint64_t *lanes = band_at(band, sheet->area.left + panel * 64 * columns + column);
        uint64_t bits[BLOCK_SIDE];
        if (to_sheet) {
            for (int64_t lane = 0; lane < BLOCK_SIDE; lane++)
                bits[lane] = lanes[lane * columns];
            sheet->kernel->transpose(bits, bits);
            for (int64_t y = first; y < end; y++)
                lines[y][word] = bits[y];
        } else {
            memset(bits, 0, sizeof bits);
            for (int64_t y = first; y < end; y++)
                bits[y] = lines[y][word];
            sheet->kernel->transpose(bits, bits);
            for (int64_t lane = 0; lane < BLOCK_SIDE; lane++)
                lanes[lane * columns] = bits[lane];
        }
    }
}

static void flush_band(struct band *band)
{
    if (!band->filled)
        return;
    exchange(band, true);
    memset(band->words, 0, band_length(band->sheet) * sizeof *band->words);
}

static enum status add_to_band(void *context, struct point corner, const struct block *block,
                               struct error *err)
{
    (void)err;
    struct band *band = context;
    if (corner.y != band->top)
        flush_band(band);
    band->top = corner.y;
    band->filled = true;
    band->sheet->kernel->transpose(block->rows, band_at(band, corner.x));
    return STATUS_OK;
}

enum status sheet_fill(struct sheet *sheet, struct cells *cells, struct budget *budget,
                       struct error *err)
{
    struct band band = {sheet, .words = budget_alloc(budget, band_length(sheet), 8, err)};
    if (!band.words)
        return STATUS_LIMIT;
    const enum status status = cells_visit(cells, sheet->area, add_to_band, &band, err);
    flush_band(&band);
    budget_free(band.words);
    for (int64_t row = 0; row < sheet->rows; row++)
        sheet->kernel->fill_sides(sheet->memory + sheet_row(sheet, row), &sheet->shape);
    return status;
}

static enum status visit_band(const struct band *band, struct rect window, block_visitor *visitor,
                              void *context, struct error *err)
{
    const struct sheet *sheet = band->sheet;
    exchange(band, false);
    memset(band_at(band, sheet->area.right), 0, sizeof(struct block));
    struct point corner = block_corner((struct point){window.left, band->top});
    for (; corner.x < window.right; corner.x += BLOCK_SIDE) {
        struct block block;
        sheet->kernel->transpose(band_at(band, corner.x), block.rows);
        TRY(visitor(context, corner, &block, err));
    }
    return STATUS_OK;
}

enum status sheet_visit(const struct sheet *sheet, struct rect window, block_visitor *visitor,
                        void *context, struct budget *budget, struct error *err)
{
    window = rect_intersection(window, sheet->area);
    struct band band = {sheet, .words = budget_alloc(budget, band_length(sheet), 8, err)};
    enum status status = band.words ? STATUS_OK : STATUS_LIMIT;
    band.top = block_corner((struct point){0, window.top}).y;
    for (; status == STATUS_OK && band.top < window.bottom; band.top += BLOCK_SIDE)
        status = visit_band(&band, window, visitor, context, err);
    budget_free(band.words);
    return status;
}

/* Widens `box`, which counts from the area's corner, for a panel's row with cells in `lanes`. */
static void include_line(const struct sheet *sheet, const uint64_t *line, int64_t first_lane,
                         uint64_t lanes, struct rect *box)
{
    const int64_t columns = columns_of(sheet), step = panels_of(sheet);
    const int64_t first = first_lane + __builtin_ctzll(lanes);
    const int64_t last = first_lane + 63 - __builtin_clzll(lanes);
    for (int64_t column = 0; first * columns + column < box->left; column++)
        if (line[column * step] >> first % 64 & 1)
            box->left = first * columns + column;
    const int64_t end = min64(columns, rect_width(sheet->area) - last * columns);
    for (int64_t column = end - 1; last * columns + column >= box->right; column--)
        if (line[column * step] >> last % 64 & 1)
            box->right = last * columns + column + 1;
}

struct measures sheet_measure(const struct sheet *sheet, bool with_bounds)
{
    const struct rect area = sheet->area;
    uint64_t population = 0;
    struct rect box = {rect_width(area), rect_height(area), 0, 0};
    for (int64_t row = 0; row < sheet->rows; row++) {
        const uint64_t *words = sheet->memory + sheet_row(sheet, row);
        struct row_count counts[MAX_VECTOR_WORDS];
        sheet->kernel->count(words, &sheet->shape, counts);
        for (int64_t panel = 0; panel < panels_of(sheet); panel++) {
            const int64_t tier = panel >> __builtin_ctzll(sheet->shape.abreast);
            const int64_t y = sheet->tier_tops[tier] + row;
            if (counts[panel].lanes == 0 || y == sheet->tier_tops[tier + 1])
                continue;
            population += counts[panel].population;
            if (!with_bounds)
                continue;
            include_line(sheet, words + panel, 64 * (panel - tier * abreast_in(sheet)),
                         counts[panel].lanes, &box);
            box.top = min64(box.top, y);
            box.bottom = max64(box.bottom, y + 1);
        }
    }
    return (struct measures){population, rect_is_empty(box) ? (struct rect){0}
                                                            : rect_moved(box, rect_corner(area))};
}
