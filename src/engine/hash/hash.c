/* The hash and stream engines. This file divides a run into steps, and recursion.c or
 * stream/stream.c takes each step. Steps double as the run goes on, so that there is always a
 * recent generation to report or save, and they shrink when memory is short. */
#include "base/clock.h"
#include "engine/hash/recursion.h"
#include "engine/ops.h"
#include "engine/stream/stream.h"
#include "pattern/tree/tree_private.h"
#include "rule/decision_tree.h"

enum {
    FIRST_EXPONENT = 4,
    /* A stall is STALLED_STEPS steps in a row that each make at least this many nodes. */
    MIN_STALLED_NODES = 1 << 14,
    MIN_NODES_PER_LEAF = 32,
    STALLED_STEPS = 3,
    /* After a step with more garbage collections, the step size does not grow. */
    MAX_COLLECTIONS_TO_DOUBLE = MAX_COLLECTIONS / 6,
};

/* The steps in a row that have made about as many new nodes for each generation. */
struct stall {
    double nodes_per_generation; /* in the last step */
    unsigned steps;
    int first_exponent;
};

struct hash_state {
    int exponent; /* steps are at most 2^exponent generations long */
    double rate;  /* generations a second in the last step, or less if the current one is slower */
    struct stall stall;
    /* The totals for the current step, which may have been paused and resumed. */
    double seconds;
    double new_nodes, new_leaves; /* net of what has been collected */
    struct collector collector;
};

/* Extends the stall by the step just taken, or ends it. Many new leaves mean chaos, and a sudden
 * rise in new nodes may be brief, so neither is a stall. A step that collected garbage cannot count
 * its new nodes, and changes nothing. */
static struct stall stall_after_step(const struct hash_state *state, int64_t step, int exponent)
{
    const struct stall last = state->stall;
    if (state->collector.collections > 0)
        return last;
    const double each = state->new_nodes / (double)step;
    if (state->new_nodes < fmax(MIN_STALLED_NODES, MIN_NODES_PER_LEAF * state->new_leaves) ||
        each < 0.7 * last.nodes_per_generation || each > 2 * last.nodes_per_generation)
        return (struct stall){.nodes_per_generation = each};
    return (struct stall){each, last.steps + 1, last.steps > 0 ? last.first_exponent : exponent};
}

/* Updates the speed and the step size after an attempt at a step. */
static void adjust_step_size(struct hash_state *state, int64_t step, enum status status)
{
    const double rate = (double)step / (state->seconds + 1e-9);
    const int exponent = 63 - __builtin_clzll((uint64_t)step);
    const bool can_double = state->collector.collections <= MAX_COLLECTIONS_TO_DOUBLE &&
                            exponent == state->exponent && exponent < MAX_EXPONENT;
    if (status == STATUS_STOPPED)
        state->rate = fmin(rate, state->rate);
    else if (status == STATUS_OK)
        *state = (struct hash_state){.exponent = state->exponent + can_double,
                                     .rate = rate,
                                     .stall = stall_after_step(state, step, exponent)};
    else
        *state = (struct hash_state){.exponent = (int)max64(exponent - 2, 0), .rate = state->rate};
}

/* The remainder of the distance, modulo the longest step, is taken first, while the pattern is
 * small. Once the longest step exceeds the distance between frames, each frame is one step and can
 * use the results of the last. */
static int64_t next_step(const struct hash_state *state, int64_t distance)
{
    const int exponent =
        (int)min64(state->exponent, __builtin_ctzll((uint64_t)distance) + STEP_BITS);
    const int64_t longest = INT64_C(1) << exponent, remainder = distance & (longest - 1);
    return remainder > 0 ? remainder : longest;
}

/* CPU time leaves out the waits on a busy machine, but reading it takes a system call. A step that
 * is expected to be quick is unlikely to wait, and is not worth that call. */
static bool is_quick(const struct hash_state *state, int64_t step)
{
    const double quick_seconds = 2e-4;
    return (double)step < quick_seconds * state->rate;
}

typedef enum status step_fn(struct engine_context *ctx, int64_t generations,
                            struct collector *collector, struct error *err);

static enum status advance_by(step_fn *take_step, struct engine_context *ctx, int64_t target,
                              struct error *err)
{
    struct pattern *pattern = ctx->pattern;
    struct hash_state *state = ctx->state;
    while (pattern->generation < target) {
        const int64_t step = next_step(state, target - pattern->generation);
        state->collector.is_shortest_step = step == 1;
        double (*const read_clock)(void) = is_quick(state, step) ? seconds_now : seconds_worked;
        const struct nodes *nodes = &tree_of(pattern->cells)->nodes;
        const size_t inner = nodes->inner.count, leaves = nodes->leaves.count;
        const double start = read_clock();
        const enum status status = take_step(ctx, step, &state->collector, err);
        state->seconds += read_clock() - start;
        state->new_nodes += (double)nodes->inner.count - (double)inner;
        state->new_leaves += (double)nodes->leaves.count - (double)leaves;
        adjust_step_size(state, step, status);
        if (status == STATUS_OK)
            pattern->generation += step;
        else if (status == STATUS_STOPPED)
            break;
        else if (!err->over_budget || step == 1)
            return status;
        if (pattern->generation < target && context_should_pause(ctx))
            break;
    }
    return STATUS_OK;
}

static enum status advance_hash(struct engine_context *ctx, int64_t target, struct error *err)
{
    return advance_by(hashlife_step, ctx, target, err);
}

static enum status advance_stream(struct engine_context *ctx, int64_t target, struct error *err)
{
    return advance_by(streamlife_step, ctx, target, err);
}

static void set_step(struct engine_context *ctx, int exponent)
{
    *(struct hash_state *)ctx->state = (struct hash_state){.exponent = exponent};
}

/* Adds the pattern's cells to an empty tree. Compressed cells are copied node by node. */
static enum status fill(struct tree *tree, struct engine_context *ctx, struct error *err)
{
    struct cells *cells = ctx->pattern->cells;
    struct watched_cells watched = context_watched_cells(ctx);
    return tree_add_cells(tree, cells_are_compressed(cells) ? cells : &watched.cells, err);
}

/* Finds or makes the tree of the pattern's cells. One that it makes is in *out even on failure. */
static enum status find_tree(struct tree **out, struct engine_context *ctx, struct error *err)
{
    const unsigned plane_count = tree_planes_for(ctx->pattern->rule);
    *out = tree_of(ctx->pattern->cells);
    if (*out && (*out)->plane_count == plane_count)
        return STATUS_OK;
    TRY(tree_new_with_planes(out, plane_count, ctx->budget, err));
    return fill(*out, ctx, err);
}

/* Forgets the results that the tree holds, unless they are known to be those of this rule. */
static enum status set_rule(struct tree *tree, struct engine_context *ctx, struct error *err)
{
    const uint64_t *table = ctx->pattern->rule->table;
    if (!tree_has_states(tree) && memcmp(tree->rule_table, table, sizeof tree->rule_table) == 0)
        return STATUS_OK;
    memcpy(tree->rule_table, table, sizeof tree->rule_table);
    for (node_id id = 0; id < tree->nodes.inner.count; id++)
        node_at(&tree->nodes, id)->cached.tag = 0;
    if (!tree_has_states(tree))
        return STATUS_OK;
    struct decision_tree *rule;
    TRY(decision_tree_for_rule(&rule, ctx->pattern->rule, ctx->budget, err));
    budget_free(tree->rule);
    tree->rule = rule;
    return STATUS_OK;
}

static enum status load(struct cells **out, struct engine_context *ctx, struct error *err)
{
    struct tree *tree;
    enum status status = find_tree(&tree, ctx, err);
    if (status == STATUS_OK)
        status = set_rule(tree, ctx, err);
    if (status == STATUS_OK)
        set_step(ctx, FIRST_EXPONENT);
    else if (tree_cells(tree) != ctx->pattern->cells)
        cells_free(tree_cells(tree));
    *out = status == STATUS_OK ? tree_cells(tree) : NULL;
    return status;
}

static enum status reload(struct cells *earlier, struct engine_context *ctx, struct error *err)
{
    struct tree *tree = tree_of(earlier);
    TRY(tree_set_root(tree, (struct root){EMPTY_NODE, PLANE_LEVEL}, (struct point){0, 0}, err));
    TRY(fill(tree, ctx, err));
    set_step(ctx, FIRST_EXPONENT);
    return STATUS_OK;
}

static bool is_native(struct cells *cells)
{
    return cells_are_compressed(cells);
}

static struct engine_pace pace(const struct engine_context *ctx)
{
    const struct hash_state *state = ctx->state;
    return (struct engine_pace){state->rate, state->exponent,
                                state->stall.steps >= STALLED_STEPS ? state->stall.first_exponent
                                                                    : 0};
}

const struct engine_ops hash_engine = {
    .edge_margin = 2048,
    .state_size = sizeof(struct hash_state),
    .load = load,
    .advance = advance_hash,
    .is_native = is_native,
    .pace = pace,
    .set_step = set_step,
    .reload = reload,
    .variant = ENGINE_STREAM,
};

/* StreamLife's test for passing streams relies on empty space staying empty. */
static bool lacks_b0(const struct pattern *pattern)
{
    return !rule_next(pattern->rule, 0);
}

const struct engine_ops stream_engine = {
    .supports = lacks_b0,
    .edge_margin = 2048,
    .state_size = sizeof(struct hash_state),
    .load = load,
    .advance = advance_stream,
    .is_native = is_native,
    .pace = pace,
    .set_step = set_step,
    .reload = reload,
    .variant = ENGINE_HASH,
    .only_after_stall = true,
};
