/* The dense engine steps every cell of a rectangle, whether or not anything happens there. Where
 * the grid is unbounded, the rectangle keeps a margin around the pattern and grows with it. */
#include "engine/dense/sweep.h"
#include "engine/ops.h"

enum { FIRST_MARGIN = 32, MIN_SAFE_GENERATIONS = 16, CELLS_PER_PAUSE_CHECK = 1 << 22 };

struct dense {
    struct cells cells;
    struct budget *budget;
    struct bitgrid bitgrid;
    struct halo halo;
    struct sweep_buffers buffers;
    struct circuits *touches; /* see plane_rule */
    int64_t margin;
    int64_t safe_generations; /* until the pattern could reach the end of the margin */
    bool knows_population, knows_bounds;
    uint64_t population;
    struct rect bounds;
};

static enum status population(struct cells *cells, uint128 *count, struct error *err)
{
    (void)err;
    struct dense *dense = (struct dense *)cells;
    if (!dense->knows_population)
        dense->population = bitgrid_population(&dense->bitgrid);
    dense->knows_population = true;
    *count = dense->population;
    return STATUS_OK;
}

static enum status bounds(struct cells *cells, struct rect *box, struct error *err)
{
    (void)err;
    struct dense *dense = (struct dense *)cells;
    if (!dense->knows_bounds)
        dense->bounds = bitgrid_bounds(&dense->bitgrid);
    dense->knows_bounds = true;
    *box = dense->bounds;
    return STATUS_OK;
}

static enum status visit(struct cells *cells, struct rect window, block_visitor *visitor,
                         void *context, struct error *err)
{
    const struct dense *dense = (struct dense *)cells;
    return bitgrid_visit(&dense->bitgrid, window, visitor, context, dense->budget, err);
}

static enum status visit_states(struct cells *cells, struct rect window, state_visitor *visitor,
                                void *context, struct error *err)
{
    const struct dense *dense = (struct dense *)cells;
    return bitgrid_visit_states(&dense->bitgrid, window, visitor, context, dense->budget, err);
}

static void free_dense(struct cells *cells)
{
    struct dense *dense = (struct dense *)cells;
    bitgrid_release(&dense->bitgrid);
    sweep_buffers_release(&dense->buffers);
    budget_free(dense->touches);
    halo_release(&dense->halo);
    budget_free(dense);
}

/* The rectangle to step, for a pattern whose bounding box is less than 2^60 across. */
static struct rect area_for(const struct grid *grid, struct rect box, int64_t margin)
{
    struct rect area = grid_rect(grid);
    if (grid->size.width == 0) {
        const int64_t width = bitgrid_padded_width(rect_width(box) + 2 * margin);
        area.left = box.left - (width - rect_width(box)) / 2;
        area.right = area.left + width;
    }
    if (grid->size.height == 0) {
        area.top = box.top - margin;
        area.bottom = box.bottom + margin;
    }
    return area;
}

static bool is_too_large(struct rect box)
{
    return rect_longer_side(box) > INT64_C(1) << 60;
}

static unsigned plane_count(const struct engine_context *ctx)
{
    return planes_for(rule_states(ctx->pattern->rule));
}

/* The unit of work is a cell of the bit grid, live or not. */
static struct engine_cost cost(const struct engine_context *ctx,
                               const struct pattern_summary *summary, bool running)
{
    (void)running;
    double cells = 0x1p120;
    if (!is_too_large(summary->bounds)) {
        const struct rect area = area_for(&ctx->pattern->grid, summary->bounds, FIRST_MARGIN);
        cells = (double)bitgrid_padded_width(rect_width(area)) * (double)rect_height(area);
    }
    /* A cell takes a bit in each plane. One more is allowed for the cells that are being loaded, or
     * for the copy that is made when the bit grid grows. */
    return (struct engine_cost){
        .units = cells,
        .unit_cost = ctx->pattern->rule->family == FAMILY_TWO_STATE ? 1 : sweep_cost(ctx),
        .bytes = cells * (plane_count(ctx) + 1) / 8};
}

static int64_t safe_generations_in(const struct grid *grid, struct rect area, struct rect box)
{
    int64_t safe_generations = INT64_MAX;
    if (grid->size.width == 0 && !rect_is_empty(box))
        safe_generations = min64(box.left - area.left, area.right - box.right) - 1;
    if (grid->size.height == 0 && !rect_is_empty(box))
        safe_generations =
            min64(safe_generations, min64(box.top - area.top, area.bottom - box.bottom) - 1);
    return safe_generations;
}

static enum status look_for_six(void *context, struct point corner, const struct state_block *block,
                                struct error *err)
{
    (void)corner;
    (void)err;
    struct block sixes;
    state_block_select(block, 6, &sixes);
    *(bool *)context |= !block_is_empty(&sixes);
    return STATUS_OK;
}

static enum status prepare_history(struct dense *dense, const struct engine_context *ctx,
                                   struct cells *source, struct error *err)
{
    bool has_six = false;
    if (cells_have_states(source))
        TRY(cells_visit_states(source, dense->bitgrid.area, look_for_six, &has_six, err));
    if (!has_six)
        return STATUS_OK;
    dense->touches = budget_alloc(ctx->budget, 1, sizeof *dense->touches, err);
    if (!dense->touches)
        return STATUS_LIMIT;
    const unsigned one_to_eight = 0x1fe;
    const struct rule any_neighbour =
        rule_from_counts(one_to_eight, one_to_eight, ctx->pattern->rule->neighbourhood);
    circuits_compile(dense->touches, &any_neighbour, ctx->kernel->rows->lookup_cost);
    return STATUS_OK;
}

static enum status fill(struct dense *dense, const struct engine_context *ctx, struct error *err)
{
    const struct pattern *pattern = ctx->pattern;
    struct rect box = {0};
    if (!grid_is_finite(&pattern->grid))
        TRY(cells_bounds(pattern->cells, &box, err));
    if (!rect_contains(WHOLE_PLANE, box)) /* the copy would leave out what lies beyond */
        return fail_too_far(err);
    if (is_too_large(box))
        return fail_over_budget(ctx->budget, err);
    struct bitgrid *bitgrid = &dense->bitgrid;
    TRY(bitgrid_init(bitgrid, ctx->kernel->rows, area_for(&pattern->grid, box, dense->margin),
                     plane_count(ctx), halo_sides_wrap(&pattern->grid), ctx->budget, err));
    dense->safe_generations = safe_generations_in(&pattern->grid, bitgrid->area, box);
    TRY(halo_init(&dense->halo, &pattern->grid, bitgrid, ctx->budget, err));
    struct watched_cells source = context_watched_cells(ctx);
    if (pattern->rule->family == FAMILY_HISTORY)
        TRY(prepare_history(dense, ctx, &source.cells, err));
    return bitgrid_fill(bitgrid, &source.cells, ctx->budget, err);
}

static enum status load_with_margin(struct cells **out, struct engine_context *ctx, int64_t margin,
                                    struct error *err)
{
    static const struct cells_ops two_states = {
        .population = population, .bounds = bounds, .visit = visit, .free = free_dense};
    static const struct cells_ops many_states = {.population = population,
                                                 .bounds = bounds,
                                                 .visit_states = visit_states,
                                                 .free = free_dense};
    *out = NULL;
    struct dense *dense = budget_alloc(ctx->budget, 1, sizeof *dense, err);
    if (!dense)
        return STATUS_LIMIT;
    dense->cells.ops = plane_count(ctx) == 1 ? &two_states : &many_states;
    dense->budget = ctx->budget;
    dense->margin = margin;
    return cells_hand_over(out, &dense->cells, fill(dense, ctx, err));
}

static enum status load(struct cells **out, struct engine_context *ctx, struct error *err)
{
    return load_with_margin(out, ctx, FIRST_MARGIN, err);
}

/* Most patterns spread far slower than light, so this first measures how much of the margin is
 * really left. Only if that is too little does it move the cells to a larger bit grid. */
static enum status ensure_margin(struct engine_context *ctx, struct error *err)
{
    struct dense *dense = (struct dense *)ctx->pattern->cells;
    struct rect box;
    TRY(bounds(&dense->cells, &box, err));
    dense->safe_generations = safe_generations_in(&ctx->pattern->grid, dense->bitgrid.area, box);
    if (dense->safe_generations >= MIN_SAFE_GENERATIONS)
        return STATUS_OK;
    sweep_buffers_release(&dense->buffers);
    /* A pattern that keeps growing gets more room each time, up to a share of its size. */
    const int64_t max_margin =
        2 * (int64_t)FIRST_MARGIN + min64(rect_width(box), rect_height(box)) / 32;
    struct cells *larger;
    TRY(load_with_margin(&larger, ctx, min64(2 * dense->margin, max_margin), err));
    free_dense(&dense->cells);
    ctx->pattern->cells = larger;
    return STATUS_OK;
}

/* Adds the number of cells updated to `work`. */
static enum status sweep_once(struct engine_context *ctx, int64_t target, double *work,
                              struct error *err)
{
    if (((struct dense *)ctx->pattern->cells)->safe_generations == 0)
        TRY(ensure_margin(ctx, err));
    struct dense *dense = (struct dense *)ctx->pattern->cells;
    struct bitgrid *bitgrid = &dense->bitgrid;
    int64_t done = min64(target - ctx->pattern->generation, dense->safe_generations);
    const struct rule *rule = ctx->pattern->rule;
    const struct plane_rule plane_rule = {rule->family, rule_states(rule), &ctx->circuits,
                                          dense->touches};
    TRY(sweep_advance(ctx, bitgrid, &dense->halo, &plane_rule, &dense->buffers, &done, err));
    dense->safe_generations -= done;
    dense->knows_population = dense->knows_bounds = false;
    ctx->pattern->generation += done;
    *work += (double)done * (double)bitgrid->rows * (double)bitgrid->shape.stride * 64;
    return STATUS_OK;
}

static enum status advance(struct engine_context *ctx, int64_t target, struct error *err)
{
    double work = 0;
    while (ctx->pattern->generation < target) {
        if (work >= CELLS_PER_PAUSE_CHECK) {
            if (context_should_pause(ctx))
                break;
            work = 0;
        }
        TRY(sweep_once(ctx, target, &work, err));
    }
    return STATUS_OK;
}

const struct engine_ops dense_engine = {
    .load = load,
    .advance = advance,
    .cost = cost,
};
