/* Zooming out with a heat map, one row of samples at a time. render/theme.h describes the
 * colours. */
#include "render/density.h"

#include <math.h>

/* A cell's recency (see theme_recency) is scaled to an integer, so that it can be summed quickly.
 * This many units lie between one hue of the palette and the next. */
enum { RECENCY_PER_HUE = 64 };

struct sample_sums {
    uint64_t live, recency;
    uint8_t max_index; /* in theme_cell_palette; used only if no cell is alive */
};

struct sample_row {
    const struct heat_map *heat_map;
    struct rect cells;
    int64_t sample_side;
    struct sample_sums *sums;
    uint16_t recencies[MAX_PALETTE_COLORS]; /* by index in theme_cell_palette; 0 for dead cells */
};

static void add_block(const struct sample_row *row, const struct heat_block *heat)
{
    const struct point corner = heat->corner;
    const struct rect part = rect_intersection(row->cells, block_rect(corner));
    if (rect_is_empty(part))
        return;
    struct sample_sums *columns[BLOCK_SIDE] = {0}; /* the sample of each column of the block */
    struct sample_sums *column = row->sums + (part.left - row->cells.left) / row->sample_side;
    int64_t within = (part.left - row->cells.left) % row->sample_side;
    for (int64_t x = part.left; x < part.right; x++) {
        columns[x - corner.x] = column;
        if (++within == row->sample_side) {
            within = 0;
            column++;
        }
    }
    const uint64_t shown = low_bits(part.right - corner.x) & ~low_bits(part.left - corner.x);
    const int planes = row->heat_map->theme->heat_bits + 1;
    for (int64_t y = part.top - corner.y; y < part.bottom - corner.y; y++) {
        uint64_t nonzero = 0;
        for (int plane = 0; plane < planes; plane++)
            nonzero |= heat->planes[plane].rows[y] & shown;
        uint8_t indices[BLOCK_SIDE];
        if (nonzero != 0)
            planes_row_indices(heat->planes, planes, y, indices);
        for (; nonzero != 0; nonzero &= nonzero - 1) {
            const int x = __builtin_ctzll(nonzero);
            columns[x]->live += indices[x] & 1U;
            columns[x]->recency += row->recencies[indices[x]];
            columns[x]->max_index = (uint8_t)max64(columns[x]->max_index, indices[x]);
        }
    }
}

/* Leaves the sums at zero for the next row. */
static void shade_row(const struct sample_row *row, uint8_t *samples, int64_t count)
{
    for (int64_t x = 0; x < count; x++) {
        const struct sample_sums sums = row->sums[x];
        if (sums.max_index == 0)
            continue;
        row->sums[x] = (struct sample_sums){0};
        if (sums.live == 0) {
            samples[x] = index_of_dead_sample(sums.max_index / 2);
            continue;
        }
        const int64_t width =
            min64(row->sample_side, rect_width(row->cells) - x * row->sample_side);
        const double live = (double)sums.live;
        samples[x] = index_of_live_sample(
            density_shade(live / ((double)width * (double)rect_height(row->cells))),
            (int)((double)sums.recency / (live * RECENCY_PER_HUE) + 0.5));
    }
}

enum status density_draw_heat(struct picture *picture, const struct heat_map *heat_map,
                              struct error *err)
{
    const struct rect view = picture->camera.view;
    struct sample_row row = {heat_map, view, picture->camera.scale.cells, .recencies = {0}};
    row.sums = budget_alloc(heat_map->budget, (size_t)picture->size.width, sizeof *row.sums, err);
    if (!row.sums)
        return STATUS_LIMIT;
    for (int heat = 0; heat <= theme_max_heat(heat_map->theme); heat++)
        row.recencies[2 * heat + 1] = (uint16_t)lround(theme_recency(heat_map->theme, heat) *
                                                       (DENSITY_HUES - 1) * RECENCY_PER_HUE);
    const struct heat_blocks *blocks = &heat_map->blocks;
    size_t first = 0;
    for (int64_t y = 0; y < picture->size.height; y++) {
        row.cells.top = view.top + y * row.sample_side;
        row.cells.bottom = row.cells.top + min64(row.sample_side, view.bottom - row.cells.top);
        while (first < blocks->count && blocks->items[first].corner.y + BLOCK_SIDE <= row.cells.top)
            first++;
        for (size_t i = first; i < blocks->count && blocks->items[i].corner.y < row.cells.bottom;
             i++)
            add_block(&row, &blocks->items[i]);
        shade_row(&row, (uint8_t *)picture_row(picture, y), picture->size.width);
    }
    budget_free(row.sums);
    return STATUS_OK;
}
