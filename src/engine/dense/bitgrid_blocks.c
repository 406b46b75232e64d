/* Converts between blocks and a bit grid by way of a transposed band, which holds 64 rows as one
 * word for each x. Transposing a block gives 64 consecutive words of the band. Transposing every
 * `columns`th word of the band gives one word in each of 64 rows of the bit grid. */
#include <string.h>

#include "engine/dense/bitgrid.h"

struct transposed_band {
    const struct bitgrid *bitgrid;
    int64_t top;
    /* Plane after plane, by x from the area's left, with a block's width to spare on each side. */
    uint64_t *words;
    bool filled;
};

static size_t band_length(const struct bitgrid *bitgrid)
{
    return bitgrid->shape.columns * 64 * bitgrid->shape.across + 2 * (size_t)BLOCK_SIDE;
}

static enum status band_init(struct transposed_band *band, const struct bitgrid *bitgrid,
                             struct budget *budget, struct error *err)
{
    *band = (struct transposed_band){
        bitgrid, .words = budget_alloc(budget, band_length(bitgrid),
                                       bitgrid->shape.planes * sizeof *band->words, err)};
    return band->words ? STATUS_OK : STATUS_LIMIT;
}

static uint64_t *band_at(const struct transposed_band *band, unsigned plane, int64_t x)
{
    return band->words + plane * band_length(band->bitgrid) + BLOCK_SIDE +
           (x - band->bitgrid->area.left);
}

/* The rows of a band that lie inside the bit grid, and their addresses in it. */
struct band_rows {
    int64_t first, end;
    uint64_t *at[BLOCK_SIDE];
};

enum copy_direction { TO_BITGRID, TO_BAND };

/* Copies 64x64 bits between one word of each row and every `columns`th word from `band_words`
 * on. */
static void copy_word(const struct bitgrid *bitgrid, const struct band_rows *rows, int64_t word,
                      uint64_t *band_words, enum copy_direction direction)
{
    const int64_t columns = bitgrid_columns(bitgrid), first = rows->first, end = rows->end;
    uint64_t bits[BLOCK_SIDE];
    if (direction == TO_BITGRID) {
        for (int64_t bit = 0; bit < BLOCK_SIDE; bit++)
            bits[bit] = band_words[bit * columns];
        bitgrid->kernel->transpose(bits, bits);
        for (int64_t y = first; y < end; y++)
            rows->at[y][word] = bits[y];
    } else {
        memset(bits, 0, sizeof bits);
        for (int64_t y = first; y < end; y++)
            bits[y] = rows->at[y][word];
        bitgrid->kernel->transpose(bits, bits);
        for (int64_t bit = 0; bit < BLOCK_SIDE; bit++)
            band_words[bit * columns] = bits[bit];
    }
}

static void copy_band(const struct transposed_band *band, enum copy_direction direction)
{
    const struct bitgrid *bitgrid = band->bitgrid;
    const int64_t columns = bitgrid_columns(bitgrid);
    struct band_rows rows = {max64(bitgrid->area.top - band->top, 0),
                             min64(bitgrid->area.bottom - band->top, BLOCK_SIDE),
                             {NULL}};
    for (int64_t y = rows.first; y < rows.end; y++)
        rows.at[y] =
            bitgrid->memory + bitgrid_offset_of_y(bitgrid, band->top + y - bitgrid->area.top);
    for (unsigned plane = 0; plane < bitgrid->shape.planes; plane++)
        for (int64_t column = 0; column < columns; column++)
            for (int64_t subgrid = 0; subgrid < bitgrid_across(bitgrid); subgrid++)
                copy_word(
                    bitgrid, &rows,
                    (int64_t)(plane * bitgrid->shape.plane_stride) +
                        column * bitgrid_subgrids(bitgrid) + subgrid,
                    band_at(band, plane, bitgrid->area.left + subgrid * 64 * columns + column),
                    direction);
}

static void flush_band(struct transposed_band *band)
{
    if (!band->filled)
        return;
    copy_band(band, TO_BITGRID);
    memset(band->words, 0,
           band->bitgrid->shape.planes * band_length(band->bitgrid) * sizeof *band->words);
}

static void add_plane(struct transposed_band *band, struct point corner, unsigned plane,
                      const struct block *block)
{
    if (corner.y != band->top)
        flush_band(band);
    band->top = corner.y;
    band->filled = true;
    band->bitgrid->kernel->transpose(block->rows, band_at(band, plane, corner.x));
}

static enum status add_block(void *context, struct point corner, const struct block *block,
                             struct error *err)
{
    (void)err;
    add_plane(context, corner, 0, block);
    return STATUS_OK;
}

static enum status add_state_block(void *context, struct point corner,
                                   const struct state_block *block, struct error *err)
{
    (void)err;
    struct transposed_band *band = context;
    for (unsigned i = 0; i < block->plane_count && i < band->bitgrid->shape.planes; i++)
        add_plane(band, corner, i, &block->planes[i]);
    return STATUS_OK;
}

enum status bitgrid_fill(struct bitgrid *bitgrid, struct cells *cells, struct budget *budget,
                         struct error *err)
{
    struct transposed_band band;
    TRY(band_init(&band, bitgrid, budget, err));
    const enum status status =
        cells_have_states(cells)
            ? cells_visit_states(cells, bitgrid->area, add_state_block, &band, err)
            : cells_visit_occupied(cells, bitgrid->area, add_block, &band, err);
    flush_band(&band);
    budget_free(band.words);
    TRY(status);
    for (size_t at = bitgrid_row_offset(bitgrid, 0);
         at < bitgrid_row_offset(bitgrid, bitgrid->rows); at += bitgrid->shape.plane_stride)
        bitgrid->kernel->fill_sides(bitgrid->memory + at, &bitgrid->shape);
    return STATUS_OK;
}

static enum status visit_band(const struct transposed_band *band, struct rect window,
                              state_visitor *visitor, void *context, struct error *err)
{
    const struct bitgrid *bitgrid = band->bitgrid;
    struct state_block block;
    block.plane_count = bitgrid->shape.planes;
    copy_band(band, TO_BAND);
    for (unsigned i = 0; i < block.plane_count; i++)
        memset(band_at(band, i, bitgrid->area.right), 0, sizeof(struct block));
    struct point corner = block_corner((struct point){window.left, band->top});
    for (; corner.x < window.right; corner.x += BLOCK_SIDE) {
        for (unsigned i = 0; i < block.plane_count; i++)
            bitgrid->kernel->transpose(band_at(band, i, corner.x), block.planes[i].rows);
        TRY(visitor(context, corner, &block, err));
    }
    return STATUS_OK;
}

enum status bitgrid_visit_states(const struct bitgrid *bitgrid, struct rect window,
                                 state_visitor *visitor, void *context, struct budget *budget,
                                 struct error *err)
{
    window = rect_intersection(window, bitgrid->area);
    struct transposed_band band;
    enum status status = band_init(&band, bitgrid, budget, err);
    band.top = block_corner((struct point){0, window.top}).y;
    for (; status == STATUS_OK && band.top < window.bottom; band.top += BLOCK_SIDE)
        status = visit_band(&band, window, visitor, context, err);
    budget_free(band.words);
    return status;
}

struct block_visit {
    block_visitor *visitor;
    void *context;
};

static enum status visit_first_plane(void *context, struct point corner,
                                     const struct state_block *block, struct error *err)
{
    const struct block_visit *visit = context;
    return visit->visitor(visit->context, corner, &block->planes[0], err);
}

enum status bitgrid_visit(const struct bitgrid *bitgrid, struct rect window, block_visitor *visitor,
                          void *context, struct budget *budget, struct error *err)
{
    return bitgrid_visit_states(bitgrid, window, visit_first_plane,
                                &(struct block_visit){visitor, context}, budget, err);
}
