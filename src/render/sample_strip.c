#include "render/sample_strip.h"

/* A count takes 16 bytes, so a strip has only about this many samples. */
enum { STRIP_SAMPLES = 1 << 18 };

/* The quadtree level of the squares to count: their side, 2^level, is the largest power of two that
 * is at most half of a sample's. Level 0 means that single cells are counted. */
static int square_level(int64_t sample_side)
{
    return sample_side < DENSITY_COARSE_FROM ? 0 : 62 - __builtin_clzll((uint64_t)sample_side);
}

enum status strip_init(struct sample_strip *strip, const struct camera *camera,
                       struct budget *budget, struct error *err)
{
    const struct rect view = camera->view;
    const struct size size = camera_samples(camera);
    const int64_t sample_side = camera->scale.cells;
    const int level = square_level(sample_side);
    const int64_t rows = min64(size.height, STRIP_SAMPLES / size.width + 1);
    *strip = (struct sample_strip){
        .across = {view.left, view.right, size.width, sample_side, INT64_C(1) << level},
        .down = {view.top, view.bottom, size.height, sample_side, INT64_C(1) << level},
        .level = level,
        .max_rows = rows,
        .counts = budget_alloc(budget, (size_t)(rows * size.width), sizeof(uint128), err),
    };
    return strip->counts ? STATUS_OK : STATUS_LIMIT;
}

bool strip_next(struct sample_strip *strip)
{
    strip->top = strip->bottom;
    strip->bottom = min64(strip->top + strip->max_rows, strip->down.samples);
    return strip->top < strip->bottom;
}

/* The sample that holds the middle of the square that begins at `start`, or else the nearest. */
static int64_t sample_at(const struct sample_axis *axis, int64_t start)
{
    const int64_t distance = max64(0, start + axis->square_side / 2 - axis->first);
    return min64(distance / axis->sample_side, axis->samples - 1);
}

uint128 *strip_row(const struct sample_strip *strip, int64_t row)
{
    return strip->counts + (row - strip->top) * strip->across.samples;
}

static void count_square(void *context, struct point corner, uint128 population)
{
    const struct sample_strip *strip = context;
    uint128 *counts = strip_row(strip, sample_at(&strip->down, corner.y));
    counts[sample_at(&strip->across, corner.x)] += population;
}

/* Counts some rows of a block, which all lie in one row of samples. The block begins at x = `left`,
 * which is in column `sample`. */
static void count_rows(const struct sample_axis *across, int64_t sample, int64_t left,
                       const uint64_t *rows, int64_t row_count, uint128 *counts)
{
    uint64_t uncounted = 0;
    for (int64_t y = 0; y < row_count; y++)
        uncounted |= rows[y];
    for (; uncounted != 0; sample++) {
        const uint64_t mask = uncounted & low_bits(sample_start(across, sample + 1) - left);
        unsigned population = 0;
        for (int64_t y = 0; mask != 0 && y < row_count; y++)
            population += (unsigned)__builtin_popcountll(rows[y] & mask);
        counts[sample] += population;
        uncounted &= ~mask;
    }
}

static enum status count_block(void *context, struct point corner, const struct block *block,
                               struct error *err)
{
    (void)err;
    const struct sample_strip *strip = context;
    const int64_t column = sample_at(&strip->across, corner.x);
    for (int64_t row = max64(strip->top, sample_at(&strip->down, corner.y)); row < strip->bottom;
         row++) {
        const int64_t top = max64(0, sample_start(&strip->down, row) - corner.y);
        const int64_t bottom = min64(BLOCK_SIDE, sample_start(&strip->down, row + 1) - corner.y);
        if (top >= BLOCK_SIDE)
            break;
        count_rows(&strip->across, column, corner.x, block->rows + top, bottom - top,
                   strip_row(strip, row));
    }
    return STATUS_OK;
}

struct rect strip_window(const struct sample_strip *strip)
{
    return (struct rect){strip->across.first, sample_start(&strip->down, strip->top),
                         strip->across.end, sample_start(&strip->down, strip->bottom)};
}

enum status strip_count(struct sample_strip *strip, struct cells *cells, struct error *err)
{
    const struct rect window = strip_window(strip);
    if (strip->level == 0)
        return cells_visit_occupied(cells, window, count_block, strip, err);
    return cells_visit_squares(cells, window, strip->level, count_square, strip, err);
}
