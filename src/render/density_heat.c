#include "render/tint.h"

#include <math.h>

#include "render/density.h"

enum { TONE_STEPS = 64 /* of glow, between one tone and the next */ };

struct tally {
    uint64_t live, glow;
    uint8_t hottest; /* the highest cell index, which counts only if no cell lives */
};

/* One row of samples. */
struct tinting {
    const struct history *history;
    struct rect cells;
    int64_t cells_each;
    struct tally *tallies;
    uint16_t glows[PALETTE_MAX_COLORS]; /* by cell index; 0 for the dead */
};

static void tally_patch(const struct tinting *row, const struct patch *patch)
{
    const struct point corner = patch->corner;
    const struct rect part = rect_intersection(row->cells, block_rect(corner));
    if (rect_is_empty(part))
        return;
    struct tally *columns[BLOCK_SIDE] = {0};
    struct tally *column = row->tallies + (part.left - row->cells.left) / row->cells_each;
    int64_t within = (part.left - row->cells.left) % row->cells_each;
    for (int64_t x = part.left; x < part.right; x++) {
        columns[x - corner.x] = column;
        if (++within == row->cells_each) {
            within = 0;
            column++;
        }
    }
    const uint64_t shown = low_bits(part.right - corner.x) & ~low_bits(part.left - corner.x);
    for (int64_t y = part.top - corner.y; y < part.bottom - corner.y; y++) {
        uint64_t marks = history_row_marks(row->history, patch, y) & shown;
        uint8_t indices[BLOCK_SIDE];
        if (marks != 0)
            planes_row_indices(patch->planes, row->history->theme->heat_bits + 1, y, indices);
        for (; marks != 0; marks &= marks - 1) {
            const int x = __builtin_ctzll(marks);
            columns[x]->live += indices[x] & 1U;
            columns[x]->glow += row->glows[indices[x]];
            columns[x]->hottest = (uint8_t)max64(columns[x]->hottest, indices[x]);
        }
    }
}

/* Leaves the tallies at zero for the next row. */
static void shade_row(const struct tinting *row, uint8_t *samples, int64_t count)
{
    for (int64_t x = 0; x < count; x++) {
        const struct tally tally = row->tallies[x];
        if (tally.hottest == 0)
            continue;
        row->tallies[x] = (struct tally){0};
        if (tally.live == 0) {
            samples[x] = index_of_embers(tally.hottest / 2);
            continue;
        }
        const int64_t width = min64(row->cells_each, rect_width(row->cells) - x * row->cells_each);
        const double live = (double)tally.live;
        samples[x] =
            index_of_shade(density_shade(live / ((double)width * (double)rect_height(row->cells))),
                           (int)((double)tally.glow / (live * TONE_STEPS) + 0.5));
    }
}

enum status tint_draw(struct picture *picture, const struct history *history, struct error *err)
{
    const struct rect view = picture->camera.view;
    struct tinting row = {history, view, picture->camera.scale.cells, .glows = {0}};
    row.tallies =
        budget_alloc(history->budget, (size_t)picture->size.width, sizeof *row.tallies, err);
    if (!row.tallies)
        return STATUS_LIMIT;
    for (int heat = 0; heat <= theme_memory(history->theme); heat++)
        row.glows[2 * heat + 1] =
            (uint16_t)lround(theme_glow(history->theme, heat) * (DENSITY_TONES - 1) * TONE_STEPS);
    const struct patches *patches = &history->patches;
    size_t first = 0;
    for (int64_t y = 0; y < picture->size.height; y++) {
        row.cells.top = view.top + y * row.cells_each;
        row.cells.bottom = row.cells.top + min64(row.cells_each, view.bottom - row.cells.top);
        while (first < patches->count &&
               patches->items[first].corner.y + BLOCK_SIDE <= row.cells.top)
            first++;
        for (size_t i = first; i < patches->count && patches->items[i].corner.y < row.cells.bottom;
             i++)
            tally_patch(&row, &patches->items[i]);
        shade_row(&row, (uint8_t *)picture_row(picture, y), picture->size.width);
    }
    budget_free(row.tallies);
    return STATUS_OK;
}
