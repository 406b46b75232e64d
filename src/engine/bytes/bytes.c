/* The tile engine for rules of range 1 with many states. It walks the rule's decision tree, only
 * for the cells that are awake (see byte_tile.h).
 *
 * A generation has two parts. Waking may add tiles and so may fail, but it changes no cell and can
 * be repeated. Stepping cannot fail, and reads one generation while it writes the other, so threads
 * need no locks. */
#include <math.h>

#include "base/array.h"
#include "engine/bytes/byte_tiling.h"
#include "engine/ops.h"

enum {
    TILES_PER_TASK = 32,
    TILES_PER_PAUSE_CHECK = 32,
    MIN_TILES_TO_COMPACT = 64,
    TILE_COST = 60000, /* see engine_cost.unit_cost */
};

struct tile_list {
    struct byte_tile **tiles;
    size_t count, capacity;
};

struct bytes {
    struct byte_tiling tiling;
    struct decision_tree *tree;
    struct state_tables tables;
    struct tile_list awake, stepped;
    uint64_t steps;    /* since loading */
    size_t compact_at; /* the tile count at which to call byte_tiling_compact */
};

static void free_bytes(struct cells *cells)
{
    struct bytes *bytes = (struct bytes *)cells;
    byte_tiling_release(&bytes->tiling);
    budget_free(bytes->tree);
    budget_free((void *)bytes->awake.tiles);
    budget_free((void *)bytes->stepped.tiles);
    budget_free(bytes);
}

/* A list has room for every tile, so adding to it cannot fail. */
static enum status reserve_for_one_more(struct tile_list *list, const struct byte_tiling *tiling,
                                        struct error *err)
{
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    return ARRAY_RESERVE(tiling->budget, list->tiles, list->capacity, tiling->count + 1, err);
}

static enum status add_tile(struct bytes *bytes, struct point corner, struct byte_tile **out,
                            struct error *err)
{
    TRY(reserve_for_one_more(&bytes->awake, &bytes->tiling, err));
    TRY(reserve_for_one_more(&bytes->stepped, &bytes->tiling, err));
    return byte_tiling_add(&bytes->tiling, corner, out, err);
}

/* The two generations before the first are taken to be empty, so all live cells have changed. */
static enum status load_block(void *context, struct point corner, const struct state_block *block,
                              struct error *err)
{
    struct bytes *bytes = context;
    struct byte_tile *tile;
    TRY(add_tile(bytes, corner, &tile, err));
    state_block_to_bytes(block, byte_tile_cells(tile, bytes->tiling.parity), BYTE_STRIDE);
    tile->changed = byte_tile_contents(tile, bytes->tiling.parity)->occupied;
    bytes->stepped.tiles[bytes->stepped.count++] = tile;
    return STATUS_OK;
}

static enum status load(struct cells **out, struct engine_context *ctx, struct error *err)
{
    static const struct cells_ops ops = {.population = byte_tiling_population,
                                         .bounds = byte_tiling_bounds,
                                         .visit_states = byte_tiling_visit,
                                         .free = free_bytes};
    *out = NULL;
    const struct pattern *pattern = ctx->pattern;
    /* A quadtree may be so vast that a visit takes seconds to reach its first block. */
    uint128 population;
    TRY(cells_population(pattern->cells, &population, err));
    if (population > ctx->budget->limit / 2)
        return fail_over_budget(ctx->budget, err);
    struct bytes *bytes = budget_alloc(ctx->budget, 1, sizeof *bytes, err);
    if (!bytes)
        return STATUS_LIMIT;
    bytes->tiling = (struct byte_tiling){.cells = {&ops},
                                         .budget = ctx->budget,
                                         .grid = pattern->grid,
                                         .plane_count = planes_for(rule_states(pattern->rule)),
                                         .parity = context_parity(ctx)};
    enum status status = decision_tree_for_rule(&bytes->tree, pattern->rule, ctx->budget, err);
    if (status == STATUS_OK) {
        state_tables_compile(&bytes->tables, bytes->tree, BYTE_STRIDE);
        struct watched_cells source = context_watched_cells(ctx);
        status =
            cells_visit_states(&source.cells, grid_rect(&pattern->grid), load_block, bytes, err);
    }
    bytes->compact_at = MIN_TILES_TO_COMPACT + 2 * bytes->tiling.count;
    return cells_hand_over(out, &bytes->tiling.cells, status);
}

/* The unit of work is an awake tile. */
static struct engine_cost cost(const struct engine_context *ctx,
                               const struct pattern_summary *summary, bool running)
{
    const double blocks = ((double)rect_width(summary->bounds) / BLOCK_SIDE + 1) *
                          ((double)rect_height(summary->bounds) / BLOCK_SIDE + 1);
    const double tiles = running ? (double)((struct bytes *)ctx->pattern->cells)->stepped.count
                                 : fmin(blocks, summary->population);
    return (struct engine_cost){tiles, TILE_COST, 2 * summary->population};
}

/* Counts the blocks that are likely to be awake. One with only even states, such as the marks that
 * a History rule leaves behind a ship, usually does not change. */
static enum status count_block(void *count, struct point corner, const struct state_block *block,
                               struct error *err)
{
    (void)corner, (void)err;
    *(double *)count += !block_is_empty(&block->planes[0]);
    return STATUS_OK;
}

static enum status count_tiles(const struct engine_context *ctx,
                               const struct pattern_summary *summary, double *units,
                               struct error *err)
{
    if (cells_are_compressed(ctx->pattern->cells))
        return STATUS_OK;
    *units = 0;
    return cells_visit_states(ctx->pattern->cells, summary->bounds, count_block, units, err);
}

static void wake(struct bytes *bytes, struct byte_tile *tile, struct cell_mask cells)
{
    if (!masks_meet(cells, tile->on_grid))
        return;
    if (tile->awake.rows == 0)
        bytes->awake.tiles[bytes->awake.count++] = tile;
    tile->awake.rows |= cells.rows & tile->on_grid.rows;
    tile->awake.columns |= cells.columns & tile->on_grid.columns;
}

/* Adjacency is symmetric, so the cells that read a change are the sources of the links beside it.
 */
static enum status wake_around(struct bytes *bytes, struct byte_tile *tile, struct error *err)
{
    const struct cell_mask near = mask_grown(tile->changed);
    wake(bytes, tile, near);
    for (struct halo_link *link = tile->links; link < tile->links + tile->link_count; link++) {
        if (!masks_meet(link->readers, tile->changed))
            continue;
        if (!link->source)
            TRY(add_tile(bytes, link->corner, &link->source, err));
        struct cell_mask cells = link->sources;
        /* Tiles side by side have the same rows, and those above each other the same columns. */
        if (!link->crosses_edge && link->length > 1) {
            if (link->to_step == 1)
                cells.columns &= near.columns;
            else
                cells.rows &= near.rows;
        }
        wake(bytes, link->source, cells);
    }
    return STATUS_OK;
}

static enum status wake_for_step(struct bytes *bytes, struct error *err)
{
    struct byte_tiling *tiling = &bytes->tiling;
    for (size_t i = 0; i < bytes->stepped.count; i++)
        TRY(wake_around(bytes, bytes->stepped.tiles[i], err));
    /* The second step overwrites the loaded cells, which did not come from the rule. */
    for (size_t i = 0; bytes->steps == 1 && i < tiling->count; i++) {
        struct byte_tile *tile = tiling->tiles[i].tile;
        wake(bytes, tile, byte_tile_contents(tile, !tiling->parity)->occupied);
    }
    if (tiling->count >= bytes->compact_at) {
        byte_tiling_compact(tiling);
        bytes->compact_at = MIN_TILES_TO_COMPACT + tiling->count + tiling->count / 2;
    }
    return STATUS_OK;
}

static void step_tiles(void *context, size_t task)
{
    const struct engine_context *ctx = context;
    const struct bytes *bytes = (struct bytes *)ctx->pattern->cells;
    const size_t end = min_size((task + 1) * TILES_PER_TASK, bytes->awake.count);
    for (size_t i = task * TILES_PER_TASK; i < end; i++)
        byte_tile_step(bytes->awake.tiles[i], bytes->tiling.parity, ctx->kernel->bytes,
                       &bytes->tables);
}

static void step(struct bytes *bytes, struct engine_context *ctx)
{
    const struct tile_list awake = bytes->awake;
    pool_run(ctx->pool, (awake.count + TILES_PER_TASK - 1) / TILES_PER_TASK, step_tiles, ctx);
    bytes->awake = bytes->stepped;
    bytes->awake.count = 0;
    bytes->stepped = awake;
    bytes->steps++;
    bytes->tiling.parity ^= 1;
    ctx->pattern->generation++;
}

static enum status advance(struct engine_context *ctx, int64_t target, struct error *err)
{
    struct pattern *pattern = ctx->pattern;
    struct bytes *bytes = (struct bytes *)pattern->cells;
    size_t work = 0;
    while (pattern->generation < target) {
        if (work >= TILES_PER_PAUSE_CHECK) {
            if (context_should_pause(ctx))
                break;
            work = 0;
        }
        TRY(wake_for_step(bytes, err));
        step(bytes, ctx);
        work += bytes->stepped.count + 1;
        /* When every tile is asleep, a pair of generations changes nothing. */
        if (bytes->stepped.count == 0)
            pattern->generation += (target - pattern->generation) / 2 * 2;
    }
    return STATUS_OK;
}

const struct engine_ops bytes_engine = {
    .load = load,
    .advance = advance,
    .cost = cost,
    .sample_units = count_tiles,
};
