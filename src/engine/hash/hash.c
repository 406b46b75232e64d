/* The hash engine. This file divides a run into steps of 2^exponent generations, and recursion.c
 * takes each step. Steps double as the run goes on, so that there is always a recent generation to
 * report or save, and they shrink when memory is short. */
#include "base/clock.h"
#include "engine/hash/recursion.h"
#include "engine/ops.h"
#include "pattern/tree/tree_private.h"

enum { FIRST_EXPONENT = 4, MAX_EXPONENT = 62 };

struct hash_state {
    int exponent; /* steps are at most 2^exponent generations long */
    double rate;  /* generations a second in the last step, or less if the current one is slower */
    /* The totals for the current step, which may have been paused and resumed. */
    double seconds;
    unsigned collections; /* garbage collections */
};

/* Updates the speed and the step size after an attempt at a step of 2^exponent generations. */
static void adjust_step_size(struct hash_state *state, int exponent, enum status status)
{
    const double rate = (double)(INT64_C(1) << exponent) / (state->seconds + 1e-9);
    const bool can_double = state->collections <= MAX_COLLECTIONS / 3 &&
                            exponent == state->exponent && exponent < MAX_EXPONENT;
    if (status == STATUS_STOPPED)
        state->rate = fmin(rate, state->rate);
    else if (status == STATUS_OK)
        *state = (struct hash_state){.exponent = state->exponent + can_double, .rate = rate};
    else
        *state = (struct hash_state){.exponent = (int)max64(exponent - 2, 0), .rate = state->rate};
}

/* Splits the distance to `target` into steps that are powers of two. The short steps come first,
 * while the pattern is small. */
static enum status advance(struct engine_context *ctx, int64_t target, struct error *err)
{
    struct pattern *pattern = ctx->pattern;
    struct hash_state *state = ctx->state;
    while (pattern->generation < target) {
        const int lowest_bit = __builtin_ctzll((uint64_t)(target - pattern->generation));
        const int exponent = (int)min64(lowest_bit, state->exponent);
        const double start = seconds_worked();
        const enum status status = hashlife_step(ctx, exponent, &state->collections, err);
        state->seconds += seconds_worked() - start;
        adjust_step_size(state, exponent, status);
        if (status == STATUS_OK)
            pattern->generation += INT64_C(1) << exponent;
        else if (status == STATUS_STOPPED)
            break;
        else if (!err->over_budget || exponent == 0)
            return status;
        if (pattern->generation < target && context_should_pause(ctx))
            break;
    }
    return STATUS_OK;
}

static void set_step(struct engine_context *ctx, int exponent)
{
    *(struct hash_state *)ctx->state = (struct hash_state){.exponent = exponent};
}

static enum status load(struct cells **out, struct engine_context *ctx, struct error *err)
{
    struct tree *tree = cells_tree(ctx->pattern->cells);
    *out = NULL;
    struct watched_cells watched = context_watched_cells(ctx);
    if (!tree)
        TRY(tree_from_cells(&tree, &watched.cells, ctx->budget, err));
    /* Any results that the tree holds may have been computed under another rule. */
    for (node_id id = 0; id < tree->nodes.inner.count; id++)
        node_at(&tree->nodes, id)->result_tag = 0;
    set_step(ctx, FIRST_EXPONENT);
    *out = tree_cells(tree);
    return STATUS_OK;
}

static enum status reload(struct cells *earlier, struct engine_context *ctx, struct error *err)
{
    struct tree *tree = cells_tree(earlier);
    struct watched_cells watched = context_watched_cells(ctx);
    TRY(tree_set_root(tree, (struct root){EMPTY_NODE, PLANE_LEVEL}, (struct point){0, 0}, err));
    TRY(tree_add_cells(tree, &watched.cells, err));
    set_step(ctx, FIRST_EXPONENT);
    return STATUS_OK;
}

static bool is_native(struct cells *cells)
{
    return cells_tree(cells) != NULL;
}

static double recent_rate(const struct engine_context *ctx)
{
    return ((const struct hash_state *)ctx->state)->rate;
}

const struct engine_ops hash_engine = {
    .name = "hash",
    .edge_margin = 2048,
    .state_size = sizeof(struct hash_state),
    .load = load,
    .advance = advance,
    .is_native = is_native,
    .rate = recent_rate,
    .set_step = set_step,
    .reload = reload,
};
