/* The hash engine: Gosper's HashLife.
 *
 * Nothing travels faster than a cell per generation, so a square of side 2^k decides its middle
 * half for 2^(k-2) generations. That future is found from the futures of nine overlapping squares
 * of half the side, and then of four squares made from those. Equal squares are one node (see
 * nodes.h) and a node remembers its future, so whatever repeats in space or in time is computed
 * once. Nodes of 32x32 cells go straight through the kernel.
 *
 * A step is 2^exponent generations. Squares too small for it go as far as they can; larger ones
 * skip the second round. Any count is a sum of such steps. */
#include "base/clock.h"
#include "engine/run.h"
#include "pattern/tree_private.h"

enum {
    BASE_LEVEL = LEAF_LEVEL + 1,
    /* A step of 2^62 needs a root three levels higher. */
    LEVELS = PLANE_LEVEL + 3,
    FIRST_EXPONENT = 4,
    NODES_PER_ROUND = 9,
    FUTURES_BETWEEN_PAUSES = 256,
    /* With more collections than this, a step loses its memory faster than it can use it. */
    MOST_COLLECTIONS = 6,
};

/* The ids that a level of the recursion is working on, where a collection can update them. */
struct frame {
    node_id self;
    node_id parts[NODES_PER_ROUND];
};

struct step {
    struct run *run;
    struct tree *tree;
    struct nodes *nodes;
    int exponent;
    uint32_t tags[LEVELS]; /* which future each level wants: its length and starting parity */
    unsigned until_pause;
    enum status status; /* once it is not OK, ids mean nothing */
    struct error *err;
    struct frame frames[LEVELS]; /* the first holds the tree's root */
};

static size_t free_share(const struct shelf *shelf, size_t whole)
{
    return (shelf->capacity - shelf->count) * whole / shelf->capacity;
}

static size_t percent_free(const struct nodes *nodes)
{
    return min_size(free_share(&nodes->leaves, 100), free_share(&nodes->inner, 100));
}

static void collect(struct step *step, bool keep_futures)
{
    const size_t root_count = LEVELS * (sizeof(struct frame) / sizeof(node_id));
    step->frames->self = step->tree->root.node;
    memo_clear(&step->tree->populations);
    nodes_collect(step->nodes, (node_id *)step->frames, root_count, keep_futures);
    step->tree->root.node = step->frames->self;
}

/* Collects garbage only when the budget allows no more nodes: until then it may yet be useful. */
static enum status find_room(struct step *step, size_t count)
{
    const enum status status = nodes_grow(step->nodes, count, step->err);
    if (status == STATUS_OK || !step->err->over_budget)
        return status;
    if (++step->run->pace.collections > MOST_COLLECTIONS && step->exponent > 0)
        return status;
    collect(step, true);
    if (percent_free(step->nodes) < 40)
        collect(step, false);
    return percent_free(step->nodes) >= 5 && nodes_have_room(step->nodes, count) ? STATUS_OK
                                                                                 : status;
}

/* May renumber everything: only the ids in frames stay valid. */
static inline bool make_room(struct step *step)
{
    if (!nodes_have_room(step->nodes, NODES_PER_ROUND))
        step->status = find_room(step, NODES_PER_ROUND);
    return step->status == STATUS_OK;
}

static inline node_id step_leaves(struct step *step, struct quad quad, unsigned generations)
{
    const struct run *run = step->run;
    const struct leaf *leaves[QUADRANTS];
    for (int q = 0; q < QUADRANTS; q++)
        leaves[q] = leaf_at(step->nodes, quad.at[q]);
    struct leaf middle;
    run->kernel->squares->step_leaves(&run->circuits, run_parity(run), generations, leaves,
                                      &middle);
    return intern_leaf(step->nodes, &middle);
}

/* Cache misses in the index are most of the cost, so a round's are all started at once. */
static inline void intern_all(struct nodes *nodes, const struct quad *quads, int count,
                              node_id *ids)
{
    uint32_t hashes[NODES_PER_ROUND];
#pragma GCC unroll 9
    for (int i = 0; i < count; i++) {
        hashes[i] = quad_hash(quads[i]);
        __builtin_prefetch(first_slot(&nodes->inner, hashes[i]));
    }
#pragma GCC unroll 9
    for (int i = 0; i < count; i++)
        ids[i] = intern_hashed_quad(nodes, quads[i], hashes[i]);
}

/* The nine overlapping squares of half the side, in reading order. */
static inline void nine_parts(struct nodes *nodes, struct quad quad, node_id parts[9])
{
    const struct quad nw = node_at(nodes, quad.at[NW])->quad,
                      ne = node_at(nodes, quad.at[NE])->quad;
    const struct quad sw = node_at(nodes, quad.at[SW])->quad,
                      se = node_at(nodes, quad.at[SE])->quad;
    const struct quad between[] = {
        {{nw.at[NE], ne.at[NW], nw.at[SE], ne.at[SW]}},
        {{nw.at[SW], nw.at[SE], sw.at[NW], sw.at[NE]}},
        {{nw.at[SE], ne.at[SW], sw.at[NE], se.at[NW]}},
        {{ne.at[SW], ne.at[SE], se.at[NW], se.at[NE]}},
        {{sw.at[NE], se.at[NW], sw.at[SE], se.at[SW]}},
    };
    node_id ids[COUNT_OF(between)];
    intern_all(nodes, between, COUNT_OF(between), ids);
    const node_id all[9] = {quad.at[NW], ids[0],      quad.at[NE], ids[1],     ids[2],
                            ids[3],      quad.at[SW], ids[4],      quad.at[SE]};
    memcpy(parts, all, sizeof all);
}

static inline void four_quads(const node_id parts[9], struct quad quads[QUADRANTS])
{
#pragma GCC unroll 4
    for (int q = 0; q < QUADRANTS; q++) {
        const node_id *first = &parts[q / 2 * 3 + q % 2];
        quads[q] = (struct quad){{first[0], first[1], first[3], first[4]}};
    }
}

static node_id compute_future(struct step *step, node_id id, int level);

/* Replaces squares of `level` by their futures. */
static inline bool advance_parts(struct step *step, node_id *parts, int count, int level)
{
    const uint32_t tag = step->tags[level];
    for (int i = 0; i < count; i++) {
        const struct node *node = node_at(step->nodes, parts[i]);
        if (node->future_tag == tag || parts[i] == EMPTY_NODE) {
            parts[i] = node->future;
            continue;
        }
        const node_id future = compute_future(step, parts[i], level);
        if (step->status != STATUS_OK)
            return false;
        parts[i] = future;
    }
    return make_room(step);
}

static inline node_id future_by_parts(struct step *step, struct frame *frame, int level)
{
    struct nodes *nodes = step->nodes;
    nine_parts(nodes, node_at(nodes, frame->self)->quad, frame->parts);
    if (!advance_parts(step, frame->parts, 9, level - 1))
        return EMPTY_NODE;
    struct quad quads[QUADRANTS], result;
    four_quads(frame->parts, quads);
    if (level - 2 <= step->exponent) {
        intern_all(nodes, quads, QUADRANTS, frame->parts);
        if (!advance_parts(step, frame->parts, QUADRANTS, level - 1))
            return EMPTY_NODE;
        memcpy(&result, frame->parts, sizeof result);
    } else {
        for (int q = 0; q < QUADRANTS; q++)
            result.at[q] = level - 2 == LEAF_LEVEL
                               ? step_leaves(step, quads[q], 0)
                               : intern_quad(nodes, quad_middle(nodes, quads[q]));
    }
    return intern_quad(nodes, result);
}

static node_id compute_future(struct step *step, node_id id, int level)
{
    if (--step->until_pause == 0) {
        step->until_pause = FUTURES_BETWEEN_PAUSES;
        /* A paused step starts again from what it remembers, which a collection has thinned. */
        struct run *run = step->run;
        if (run_should_pause(run) && (run->stopped || run->pace.collections == 0))
            step->status = STATUS_STOPPED;
    }
    struct frame *frame = &step->frames[level];
    frame->self = id;
    if (step->status != STATUS_OK || !make_room(step))
        return EMPTY_NODE;
    const node_id future = level > BASE_LEVEL
                               ? future_by_parts(step, frame, level)
                               : step_leaves(step, node_at(step->nodes, frame->self)->quad,
                                             1U << min64(step->exponent, BASE_LEVEL - 2));
    if (step->status == STATUS_OK) {
        struct node *node = node_at(step->nodes, frame->self);
        node->future = future;
        node->future_tag = step->tags[level];
    }
    return future;
}

static enum status reserve_for_root(struct step *step)
{
    const size_t count = (size_t)(QUADRANTS + 1) * LEVELS;
    return nodes_have_room(step->nodes, count) ? STATUS_OK : find_room(step, count);
}

/* STATUS_STOPPED and a lack of memory leave the tree as it was, but for what it has learnt. */
static enum status take_step(struct step *step)
{
    const unsigned parity = step->run->circuits.alternate ? run_parity(step->run) : 0;
    for (int level = BASE_LEVEL; level < LEVELS; level++)
        step->tags[level] = 1 + 2 * (uint32_t)min64(level - 2, step->exponent) + parity;
    TRY(reserve_for_root(step));
    /* The pattern starts in the middle quarter, and cannot leave the middle half. */
    struct root root = step->tree->root;
    TRY(tree_widen(step->tree, &root, (int)max64(root.level + 2, step->exponent + 3), step->err));
    node_id *held = step->frames->parts;
    *held = root.node;
    if (!advance_parts(step, held, 1, root.level))
        return step->status;
    TRY(reserve_for_root(step));
    return tree_set_root(step->tree, (struct root){*held, root.level - 1}, (struct point){0, 0},
                         step->err);
}

static void adjust_pace(struct pace *pace, const struct step *step, enum status status)
{
    const double rate = (double)(INT64_C(1) << step->exponent) / (pace->seconds + 1e-9);
    if (status == STATUS_STOPPED) {
        pace->rate = rate < pace->rate ? rate : pace->rate;
        return;
    }
    const bool can_double =
        pace->collections <= 1 && step->exponent == pace->exponent && pace->exponent < 62;
    if (status == STATUS_OK)
        *pace = (struct pace){.exponent = pace->exponent + can_double, .rate = rate};
    else
        *pace = (struct pace){.exponent = (int)max64(step->exponent - 2, 0), .rate = pace->rate};
}

/* Steps double as the run goes on, so that there is always a recent generation to report or save.
 * The count's low bits go first, while the pattern is small. */
static enum status advance(struct run *run, int64_t target, struct error *err)
{
    struct pattern *pattern = run->pattern;
    struct tree *tree = cells_tree(pattern->cells);
    while (pattern->generation < target) {
        const int lowest_bit = __builtin_ctzll((uint64_t)(target - pattern->generation));
        struct step step = {run,
                            tree,
                            &tree->nodes,
                            (int)min64(lowest_bit, run->pace.exponent),
                            .until_pause = FUTURES_BETWEEN_PAUSES,
                            .err = err};
        const double start = seconds_worked();
        const enum status status = take_step(&step);
        run->pace.seconds += seconds_worked() - start;
        adjust_pace(&run->pace, &step, status);
        if (status == STATUS_OK)
            pattern->generation += INT64_C(1) << step.exponent;
        else if (status == STATUS_STOPPED)
            break;
        else if (!err->over_budget || step.exponent == 0)
            return status;
        if (pattern->generation < target && run_should_pause(run))
            break;
    }
    return STATUS_OK;
}

static enum status load(struct cells **out, struct run *run, struct error *err)
{
    run->pace = (struct pace){.exponent = FIRST_EXPONENT};
    struct tree *tree = cells_tree(run->pattern->cells);
    *out = NULL;
    if (!tree)
        TRY(tree_from_cells(&tree, run->pattern->cells, run->budget, err));
    /* The tree may have been run under another rule. */
    for (node_id id = 0; id < tree->nodes.inner.count; id++)
        node_at(&tree->nodes, id)->future_tag = 0;
    *out = tree_cells(tree);
    return STATUS_OK;
}

const struct method hash_method = {load, advance};
