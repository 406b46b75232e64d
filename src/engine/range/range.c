/* The engine for Larger than Life. Each generation is a new set of sectors, which covers whatever
 * is within reach of a live cell. So the cost follows the live regions, however far apart they are.
 * Threads take a sector at a time: the kernel reads it and its surroundings, and writes it anew. */
#include "base/array.h"
#include "engine/ops.h"
#include "engine/range/plan.h"
#include "engine/range/sectors.h"

/* A sector is this many times as high as the range if it can be, so that the rows which it reads
 * above and below cost little. */
enum { MIN_SECTOR_HEIGHT = 256, MAX_SECTOR_HEIGHT = 1024, HEIGHT_PER_RANGE = 8 };

/* Less work than this, in cells times runs, does not repay waking a thread. */
enum { WORK_PER_THREAD = 1 << 19 };

struct range_engine {
    struct cells cells;
    struct rule rule; /* shared, since the plan points into it */
    struct sum_plan plan;
    struct sectors now, next;
    bool fills_space; /* state 0 has a weight, by which empty space gives birth */
    uint8_t *scratch; /* for all threads */
    size_t scratch_capacity;
};

static enum status population(struct cells *cells, uint128 *count, struct error *err)
{
    (void)err;
    *count = sectors_population(&((struct range_engine *)cells)->now);
    return STATUS_OK;
}

static enum status bounds(struct cells *cells, struct rect *box, struct error *err)
{
    (void)err;
    *box = sectors_bounds(&((struct range_engine *)cells)->now);
    return STATUS_OK;
}

static enum status visit_states(struct cells *cells, struct rect window, state_visitor *visitor,
                                void *context, struct error *err)
{
    const struct range_engine *engine = (struct range_engine *)cells;
    return sectors_visit(&engine->now, planes_for(engine->rule.states), window, visitor, context,
                         err);
}

struct two_state_visit {
    block_visitor *visitor;
    void *context;
};

static enum status visit_only_plane(void *context, struct point corner,
                                    const struct state_block *block, struct error *err)
{
    const struct two_state_visit *visit = context;
    return visit->visitor(visit->context, corner, &block->planes[0], err);
}

static enum status visit(struct cells *cells, struct rect window, block_visitor *visitor,
                         void *context, struct error *err)
{
    return visit_states(cells, window, visit_only_plane,
                        &(struct two_state_visit){visitor, context}, err);
}

static void free_engine(struct cells *cells)
{
    struct range_engine *engine = (struct range_engine *)cells;
    sum_plan_release(&engine->plan);
    sectors_release(&engine->now);
    sectors_release(&engine->next);
    rule_release(&engine->rule);
    budget_free(engine->scratch);
    budget_free(engine);
}

static bool fills_space(const struct sum_plan *plan)
{
    const struct long_range *rule = plan->rule;
    int64_t sum = 0;
    const int16_t *last = long_range_weight(rule, rule->reach);
    for (const int16_t *weight = rule->weights; weight <= last; weight++)
        sum += *weight * rule->state_weights[0];
    return sum_set_has(plan->births[0], sum) || sum_set_has(plan->births[1], sum);
}

static enum status fill(struct range_engine *engine, const struct engine_context *ctx,
                        struct error *err)
{
    TRY(sum_plan_init(&engine->plan, &engine->rule, ctx->budget, err));
    engine->fills_space = fills_space(&engine->plan);
    int64_t height = MIN_SECTOR_HEIGHT;
    while (height < MAX_SECTOR_HEIGHT && height < HEIGHT_PER_RANGE * rule_range(&engine->rule))
        height *= 2;
    engine->now = engine->next = (struct sectors){.budget = ctx->budget, .height = height};
    struct watched_cells source = context_watched_cells(ctx);
    return sectors_load(&engine->now, &source.cells, err);
}

static enum status load(struct cells **out, struct engine_context *ctx, struct error *err)
{
    static const struct cells_ops two_states = {
        .population = population, .bounds = bounds, .visit = visit, .free = free_engine};
    static const struct cells_ops many_states = {.population = population,
                                                 .bounds = bounds,
                                                 .visit_states = visit_states,
                                                 .free = free_engine};
    *out = NULL;
    struct range_engine *engine = budget_alloc(ctx->budget, 1, sizeof *engine, err);
    if (!engine)
        return STATUS_LIMIT;
    engine->rule = rule_share(ctx->pattern->rule);
    engine->cells.ops = engine->rule.states > 2 ? &many_states : &two_states;
    return cells_hand_over(out, &engine->cells, fill(engine, ctx, err));
}

static struct rect within_reach(const struct long_range *rule, struct rect box)
{
    return (struct rect){box.left - rule->reach.x, box.top - rule->reach.y,
                         box.right + rule->reach.x, box.bottom + rule->reach.y};
}

/* A piece of a rectangle: the cells of the grid that it shows, and how far they are from it. */
struct piece {
    struct rect cells;
    struct point offset;
};

enum { MAX_PIECES = 9 };

/* Cuts a rectangle that passes the edges of the grid by no more than the grid's size. */
static size_t cut_at_edges(const struct grid *grid, struct rect area,
                           struct piece pieces[MAX_PIECES])
{
    const int wraps = grid->topology == TOPOLOGY_TORUS;
    size_t count = 0;
    for (int down = -wraps; down <= wraps; down++) {
        for (int across = -wraps; across <= wraps; across++) {
            const struct point offset = {across * grid->size.width, down * grid->size.height};
            struct rect cells = rect_moved(area, offset);
            if (grid_has_edges(grid))
                cells = rect_intersection(cells, grid_rect(grid));
            if (!rect_is_empty(cells))
                pieces[count++] = (struct piece){cells, offset};
        }
    }
    return count;
}

/* If empty space gives birth, the result depends on which cells are updated. As in Golly, those
 * are the cells within reach of the pattern's bounding box. */
static enum status cover_next(struct range_engine *engine, const struct grid *grid,
                              struct error *err)
{
    sectors_clear(&engine->next);
    const size_t boxes = engine->fills_space ? 1 : engine->now.count;
    for (size_t i = 0; i < boxes; i++) {
        const struct rect box =
            engine->fills_space ? sectors_bounds(&engine->now) : engine->now.at[i].bounds;
        if (rect_is_empty(box))
            continue;
        if ((double)rect_width(box) * (double)rect_height(box) > (double)engine->next.budget->limit)
            return fail_over_budget(engine->next.budget, err);
        struct piece pieces[MAX_PIECES];
        for (size_t n = cut_at_edges(grid, within_reach(engine->plan.rule, box), pieces); n-- > 0;)
            TRY(sectors_cover(&engine->next, pieces[n].cells, err));
    }
    return sectors_allocate(&engine->next, err);
}

/* One generation, shared by the threads. */
struct step {
    const struct engine_context *ctx;
    struct range_engine *engine;
    size_t scratch_size; /* in bytes, for each thread */
    atomic_size_t sectors_taken;
};

static void step_sector(const struct step *step, struct sector *sector, void *scratch)
{
    const struct sum_plan *plan = &step->engine->plan;
    const struct grid *grid = &step->ctx->pattern->grid;
    const struct point origin = rect_corner(rect_centred(grid->size));
    struct sum_task task = {.width = (size_t)rect_width(sector->area),
                            .height = (size_t)rect_height(sector->area),
                            .next = sector->cells,
                            .next_stride = sector->stride,
                            .parity = context_parity(step->ctx),
                            .corner_parity =
                                (sector->area.left ^ sector->area.top ^ origin.x ^ origin.y) & 1,
                            .scratch = scratch};
    const struct rect window = within_reach(plan->rule, sector->area);
    struct piece pieces[MAX_PIECES];
    for (size_t n = cut_at_edges(grid, window, pieces); n-- > 0;) {
        const struct point offset = {-pieces[n].offset.x - window.left,
                                     -pieces[n].offset.y - window.top};
        sectors_add_inputs(&step->engine->now, pieces[n].cells, offset, &task);
    }
    const struct kernel *kernel = step->ctx->kernel;
    (plan->is_wide ? kernel->wide_sums : kernel->narrow_sums)(plan, &task);
    sector_find_bounds(sector);
}

static void step_sectors(void *context, size_t thread)
{
    struct step *step = context;
    const struct sectors *next = &step->engine->next;
    for (size_t i; (i = step->sectors_taken++) < next->count;)
        step_sector(step, &next->at[i], step->engine->scratch + thread * step->scratch_size);
}

static enum status step_once(struct engine_context *ctx, struct error *err)
{
    struct range_engine *engine = (struct range_engine *)ctx->pattern->cells;
    const struct sum_plan *plan = &engine->plan;
    TRY(cover_next(engine, &ctx->pattern->grid, err));
    size_t widest = 0, work = 0;
    for (size_t i = 0; i < engine->next.count; i++) {
        const struct rect area = engine->next.at[i].area;
        widest = max_size(widest, (size_t)rect_width(area));
        work += (size_t)(rect_width(area) * rect_height(area)) * (1 + plan->runs[0].count);
    }
    struct step step = {ctx, engine, .scratch_size = sum_scratch_size(plan, widest)};
    /* Threads beyond the first may take only a small share of the memory. */
    const size_t threads =
        min_size(min_size(pool_threads(ctx->pool), engine->next.count),
                 1 + min_size(work / WORK_PER_THREAD, ctx->budget->limit / 8 / step.scratch_size));
    TRY(ARRAY_RESERVE(ctx->budget, engine->scratch, engine->scratch_capacity,
                      threads * step.scratch_size, err));
    pool_run(ctx->pool, threads, step_sectors, &step);
    const struct sectors earlier = engine->now;
    engine->now = engine->next;
    engine->next = earlier;
    return STATUS_OK;
}

static enum status advance(struct engine_context *ctx, int64_t target, struct error *err)
{
    const struct range_engine *engine = (struct range_engine *)ctx->pattern->cells;
    while (ctx->pattern->generation < target) {
        TRY(step_once(ctx, err));
        ctx->pattern->generation = engine->now.count == 0 ? target : ctx->pattern->generation + 1;
        if (context_should_pause(ctx))
            break;
    }
    return STATUS_OK;
}

static bool supports(const struct pattern *pattern)
{
    struct error ignored;
    return long_range_check_grid(pattern->rule, &pattern->grid, &ignored) == STATUS_OK;
}

/* No other engine runs these rules, so the chooser compares this cost with none. */
static struct engine_cost cost(const struct engine_context *ctx,
                               const struct pattern_summary *summary, bool running)
{
    (void)ctx;
    (void)running;
    return (struct engine_cost){.units = summary->population, .unit_cost = 1};
}

const struct engine_ops long_range_engine = {
    .supports = supports,
    .load = load,
    .advance = advance,
    .cost = cost,
};
