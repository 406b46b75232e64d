#include "engine/context.h"

#include "base/clock.h"

enum { BLOCKS_PER_PAUSE_CHECK = 256 };

bool context_should_pause(struct engine_context *ctx)
{
    if (!watch_lets_go_on(&ctx->watch, ctx->pattern->generation))
        ctx->stopped = true;
    return ctx->stopped || seconds_now() >= ctx->deadline;
}

struct watched_visit {
    const struct engine_context *ctx;
    block_visitor *visitor;
    state_visitor *state_visitor;
    void *context;
    size_t blocks;
};

static bool must_stop(struct watched_visit *visit)
{
    return ++visit->blocks % BLOCKS_PER_PAUSE_CHECK == 0 &&
           !watch_lets_go_on(&visit->ctx->watch, visit->ctx->pattern->generation);
}

static enum status visit_block(void *context, struct point corner, const struct block *block,
                               struct error *err)
{
    struct watched_visit *visit = context;
    return must_stop(visit) ? STATUS_STOPPED : visit->visitor(visit->context, corner, block, err);
}

static enum status visit_state_block(void *context, struct point corner,
                                     const struct state_block *block, struct error *err)
{
    struct watched_visit *visit = context;
    return must_stop(visit) ? STATUS_STOPPED
                            : visit->state_visitor(visit->context, corner, block, err);
}

static enum status visit_watched(struct cells *cells, struct rect window, block_visitor *visitor,
                                 void *context, struct error *err)
{
    struct watched_visit visit = {((struct watched_cells *)cells)->ctx, visitor, NULL, context, 0};
    struct cells *inner = visit.ctx->pattern->cells;
    return inner->ops->visit(inner, window, visit_block, &visit, err);
}

static enum status visit_watched_states(struct cells *cells, struct rect window,
                                        state_visitor *visitor, void *context, struct error *err)
{
    struct watched_visit visit = {((struct watched_cells *)cells)->ctx, NULL, visitor, context, 0};
    struct cells *inner = visit.ctx->pattern->cells;
    return inner->ops->visit_states(inner, window, visit_state_block, &visit, err);
}

struct watched_cells context_watched_cells(const struct engine_context *ctx)
{
    static const struct cells_ops two_states = {.visit = visit_watched};
    static const struct cells_ops many_states = {.visit_states = visit_watched_states};
    const bool has_states = cells_have_states(ctx->pattern->cells);
    return (struct watched_cells){{has_states ? &many_states : &two_states}, ctx};
}

struct leaf context_step_square(const struct engine_context *ctx, const uint32_t rows[SQUARE_SIDE],
                                unsigned generations)
{
    struct leaf leaves[4] = {0}, middle;
    for (unsigned y = 0; y < SQUARE_SIDE; y++) {
        struct leaf *west = &leaves[y < LEAF_SIDE ? 0 : 2];
        leaf_add_row(west, y % LEAF_SIDE, (uint16_t)rows[y]);
        leaf_add_row(west + 1, y % LEAF_SIDE, (uint16_t)(rows[y] >> LEAF_SIDE));
    }
    const struct leaf *const quadrants[] = {&leaves[0], &leaves[1], &leaves[2], &leaves[3]};
    ctx->kernel->squares->step_leaves(&ctx->circuits, context_parity(ctx), generations, quadrants,
                                      &middle);
    return middle;
}
