#include "engine/tiles/activity.h"

#include <math.h>
#include <string.h>

enum { SAMPLED_BANDS = 5 };

struct activity_sampling {
    const struct engine_context *ctx;
    uint64_t busy_squares;
};

/* Whether a 32x32 square would keep a tile awake. It would if its middle differs two tile steps
 * later, where a step is TILE_HALO generations. */
static bool is_busy(const struct engine_context *ctx, const struct block *block, unsigned left,
                    unsigned top)
{
    uint32_t rows[SQUARE_SIDE];
    for (unsigned y = 0; y < SQUARE_SIDE; y++)
        rows[y] = (uint32_t)(block->rows[top + y] >> left);
    const struct leaf before = context_step_square(ctx, rows, 0);
    const struct leaf after = context_step_square(ctx, rows, 2 * TILE_HALO);
    return memcmp(&before, &after, sizeof before) != 0;
}

static enum status sample_block(void *context, struct point corner, const struct block *block,
                                struct error *err)
{
    (void)corner;
    (void)err;
    struct activity_sampling *sampling = context;
    for (unsigned top = 0; top < BLOCK_SIDE; top += SQUARE_SIDE)
        for (unsigned left = 0; left < BLOCK_SIDE; left += SQUARE_SIDE)
            sampling->busy_squares += is_busy(sampling->ctx, block, left, top);
    return STATUS_OK;
}

/* The perimeter of a square with the grid's area. Along an unbounded axis, the pattern's
 * extent stands in for the grid's. */
static double perimeter(const struct grid *grid, struct rect bounds)
{
    const int64_t width = grid->size.width != 0 ? grid->size.width : rect_width(bounds);
    const int64_t height = grid->size.height != 0 ? grid->size.height : rect_height(bounds);
    return 4 * sqrt((double)width * (double)height);
}

enum status activity_estimate(const struct engine_context *ctx,
                              const struct pattern_summary *summary, double *tiles,
                              struct error *err)
{
    const struct rect bounds = summary->bounds;
    *tiles = 0;
    if (rect_is_empty(bounds))
        return STATUS_OK;
    const int64_t top = block_corner((struct point){0, bounds.top}).y;
    const int64_t bands = (bounds.bottom - 1 - top) / BLOCK_SIDE + 1;
    const int64_t sampled = min64(bands, SAMPLED_BANDS);
    struct activity_sampling sampling = {ctx, 0};
    for (int64_t i = 0; i < sampled; i++) {
        struct rect band = WHOLE_PLANE;
        band.top = top + bands * (2 * i + 1) / (2 * sampled) * BLOCK_SIDE;
        band.bottom = band.top + BLOCK_SIDE;
        TRY(cells_visit_occupied(ctx->pattern->cells, band, sample_block, &sampling, err));
    }
    /* is_busy compares only the middle of a square, while a tile wakes for a change anywhere near
     * it. This factor makes up for that. */
    const double wake_factor = 1.6;
    *tiles = (double)sampling.busy_squares * wake_factor * (SQUARE_SIDE * SQUARE_SIDE) /
             (TILE_SIDE * TILE_SIDE) * (double)bands / (double)sampled;
    /* The tiles along an edge never sleep, and each live cell may have brought one into being. */
    if (is_near_edge(summary))
        *tiles += fmin(summary->population, perimeter(&ctx->pattern->grid, bounds) / TILE_SIDE);
    return STATUS_OK;
}
