/* The tile engine steps only where something happens.
 *
 * A step overwrites a tile's cells of two steps ago (see tiling.h). If the part of it that a link
 * depends on comes out the same, that link has nothing new to learn from it. A tile that hears of
 * no change sleeps, and what it holds is already right: so still lifes, blinkers and empty space
 * cost nothing. Tiles of one step read one lattice and write the other, so threads need no locks.
 */
#include "engine/run.h"
#include "engine/shore.h"

enum {
    TILES_PER_TASK = 1024,
    TILES_BETWEEN_PAUSES = 1024,
    FEWEST_TO_COMPACT = 512,
    /* A shorter run takes even steps rather than the longest. */
    SHORT_RUN = 32,
};

struct tile_list {
    uint32_t *tiles;
    size_t count, capacity;
};

struct tiles {
    struct cells cells;
    struct tiling tiling;
    struct shore shore;
    struct tile_list stepped, awake; /* by the last step, and for the next */
    struct tile_changes *changes;    /* of `stepped` */
    size_t change_capacity;
    unsigned stride;    /* generations in the last step */
    int restless_steps; /* for this many more, no tile may sleep */
    size_t compact_at;
};

static enum status population(struct cells *cells, uint128 *count, struct error *err)
{
    (void)err;
    const struct tiling *tiling = &((struct tiles *)cells)->tiling;
    *count = tiling->populations[tiling->present];
    return STATUS_OK;
}

static enum status bounds(struct cells *cells, struct rect *box, struct error *err)
{
    (void)err;
    *box = tiling_bounds(&((struct tiles *)cells)->tiling);
    return STATUS_OK;
}

static enum status visit(struct cells *cells, struct rect window, block_visitor *visitor,
                         void *context, struct error *err)
{
    return tiling_visit(&((struct tiles *)cells)->tiling, window, visitor, context, err);
}

static void free_tiles(struct cells *cells)
{
    struct tiles *tiles = (struct tiles *)cells;
    tiling_release(&tiles->tiling);
    budget_free(tiles->shore.tiles);
    budget_free(tiles->stepped.tiles);
    budget_free(tiles->awake.tiles);
    budget_free(tiles->changes);
    budget_free(tiles);
}

static enum status load(struct cells **out, struct run *run, struct error *err)
{
    static const struct cells_ops ops = {population, bounds, visit, NULL, free_tiles};
    *out = NULL;
    struct tiles *tiles = budget_alloc(run->budget, 1, sizeof *tiles, err);
    if (!tiles)
        return STATUS_LIMIT;
    tiles->cells.ops = &ops;
    enum status status = tiling_init(&tiles->tiling, run->budget, err);
    if (status == STATUS_OK)
        status = tiling_fill(&tiles->tiling, run->pattern->cells, err);
    tiles->compact_at = FEWEST_TO_COMPACT + 3 * tiles->tiling.count;
    if (status == STATUS_OK)
        *out = &tiles->cells;
    else
        free_tiles(&tiles->cells);
    return status;
}

size_t tiles_awake(const struct cells *cells)
{
    return ((const struct tiles *)cells)->stepped.count;
}

/* Makes room for `count` more calls of wake. */
static enum status expect_wakes(struct tiles *tiles, size_t count, struct error *err)
{
    struct tile_list *list = &tiles->awake;
    uint32_t *larger = budget_reserve(tiles->tiling.budget, list->tiles, &list->capacity,
                                      list->count + count + 1, sizeof *larger, err);
    if (!larger)
        return STATUS_LIMIT;
    list->tiles = larger;
    return STATUS_OK;
}

static void wake(struct tiles *tiles, uint32_t tile)
{
    struct tile_state *state = &tiles->tiling.states[tile];
    tiles->awake.tiles[tiles->awake.count] = tile;
    tiles->awake.count += !state->awake;
    state->awake = true;
}

static enum status wake_link(struct tiles *tiles, uint32_t tile, unsigned link, struct error *err)
{
    uint32_t linked;
    TRY(tiling_follow(&tiles->tiling, tile, link, &linked, err));
    wake(tiles, linked);
    return STATUS_OK;
}

/* Which links a change concerns is a toss-up, so the common path has no branch on it. */
static enum status wake_after_changes(struct tiles *tiles, struct error *err)
{
    const struct tile_list stepped = tiles->stepped;
    TRY(expect_wakes(tiles, LINKS * stepped.count, err));
    uint32_t *const woken = tiles->awake.tiles;
    size_t count = tiles->awake.count;
    struct tile_state *states = tiles->tiling.states;
    for (size_t i = 0; i < stepped.count; i++) {
        const struct tile_links links = tiles->tiling.links[stepped.tiles[i]];
        const bool *concern = tiles->changes[i].concern;
#pragma GCC unroll 4
        for (unsigned link = 0; link < LINKS; link++) {
            const uint32_t other = links.to[link], wakes = concern[link];
            if (__builtin_expect(wakes > other, false)) { /* so it is NO_TILE, and wanted */
                tiles->awake.count = count;
                TRY(wake_link(tiles, stepped.tiles[i], link, err));
                count = tiles->awake.count;
                states = tiles->tiling.states;
            }
            woken[count] = other;
            count += wakes > states[other].awake;
            states[other].awake |= concern[link];
        }
    }
    tiles->awake.count = count;
    return STATUS_OK;
}

/* Has a tile computed, or computed from, whatever its past. */
static enum status rouse(struct tiles *tiles, uint32_t tile, struct error *err)
{
    const struct tiling *tiling = &tiles->tiling;
    if (tiling->states[tile].lattice != tiling->present)
        wake(tiles, tile);
    for (unsigned link = 0; link < LINKS && tile_holds_cells(tiling, tile); link++)
        TRY(wake_link(tiles, tile, link, err));
    return STATUS_OK;
}

static enum status rouse_all(struct tiles *tiles, struct error *err)
{
    const size_t count = tiles->tiling.count;
    TRY(expect_wakes(tiles, LINKS * count, err));
    for (uint32_t tile = 1; tile < count; tile++)
        TRY(rouse(tiles, tile, err));
    return STATUS_OK;
}

static enum status rouse_shore(struct tiles *tiles, const struct grid *grid, struct error *err)
{
    TRY(shore_update(&tiles->shore, &tiles->tiling, grid, err));
    TRY(expect_wakes(tiles, LINKS * tiles->shore.count, err));
    for (size_t i = 0; i < tiles->shore.count; i++)
        TRY(rouse(tiles, tiles->shore.tiles[i], err));
    return shore_update(&tiles->shore, &tiles->tiling, grid, err);
}

static void compact(struct tiles *tiles)
{
    struct tiling *tiling = &tiles->tiling;
    tiling_compact(tiling);
    tiles->compact_at = FEWEST_TO_COMPACT + tiling->count + tiling->count / 2;
    tiles->shore.count = tiles->shore.examined = 0;
    tiles->stepped.count = tiles->awake.count = 0;
    for (uint32_t tile = 1; tile < tiling->count; tile++)
        if (tiling->states[tile].awake)
            tiles->awake.tiles[tiles->awake.count++] = tile;
}

struct step {
    const struct run *run;
    const struct tiles *tiles;
    _Atomic int64_t gain;
};

static void step_some(void *context, size_t task)
{
    struct step *step = context;
    const struct run *run = step->run;
    const struct tiles *tiles = step->tiles;
    const size_t first = task * TILES_PER_TASK;
    const struct tile_batch batch = {
        tiles->tiling.squares,  tiles->tiling.states,
        tiles->tiling.links,    tiles->stepped.tiles + first,
        tiles->changes + first, min_size(TILES_PER_TASK, tiles->stepped.count - first)};
    step->gain +=
        run->kernel->squares->step_tiles(&run->circuits, run_parity(run), tiles->stride, &batch);
}

static enum status step_awake(struct tiles *tiles, struct run *run, struct error *err)
{
    const struct tile_list list = tiles->awake;
    struct tile_changes *changes = budget_reserve(
        run->budget, tiles->changes, &tiles->change_capacity, list.count, sizeof *changes, err);
    if (!changes)
        return STATUS_LIMIT;
    tiles->changes = changes;
    tiles->awake = tiles->stepped;
    tiles->awake.count = 0;
    tiles->stepped = list;
    struct step step = {run, tiles, 0};
    pool_run(run->pool, (list.count + TILES_PER_TASK - 1) / TILES_PER_TASK, step_some, &step);
    struct tiling *tiling = &tiles->tiling;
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
    TRY(wake_after_changes(tiles, err));
    if (tiles->restless_steps > 0)
        TRY(rouse_all(tiles, err));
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
        status = rouse_shore(tiles, grid, err);
    if (status == STATUS_OK)
        status = step_awake(tiles, run, err);
    shore_clear(shore, &tiles->tiling, grid);
    return status;
}

static enum status step(struct tiles *tiles, struct run *run, unsigned stride, struct error *err)
{
    if (grid_has_edges(&run->pattern->grid))
        return step_on_grid(tiles, run, stride, err);
    TRY(wake_for_step(tiles, stride, err));
    return step_awake(tiles, run, err);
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
        work += tiles->stepped.count + 1;
        /* With every tile asleep, each pair of steps changes nothing. */
        const int64_t pair = 2 * (int64_t)tiles->stride;
        if (tiles->stepped.count == 0 && tiles->restless_steps == 0)
            pattern->generation += (target - pattern->generation) / pair * pair;
    }
    return STATUS_OK;
}

const struct method tiles_method = {load, advance};
