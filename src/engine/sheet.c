#include "engine/sheet.h"

#include <string.h>

enum { CACHE_BYTES = 192 << 10, FEWEST_STRIP_ROWS = 32, MOST_STRIP_ROWS = 256 };

static int64_t vector_words(const struct sheet *sheet)
{
    return (int64_t)sheet->kernel->vector_words;
}

static int64_t lanes_of(const struct column_kernel *kernel)
{
    return (int64_t)kernel->vector_words * 64;
}

int64_t sheet_full_width(const struct column_kernel *kernel, int64_t width)
{
    return (width + lanes_of(kernel) - 1) / lanes_of(kernel) * lanes_of(kernel);
}

struct sheet sheet_plan(const struct column_kernel *kernel, struct rect area)
{
    struct sheet sheet = {.kernel = kernel, .area = area, .strip_rows = MOST_STRIP_ROWS};
    sheet.columns = sheet_full_width(kernel, rect_width(area)) / lanes_of(kernel);
    const int64_t row_bytes = 2 * (sheet.columns + 2) * lanes_of(kernel) / 8;
    while (sheet.strip_rows > FEWEST_STRIP_ROWS && row_bytes > CACHE_BYTES / sheet.strip_rows)
        sheet.strip_rows /= 2;
    /* An odd number of strips per column spreads a strip's columns over all the cache's sets. */
    int64_t rows = rect_height(area) + 2;
    if (rows > 16 * sheet.strip_rows)
        rows = ((rows / sheet.strip_rows + 1) | 1) * sheet.strip_rows;
    sheet.stride = min64(rows, INT64_MAX / MAX_VECTOR_WORDS) * vector_words(&sheet);
    return sheet;
}

enum status sheet_allocate(struct sheet *sheet, struct budget *budget, struct error *err)
{
    const size_t column_bytes = min_size((size_t)sheet->stride, SIZE_MAX / 8) * sizeof(uint64_t);
    sheet->memory = budget_alloc(budget, (size_t)sheet->columns + 2, column_bytes, err);
    return sheet->memory ? STATUS_OK : STATUS_LIMIT;
}

void sheet_release(struct sheet *sheet)
{
    budget_free(sheet->memory);
    sheet->memory = NULL;
}

uint64_t sheet_bit(const struct sheet *sheet, int64_t x, int64_t row)
{
    const int64_t inside = max64(0, min64(x, rect_width(sheet->area) - 1));
    const uint64_t *vector = sheet_vector(sheet, inside % sheet->columns + x - inside, row);
    return (uint64_t)((vector - sheet->memory) * 64 + inside / sheet->columns);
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
    return (size_t)(sheet->columns * lanes_of(sheet->kernel)) + 2 * (size_t)BLOCK_SIDE;
}

static uint64_t *band_at(const struct band *band, int64_t x)
{
    return band->words + BLOCK_SIDE + (x - band->sheet->area.left);
}

/* Moves 64x64 bits one way or the other: a word of each row, and the x of its first lane. */
static void exchange(const struct band *band, int64_t column, int64_t word, bool to_sheet)
{
    const struct sheet *sheet = band->sheet;
    const int64_t columns = sheet->columns, step = vector_words(sheet);
    const int64_t first = max64(sheet->area.top - band->top, 0);
    const int64_t end = min64(sheet->area.bottom - band->top, BLOCK_SIDE);
    uint64_t *rows = sheet_vector(sheet, column, band->top + first - sheet->area.top) + word;
    uint64_t *lanes = band_at(band, sheet->area.left + word * 64 * columns + column);
    uint64_t bits[BLOCK_SIDE];
    if (to_sheet) {
        for (int64_t i = 0; i < BLOCK_SIDE; i++)
            bits[i] = lanes[i * columns];
        sheet->kernel->transpose(bits, bits);
        for (int64_t y = first; y < end; y++)
            rows[(y - first) * step] = bits[y];
    } else {
        memset(bits, 0, sizeof bits);
        for (int64_t y = first; y < end; y++)
            bits[y] = rows[(y - first) * step];
        sheet->kernel->transpose(bits, bits);
        for (int64_t i = 0; i < BLOCK_SIDE; i++)
            lanes[i * columns] = bits[i];
    }
}

/* Only the words that hold cells from `left` to `right`. */
static void exchange_band(const struct band *band, int64_t left, int64_t right, bool to_sheet)
{
    const struct sheet *sheet = band->sheet;
    const int64_t word_span = 64 * sheet->columns;
    const int64_t first = (left - sheet->area.left) / word_span;
    const int64_t last = (right - 1 - sheet->area.left) / word_span;
    for (int64_t column = 0; column < sheet->columns; column++)
        for (int64_t word = first; word <= last; word++)
            exchange(band, column, word, to_sheet);
}

static void flush_band(struct band *band)
{
    if (!band->filled)
        return;
    exchange_band(band, band->sheet->area.left, band->sheet->area.right, true);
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
    return status;
}

static enum status visit_band(const struct band *band, struct rect window, block_visitor *visitor,
                              void *context, struct error *err)
{
    const struct sheet *sheet = band->sheet;
    exchange_band(band, window.left, window.right, false);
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

static bool row_is_empty(const struct sheet *sheet, int64_t column, int64_t row,
                         const uint64_t *lanes)
{
    uint64_t any = 0;
    for (int64_t i = 0; i < vector_words(sheet); i++)
        any |= sheet_vector(sheet, column, row)[i] & lanes[i];
    return any == 0;
}

/* `box` counts from the area's corner, and `lanes` are the column's lanes with any cell. */
static void include_column(const struct sheet *sheet, int64_t column, const uint64_t *lanes,
                           struct rect *box)
{
    for (int64_t i = 0; i < vector_words(sheet); i++) {
        if (lanes[i] == 0)
            continue;
        const int64_t first = 64 * i + __builtin_ctzll(lanes[i]);
        const int64_t last = 64 * i + 63 - __builtin_clzll(lanes[i]);
        box->left = min64(box->left, first * sheet->columns + column);
        box->right = max64(box->right, last * sheet->columns + column + 1);
    }
    int64_t top = 0, bottom = rect_height(sheet->area);
    while (top < box->top && row_is_empty(sheet, column, top, lanes))
        top++;
    while (bottom > box->bottom && row_is_empty(sheet, column, bottom - 1, lanes))
        bottom--;
    box->top = top;
    box->bottom = bottom;
}

uint64_t sheet_measure(const struct sheet *sheet, struct rect *bounds)
{
    const struct rect area = sheet->area;
    uint64_t population = 0;
    struct rect box = {rect_width(area), rect_height(area), 0, 0};
    for (int64_t column = 0; column < sheet->columns; column++) {
        const int64_t used = (rect_width(area) - column + sheet->columns - 1) / sheet->columns;
        uint64_t lanes[MAX_VECTOR_WORDS];
        for (int64_t i = 0; i < MAX_VECTOR_WORDS; i++)
            lanes[i] = low_bits(used - 64 * i);
        const uint64_t count =
            sheet->kernel->count(sheet_vector(sheet, column, 0), (size_t)rect_height(area), lanes);
        if (bounds && count > 0)
            include_column(sheet, column, lanes, &box);
        population += count;
    }
    if (bounds)
        *bounds = population == 0 ? (struct rect){0}
                                  : (struct rect){area.left + box.left, area.top + box.top,
                                                  area.left + box.right, area.top + box.bottom};
    return population;
}
