/* The tile engine steps only where something happens (see waking.h). Tiles of one step read one
 * lattice and write the other, so threads need no locks. */
#include <limits.h>

#include "engine/tiles/edges.h"
#include "engine/tiles/escaped_ships.h"
#include "engine/tiles/waking.h"

enum {
    TILES_PER_TASK = 1024,
    TILES_IN_CACHE = 1024,
    TILES_BETWEEN_PAUSES = 1024,
    FEWEST_TO_COMPACT = 512,
    /* A shorter run takes even steps rather than the longest. */
    SHORT_RUN = 32,
};

struct tiles {
    struct cells cells;
    struct tiling tiling;
    struct shore shore;
    struct fleet fleet;
    int64_t generation; /* which says where the fleet is */
    struct shift shift; /* of the last step */
    unsigned stride;    /* generations in the last step */
    int restless_steps; /* for this many more, no tile may sleep */
    size_t compact_at;
};

static enum status population(struct cells *cells, uint128 *count, struct error *err)
{
    (void)err;
    const struct tiles *tiles = (struct tiles *)cells;
    *count = tiles->tiling.populations[tiles->tiling.present] +
             fleet_population(&tiles->fleet, tiles->generation);
    return STATUS_OK;
}

static enum status bounds(struct cells *cells, struct rect *box, struct error *err)
{
    (void)err;
    const struct tiles *tiles = (struct tiles *)cells;
    *box =
        rect_union(tiling_bounds(&tiles->tiling), fleet_bounds(&tiles->fleet, tiles->generation));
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
        status = fleet_export(&tiles->fleet, tiles->generation, window, blocks, err);
    if (status == STATUS_OK)
        status = cells_visit(blocks_cells(blocks), window, visitor, context, err);
    cells_free(blocks_cells(blocks));
    return status;
}

static void free_tiles(struct cells *cells)
{
    struct tiles *tiles = (struct tiles *)cells;
    tiling_release(&tiles->tiling);
    budget_free(tiles->shore.tiles);
    budget_free(tiles->fleet.ships);
    shift_release(&tiles->shift);
    budget_free(tiles);
}

static enum status load(struct cells **out, struct run *run, struct error *err)
{
    static const struct cells_ops ops = {population, bounds, visit, NULL, free_tiles};
    *out = NULL;
    /* A quadtree may be so vast that a visit takes seconds to reach its first block. */
    uint128 cells = 0;
    if (cells_tree(run->pattern->cells))
        TRY(cells_population(run->pattern->cells, &cells, err));
    if (cells / CHAR_BIT > run->budget->limit)
        return fail_over_budget(run->budget, err);
    struct tiles *tiles = budget_alloc(run->budget, 1, sizeof *tiles, err);
    if (!tiles)
        return STATUS_LIMIT;
    tiles->cells.ops = &ops;
    struct watched_cells source = run_watched_cells(run);
    enum status status = tiling_init(&tiles->tiling, run->budget, err);
    if (status == STATUS_OK)
        status = tiling_fill(&tiles->tiling, &source.cells, err);
    tiles->compact_at = FEWEST_TO_COMPACT + 3 * tiles->tiling.count;
    if (status == STATUS_OK)
        *out = &tiles->cells;
    else
        free_tiles(&tiles->cells);
    return status;
}

size_t tiles_awake(const struct cells *cells)
{
    return ((const struct tiles *)cells)->shift.list.count;
}

static enum status wake_all(struct tiling *tiling, struct error *err)
{
    const size_t count = tiling->count;
    for (uint32_t tile = 1; tile < count; tile++)
        TRY(wake_regardless(tiling, tile, err));
    return STATUS_OK;
}

static enum status wake_shore(struct tiles *tiles, const struct grid *grid, struct error *err)
{
    TRY(shore_update(&tiles->shore, &tiles->tiling, grid, err));
    for (size_t i = 0; i < tiles->shore.count; i++)
        TRY(wake_regardless(&tiles->tiling, tiles->shore.tiles[i], err));
    return shore_update(&tiles->shore, &tiles->tiling, grid, err);
}

static void compact(struct tiles *tiles)
{
    struct tiling *tiling = &tiles->tiling;
    tiling_compact(tiling);
    tiles->compact_at = FEWEST_TO_COMPACT + tiling->count + tiling->count / 2;
    tiles->shore.count = tiles->shore.examined = 0;
    tiles->shift.list.count = 0;
}

struct step {
    const struct run *run;
    struct tiles *tiles;
    _Atomic int64_t gain;
};

static struct tile_batch batch_for(const struct tiles *tiles, size_t task)
{
    const struct shift *shift = &tiles->shift;
    const size_t first = task * TILES_PER_TASK;
    return (struct tile_batch){
        .squares = tiles->tiling.squares,
        .states = tiles->tiling.states,
        .links = tiles->tiling.links,
        .tiles = shift->list.tiles + first,
        .changes = shift->changes + first,
        .count = min_size(TILES_PER_TASK, shift->list.count - first),
        .outgrows_cache = shift->list.count > TILES_IN_CACHE,
    };
}

static void step_batch(void *context, size_t task)
{
    struct step *step = context;
    const struct run *run = step->run;
    const struct tile_batch batch = batch_for(step->tiles, task);
    step->gain += run->kernel->squares->step_tiles(&run->circuits, run_parity(run),
                                                   step->tiles->stride, &batch);
}

static void wake_after_batch(void *context, size_t task)
{
    struct tiles *tiles = ((struct step *)context)->tiles;
    const struct tile_batch batch = batch_for(tiles, task);
    wake_existing_links(&tiles->tiling, &batch);
}

static enum status step_awake(struct tiles *tiles, struct run *run, struct error *err)
{
    struct tiling *tiling = &tiles->tiling;
    TRY(shift_begin(&tiles->shift, tiling, err));
    const size_t tasks = (tiles->shift.list.count + TILES_PER_TASK - 1) / TILES_PER_TASK;
    struct step step = {run, tiles, 0};
    pool_run_and_finish_in_order(run->pool, tasks, step_batch, wake_after_batch, &step);
    tiling->present = !tiling->present;
    tiling->populations[tiling->present] += (uint64_t)step.gain;
    tiles->restless_steps -= tiles->restless_steps > 0;
    run->pattern->generation += tiles->stride;
    return STATUS_OK;
}

/* Sleeping compares with two steps ago, so it needs steps of one length. */
static enum status wake_for_step(struct tiles *tiles, unsigned stride, struct error *err)
{
    if (stride != tiles->stride)
        tiles->restless_steps = 2;
    tiles->stride = stride;
    TRY(wake_missing_links(&tiles->tiling, &tiles->shift, err));
    if (tiles->restless_steps > 0)
        TRY(wake_all(&tiles->tiling, err));
    if (tiles->tiling.count >= tiles->compact_at)
        compact(tiles);
    return STATUS_OK;
}

static enum status step_on_grid(struct tiles *tiles, struct run *run, unsigned stride,
                                struct error *err)
{
    const struct grid *grid = &run->pattern->grid;
    struct shore *shore = &tiles->shore;
    TRY(shore_update(shore, &tiles->tiling, grid, err));
    TRY(wake_for_step(tiles, shore_has_cells(shore, &tiles->tiling) ? 1 : stride, err));
    TRY(shore_update(shore, &tiles->tiling, grid, err));
    enum status status = shore_plant(shore, &tiles->tiling, grid, err);
    if (status == STATUS_OK)
        status = wake_shore(tiles, grid, err);
    if (status == STATUS_OK)
        status = step_awake(tiles, run, err);
    shore_clear(shore, &tiles->tiling, grid);
    return status;
}

static enum status step(struct tiles *tiles, struct run *run, unsigned stride, struct error *err)
{
    if (grid_has_edges(&run->pattern->grid))
        return step_on_grid(tiles, run, stride, err);
    TRY(fleet_update(&tiles->fleet, &tiles->tiling, tiles->shift.list, run, err));
    TRY(wake_for_step(tiles, stride, err));
    return step_awake(tiles, run, err);
}

/* With every tile asleep, each pair of steps changes nothing in them. */
static void skip_while_asleep(const struct tiles *tiles, struct pattern *pattern, int64_t target)
{
    if (tiles->shift.list.count > 0 || tiles->restless_steps > 0)
        return;
    if (tiles->fleet.count > 0)
        target = min64(target, tiles->fleet.safe_until);
    const int64_t pair = 2 * (int64_t)tiles->stride;
    pattern->generation += (target - pattern->generation) / pair * pair;
}

static enum status advance(struct run *run, int64_t target, struct error *err)
{
    struct pattern *pattern = run->pattern;
    struct tiles *tiles = (struct tiles *)pattern->cells;
    int64_t stride = TILE_HALO;
    while (target - pattern->generation < SHORT_RUN && (target - pattern->generation) % stride != 0)
        stride--;
    size_t work = 0;
    while (pattern->generation < target) {
        if (work >= TILES_BETWEEN_PAUSES) {
            if (run_should_pause(run))
                break;
            work = 0;
        }
        TRY(step(tiles, run, (unsigned)min64(stride, target - pattern->generation), err));
        work += tiles->shift.list.count + 1;
        skip_while_asleep(tiles, pattern, target);
        tiles->generation = pattern->generation;
    }
    return STATUS_OK;
}

const struct method tiles_method = {load, advance};
