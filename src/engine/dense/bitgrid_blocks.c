/* Blocks and sheets meet in a band: 64 rows as one word for each x. Transposing a block gives 64
 * neighbouring words of the band; transposing every `columns`th word gives 64 rows of a sheet. */
#include <string.h>

#include "engine/dense/bitgrid.h"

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

/* Where the sheet keeps those rows of a band that it has. */
struct lines {
    int64_t first, end;
    uint64_t *at[BLOCK_SIDE];
};

enum way { TO_SHEET, TO_BAND };

/* Moves 64x64 bits: those of one word of each line, and of every `columns`th from `lanes` on. */
static void exchange_word(const struct sheet *sheet, const struct lines *lines, int64_t word,
                          uint64_t *lanes, enum way way)
{
    const int64_t columns = sheet_columns(sheet), first = lines->first, end = lines->end;
    uint64_t bits[BLOCK_SIDE];
    if (way == TO_SHEET) {
        for (int64_t lane = 0; lane < BLOCK_SIDE; lane++)
            bits[lane] = lanes[lane * columns];
        sheet->kernel->transpose(bits, bits);
        for (int64_t y = first; y < end; y++)
            lines->at[y][word] = bits[y];
    } else {
        memset(bits, 0, sizeof bits);
        for (int64_t y = first; y < end; y++)
            bits[y] = lines->at[y][word];
        sheet->kernel->transpose(bits, bits);
        for (int64_t lane = 0; lane < BLOCK_SIDE; lane++)
            lanes[lane * columns] = bits[lane];
    }
}

static void exchange(const struct band *band, enum way way)
{
    const struct sheet *sheet = band->sheet;
    const int64_t columns = sheet_columns(sheet);
    struct lines lines = {max64(sheet->area.top - band->top, 0),
                          min64(sheet->area.bottom - band->top, BLOCK_SIDE),
                          {NULL}};
    for (int64_t y = lines.first; y < lines.end; y++)
        lines.at[y] = sheet->memory + sheet_line(sheet, band->top + y - sheet->area.top);
    for (int64_t column = 0; column < columns; column++)
        for (int64_t panel = 0; panel < sheet_abreast(sheet); panel++)
            exchange_word(sheet, &lines, column * sheet_panels(sheet) + panel,
                          band_at(band, sheet->area.left + panel * 64 * columns + column), way);
}

static void flush_band(struct band *band)
{
    if (!band->filled)
        return;
    exchange(band, TO_SHEET);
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
    for (int64_t row = 0; row < sheet->rows && status == STATUS_OK; row++)
        sheet->kernel->fill_sides(sheet->memory + sheet_row(sheet, row), &sheet->shape);
    return status;
}

static enum status visit_band(const struct band *band, struct rect window, block_visitor *visitor,
                              void *context, struct error *err)
{
    const struct sheet *sheet = band->sheet;
    exchange(band, TO_BAND);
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
