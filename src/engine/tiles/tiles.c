/* The tile engine steps only where something happens (see waking.h). Tiles of one step read one
 * lattice and write the other, so threads need no locks. */
#include <limits.h>

#include "engine/tiles/activity.h"
#include "engine/tiles/edges.h"
#include "engine/tiles/escaped_ships.h"
#include "engine/tiles/waking.h"

enum {
    TILES_PER_TASK = 1024,
    TILES_IN_CACHE = 1024,
    TILES_PER_PAUSE_CHECK = 1024,
    MIN_TILES_TO_COMPACT = 512,
    /* An advance of fewer generations than this is divided into equal steps, since a change of step
     * size wakes all tiles. */
    SHORT_ADVANCE = 32,
    TILE_COST = 2400,  /* see engine_cost.unit_cost */
    EDGE_SLOWDOWN = 6, /* multiplies TILE_COST near an edge */
};

struct tiles {
    struct cells cells;
    struct tiling tiling;
    struct edge_tiles edges;
    struct escaped_ships escaped;
    int64_t generation;            /* gives the positions of the escaped ships */
    struct tile_worklist worklist; /* of the last step */
    unsigned step_size;            /* generations in the last step */
    int wake_all_steps;            /* steps left in which no tile may sleep */
    size_t compact_at;             /* the tile count at which to call tiling_compact */
};

static enum status population(struct cells *cells, uint128 *count, struct error *err)
{
    (void)err;
    const struct tiles *tiles = (struct tiles *)cells;
    *count = tiles->tiling.populations[tiles->tiling.current] +
             escaped_ships_population(&tiles->escaped, tiles->generation);
    return STATUS_OK;
}

static enum status bounds(struct cells *cells, struct rect *box, struct error *err)
{
    (void)err;
    const struct tiles *tiles = (struct tiles *)cells;
    *box = rect_union(tiling_bounds(&tiles->tiling),
                      escaped_ships_bounds(&tiles->escaped, tiles->generation));
    return STATUS_OK;
}

static enum status visit(struct cells *cells, struct rect window, block_visitor *visitor,
                         void *context, struct error *err)
{
    const struct tiles *tiles = (struct tiles *)cells;
    struct blocks *blocks;
    TRY(blocks_new(&blocks, tiles->tiling.budget, err));
    enum status status = tiling_export(&tiles->tiling, window, blocks, err);
    if (status == STATUS_OK)
        status = escaped_ships_export(&tiles->escaped, tiles->generation, window, blocks, err);
    if (status == STATUS_OK)
        status = cells_visit_occupied(blocks_cells(blocks), window, visitor, context, err);
    cells_free(blocks_cells(blocks));
    return status;
}

static void free_tiles(struct cells *cells)
{
    struct tiles *tiles = (struct tiles *)cells;
    tiling_release(&tiles->tiling);
    budget_free(tiles->edges.tiles);
    escaped_ships_release(&tiles->escaped);
    worklist_release(&tiles->worklist);
    budget_free(tiles);
}

static enum status load(struct cells **out, struct engine_context *ctx, struct error *err)
{
    static const struct cells_ops ops = {
        .population = population, .bounds = bounds, .visit = visit, .free = free_tiles};
    *out = NULL;
    /* A quadtree may be so vast that a visit takes seconds to reach its first block. */
    uint128 cells = 0;
    if (cells_are_compressed(ctx->pattern->cells))
        TRY(cells_population(ctx->pattern->cells, &cells, err));
    if (cells / CHAR_BIT > ctx->budget->limit)
        return fail_over_budget(ctx->budget, err);
    struct tiles *tiles = budget_alloc(ctx->budget, 1, sizeof *tiles, err);
    if (!tiles)
        return STATUS_LIMIT;
    tiles->cells.ops = &ops;
    struct watched_cells source = context_watched_cells(ctx);
    enum status status = tiling_init(&tiles->tiling, ctx->budget, err);
    if (status == STATUS_OK)
        status = tiling_fill(&tiles->tiling, &source.cells, err);
    tiles->compact_at = MIN_TILES_TO_COMPACT + 3 * tiles->tiling.count;
    return cells_hand_over(out, &tiles->cells, status);
}

/* The unit of work is an awake tile, and there are seldom more of those than live cells. Near an
 * edge each step is one generation instead of four, and has a halo to write. */
static struct engine_cost cost(const struct engine_context *ctx,
                               const struct pattern_summary *summary, bool running)
{
    /* A slower network makes the dense engine's cell dearer, but not a tile's bookkeeping. */
    const double bookkeeping = 0.5,
                 rule_factor = 1 - bookkeeping + bookkeeping / ctx->circuits.cost;
    struct engine_cost cost = {.units = summary->population, .unit_cost = TILE_COST * rule_factor};
    if (running)
        cost.units = (double)((const struct tiles *)ctx->pattern->cells)->worklist.list.count;
    if (is_near_edge(summary))
        cost.unit_cost *= EDGE_SLOWDOWN;
    return cost;
}

static enum status wake_all(struct tiling *tiling, struct error *err)
{
    const size_t count = tiling->count;
    for (uint32_t tile = 1; tile < count; tile++)
        TRY(wake_unconditionally(tiling, tile, err));
    return STATUS_OK;
}

static enum status wake_edge_tiles(struct tiles *tiles, const struct grid *grid, struct error *err)
{
    TRY(edge_tiles_update(&tiles->edges, &tiles->tiling, grid, err));
    for (size_t i = 0; i < tiles->edges.count; i++)
        TRY(wake_unconditionally(&tiles->tiling, tiles->edges.tiles[i], err));
    return edge_tiles_update(&tiles->edges, &tiles->tiling, grid, err);
}

static void compact(struct tiles *tiles)
{
    struct tiling *tiling = &tiles->tiling;
    tiling_compact(tiling);
    tiles->compact_at = MIN_TILES_TO_COMPACT + tiling->count + tiling->count / 2;
    tiles->edges.count = tiles->edges.examined = 0;
    tiles->worklist.list.count = 0;
}

struct tiles_step {
    const struct engine_context *ctx;
    struct tiles *tiles;
    _Atomic int64_t population_change;
};

static struct tile_batch batch_for(const struct tiles *tiles, size_t task)
{
    const struct tile_worklist *worklist = &tiles->worklist;
    const size_t first = task * TILES_PER_TASK;
    return (struct tile_batch){
        .squares = tiles->tiling.squares,
        .states = tiles->tiling.states,
        .links = tiles->tiling.links,
        .tiles = worklist->list.tiles + first,
        .changes = worklist->changes + first,
        .count = min_size(TILES_PER_TASK, worklist->list.count - first),
        .outgrows_cache = worklist->list.count > TILES_IN_CACHE,
    };
}

static void step_batch(void *context, size_t task)
{
    struct tiles_step *step = context;
    const struct engine_context *ctx = step->ctx;
    const struct tile_batch batch = batch_for(step->tiles, task);
    step->population_change += ctx->kernel->squares->step_tiles(&ctx->circuits, context_parity(ctx),
                                                                step->tiles->step_size, &batch);
}

static void wake_after_batch(void *context, size_t task)
{
    struct tiles *tiles = ((struct tiles_step *)context)->tiles;
    const struct tile_batch batch = batch_for(tiles, task);
    wake_existing_links(&tiles->tiling, &batch);
}

static enum status step_awake(struct tiles *tiles, struct engine_context *ctx, struct error *err)
{
    struct tiling *tiling = &tiles->tiling;
    TRY(worklist_begin(&tiles->worklist, tiling, err));
    const size_t tasks = (tiles->worklist.list.count + TILES_PER_TASK - 1) / TILES_PER_TASK;
    struct tiles_step step = {ctx, tiles, 0};
    pool_run_and_finish_in_order(ctx->pool, tasks, step_batch, wake_after_batch, &step);
    tiling->current = !tiling->current;
    tiling->populations[tiling->current] += (uint64_t)step.population_change;
    tiles->wake_all_steps -= tiles->wake_all_steps > 0;
    ctx->pattern->generation += tiles->step_size;
    return STATUS_OK;
}

/* A tile sleeps if its inputs are as they were two steps ago. That is valid only for steps of equal
 * length, so a change of step size wakes all tiles for two steps. */
static enum status wake_for_step(struct tiles *tiles, unsigned step_size, struct error *err)
{
    if (step_size != tiles->step_size)
        tiles->wake_all_steps = 2;
    tiles->step_size = step_size;
    TRY(wake_missing_links(&tiles->tiling, &tiles->worklist, err));
    if (tiles->wake_all_steps > 0)
        TRY(wake_all(&tiles->tiling, err));
    if (tiles->tiling.count >= tiles->compact_at)
        compact(tiles);
    return STATUS_OK;
}

static enum status step_on_grid(struct tiles *tiles, struct engine_context *ctx, unsigned step_size,
                                struct error *err)
{
    const struct grid *grid = &ctx->pattern->grid;
    struct edge_tiles *edges = &tiles->edges;
    TRY(edge_tiles_update(edges, &tiles->tiling, grid, err));
    TRY(wake_for_step(tiles, edge_tiles_have_cells(edges, &tiles->tiling) ? 1 : step_size, err));
    TRY(edge_tiles_update(edges, &tiles->tiling, grid, err));
    enum status status = edge_tiles_write_halo(edges, &tiles->tiling, grid, err);
    if (status == STATUS_OK)
        status = wake_edge_tiles(tiles, grid, err);
    if (status == STATUS_OK)
        status = step_awake(tiles, ctx, err);
    edge_tiles_clear_halo(edges, &tiles->tiling, grid);
    return status;
}

static enum status step(struct tiles *tiles, struct engine_context *ctx, unsigned step_size,
                        struct error *err)
{
    if (grid_has_edges(&ctx->pattern->grid))
        return step_on_grid(tiles, ctx, step_size, err);
    TRY(escaped_ships_update(&tiles->escaped, &tiles->tiling, tiles->worklist.list, ctx, err));
    TRY(wake_for_step(tiles, step_size, err));
    return step_awake(tiles, ctx, err);
}

/* When every tile is asleep, a pair of steps changes nothing, and so can be skipped. */
static void skip_while_asleep(const struct tiles *tiles, struct pattern *pattern, int64_t target)
{
    if (tiles->worklist.list.count > 0 || tiles->wake_all_steps > 0)
        return;
    if (tiles->escaped.count > 0)
        target = min64(target, tiles->escaped.safe_until);
    const int64_t pair = 2 * (int64_t)tiles->step_size;
    pattern->generation += (target - pattern->generation) / pair * pair;
}

static enum status advance(struct engine_context *ctx, int64_t target, struct error *err)
{
    struct pattern *pattern = ctx->pattern;
    struct tiles *tiles = (struct tiles *)pattern->cells;
    int64_t step_size = TILE_HALO;
    while (target - pattern->generation < SHORT_ADVANCE &&
           (target - pattern->generation) % step_size != 0)
        step_size--;
    size_t work = 0;
    while (pattern->generation < target) {
        if (work >= TILES_PER_PAUSE_CHECK) {
            if (context_should_pause(ctx))
                break;
            work = 0;
        }
        TRY(step(tiles, ctx, (unsigned)min64(step_size, target - pattern->generation), err));
        work += tiles->worklist.list.count + 1;
        skip_while_asleep(tiles, pattern, target);
        tiles->generation = pattern->generation;
    }
    return STATUS_OK;
}

const struct engine_ops tiles_engine = {
    .load = load,
    .advance = advance,
    .cost = cost,
    .sample_units = activity_estimate,
};
