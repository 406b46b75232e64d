/* Gosper's HashLife.
 *
 * Nothing travels faster than a cell per generation, so a square of side 2^k determines its central
 * square of half the side for 2^(k-2) generations. That is the node's result. It is found in two
 * rounds: the results of nine overlapping squares of half the side, and then those of four squares
 * made from them. Equal squares are one node (see nodes.h) and a node memoizes its result, so
 * whatever repeats in space or in time is computed once. Nodes of four leaves are the base case,
 * which the kernel computes directly, or state_leaves.c if the cells have states.
 *
 * Most of the time goes into waiting for memory. So the recursion takes a batch of nodes of one
 * level, whose cache misses can overlap, and does each round for all of them together.
 *
 * A node may also advance by fewer generations, so that a step of any length is one pass over the
 * pattern. The first round takes as many as it can and the second takes the rest, or just the
 * centres of the four squares if none are left.
 *
 * A node memoizes one result. A node that spans the whole step is asked only for that. A smaller
 * one is asked both for its full 2^(k-2) generations and for a remainder of the step, and these
 * would evict each other. So the remainder's result is kept in the node's proxy: the square of
 * twice the side that has the node as its NE and SW quadrants. A step of a power of two needs no
 * proxies. */
#include "engine/hash/recursion.h"

#include "engine/hash/state_leaves.h"

enum { EXPONENT_BITS = 6, MAX_MARGIN_DEPTH = 5 };

_Static_assert(STEP_BITS + EXPONENT_BITS + 2 <= 32, "a tag must tell all steps apart");

int64_t most_generations(int level)
{
    return INT64_C(1) << min64(level - 2, MAX_EXPONENT);
}

bool uses_proxy(const struct hash_worker *worker, int level, int64_t generations)
{
    return generations != worker->generations && generations != most_generations(level);
}

/* The tag of a result that is `generations` ahead: that number as an odd factor and a power
 * of two, whether a proxy holds it, and the parity of the generation that it starts from. That is
 * the step's parity, since a second round always follows an even number of generations. */
uint32_t tag_for(const struct hash_worker *worker, int level, int64_t generations)
{
    const int exponent = __builtin_ctzll((uint64_t)generations);
    const uint32_t length = (uint32_t)(generations >> exponent << EXPONENT_BITS | exponent);
    return length << 2 | (uint32_t)uses_proxy(worker, level, generations) << 1 | worker->parity;
}

/* Advances squares of four leaves, and interns the central leaf of each. */
static void step_leaves(struct hash_worker *worker, const struct quad *quads, size_t count,
                        unsigned generations, node_id *ids)
{
    const struct engine_context *ctx = worker->ctx;
    struct leaf middles[MAX_INTERN_BATCH];
    for (size_t i = 0; i < count; i++) {
        const struct leaf *leaves[QUADRANTS];
        for (int q = 0; q < QUADRANTS; q++)
            leaves[q] = leaf_at(worker->nodes, quads[i].at[q]);
        if (worker->leaf_level == STATE_LEAF_LEVEL)
            middles[i] = step_state_leaves(worker->tree->rule, generations, leaves);
        else
            ctx->kernel->squares->step_leaves(&ctx->circuits, worker->parity, generations, leaves,
                                              &middles[i]);
    }
    worker_intern_leaves(worker, middles, count, ids);
}

static NOT_INLINED void base_results(struct hash_worker *worker, const node_id *batch, size_t count,
                                     int64_t generations, node_id *results)
{
    struct quad quads[BATCH];
    for (size_t i = 0; i < count; i++) {
        quads[i] = node_at(worker->nodes, batch[i])->quad;
        for (int q = 0; q < QUADRANTS; q++)
            __builtin_prefetch(leaf_at(worker->nodes, quads[i].at[q]));
    }
    step_leaves(worker, quads, count, (unsigned)generations, results);
}

NOT_INLINED void nine_parts(struct hash_worker *worker, const node_id *batch, size_t count,
                            node_id *parts)
{
    const struct nodes *nodes = worker->nodes;
    struct quad between[BATCH][NEW_PARTS];
    node_id ids[BATCH][NEW_PARTS];
    if (count == 0)
        return;
    for (size_t i = 0; i < count; i++)
        for (int q = 0; q < QUADRANTS; q++)
            prefetch_node(node_at(nodes, node_at(nodes, batch[i])->quad.at[q]));
    for (size_t i = 0; i < count; i++) {
        const node_id *at = node_at(nodes, batch[i])->quad.at;
        const node_id *nw = node_at(nodes, at[NW])->quad.at, *ne = node_at(nodes, at[NE])->quad.at;
        const node_id *sw = node_at(nodes, at[SW])->quad.at, *se = node_at(nodes, at[SE])->quad.at;
        between[i][0] = (struct quad){{nw[NE], ne[NW], nw[SE], ne[SW]}};
        between[i][1] = (struct quad){{nw[SW], nw[SE], sw[NW], sw[NE]}};
        between[i][2] = (struct quad){{nw[SE], ne[SW], sw[NE], se[NW]}};
        between[i][3] = (struct quad){{ne[SW], ne[SE], se[NW], se[NE]}};
        between[i][4] = (struct quad){{sw[NE], se[NW], sw[SE], se[SW]}};
    }
    worker_intern_quads(worker, (struct quad *)between, NEW_PARTS * count, (node_id *)ids);
    for (size_t i = 0; i < count; i++) {
        const node_id *at = node_at(nodes, batch[i])->quad.at, *made = ids[i];
        const node_id all[PARTS] = {at[NW],  made[0], at[NE],  made[1], made[2],
                                    made[3], at[SW],  made[4], at[SE]};
        memcpy(&parts[PARTS * i], all, sizeof all);
    }
}

NOT_INLINED void four_parts(struct hash_worker *worker, node_id *parts, size_t count, int level,
                            bool middles)
{
    struct quad quads[QUADRANTS * BATCH];
    for (size_t i = 0; i < count; i++) {
#pragma GCC unroll 4
        for (size_t q = 0; q < QUADRANTS; q++) {
            const node_id *first = &parts[PARTS * i + q / 2 * 3 + q % 2];
            quads[QUADRANTS * i + q] = (struct quad){{first[0], first[1], first[3], first[4]}};
        }
    }
    if (middles && level == worker->leaf_level) {
        step_leaves(worker, quads, QUADRANTS * count, 0, parts);
        return;
    }
    for (size_t i = 0; middles && i < QUADRANTS * count; i++)
        quads[i] = quad_middle(worker->nodes, quads[i]);
    worker_intern_quads(worker, quads, QUADRANTS * count, parts);
}

/* Computes the results of a batch. It works in `parts`, which is among the GC roots. */
static enum status compute_results(struct hash_worker *worker, const node_id *batch, size_t count,
                                   int level, int64_t generations, struct gc_roots *parts,
                                   node_id *results)
{
    TRY(make_room(worker, NEW_PARTS * count));
    node_id squares[BATCH];
    if (uses_proxy(worker, level, generations)) {
        for (size_t i = 0; i < count; i++)
            squares[i] = node_at(worker->nodes, batch[i])->quad.at[NE];
        batch = squares;
    }
    if (level == worker->leaf_level + 1) {
        base_results(worker, batch, count, generations, results);
        return STATUS_OK;
    }
    const int64_t first_round = min64(generations, most_generations(level - 1));
    const int64_t second_round = generations - first_round;
    nine_parts(worker, batch, count, parts->ids);
    parts->count = PARTS * count;
    TRY(advance_all(worker, parts->ids, parts->count, level - 1, first_round));
    TRY(make_room(worker, NEW_PARTS * count));
    four_parts(worker, parts->ids, count, level - 2, second_round == 0);
    parts->count = QUADRANTS * count;
    if (second_round > 0)
        TRY(advance_all(worker, parts->ids, parts->count, level - 1, second_round));
    TRY(make_room(worker, count));
    worker_intern_quads(worker, (const struct quad *)parts->ids, count, results);
    return STATUS_OK;
}

static enum status compute_batch(struct hash_worker *worker, const struct request *request,
                                 const node_id *batch, size_t count, node_id *results)
{
    node_id parts[PARTS * BATCH];
    struct gc_roots roots = {parts, 0, worker->roots};
    worker->roots = &roots;
    const enum status status = compute_results(worker, batch, count, request->level,
                                               request->generations, &roots, results);
    worker->roots = roots.next;
    return status;
}

static NOT_INLINED enum status replace_by_proxies(struct hash_worker *worker, node_id *ids,
                                                  size_t count)
{
    for (size_t first = 0; first < count; first += BATCH) {
        const size_t length = min_size(BATCH, count - first);
        TRY(make_room(worker, length));
        struct quad quads[BATCH];
        for (size_t i = 0; i < length; i++)
            quads[i] = (struct quad){{[NE] = ids[first + i], [SW] = ids[first + i]}};
        worker_intern_quads(worker, quads, length, &ids[first]);
    }
    return STATUS_OK;
}

enum status advance_all(struct hash_worker *worker, node_id *ids, size_t count, int level,
                        int64_t generations)
{
    if (uses_proxy(worker, level, generations))
        TRY(replace_by_proxies(worker, ids, count));
    const struct request request = {
        compute_batch, BATCH, level, generations, tag_for(worker, level, generations), NULL};
    return replace_by_results(worker, ids, count, &request);
}

enum { WEST = 1, EAST = 2, NORTH = 4, SOUTH = 8, ALL_SIDES = 15 };

/* Whether a margin along the given sides of a node is empty. Its width is the node's side divided
 * by 2^depth, and at least that of a leaf. */
static bool margin_is_empty(const struct nodes *nodes, node_id node, unsigned sides, int depth)
{
    static const unsigned sides_of[QUADRANTS] = {
        [NW] = NORTH | WEST, [NE] = NORTH | EAST, [SW] = SOUTH | WEST, [SE] = SOUTH | EAST};
    if (node == EMPTY_NODE || sides == 0)
        return true;
    if (depth == 0)
        return false;
    for (int q = 0; q < QUADRANTS; q++)
        if (!margin_is_empty(nodes, node_at(nodes, node)->quad.at[q], sides & sides_of[q],
                             depth - 1))
            return false;
    return true;
}

/* The level of a root whose result holds the whole pattern after the step. In a short step the
 * levels above the pattern are much of the work, so this adds only one if it can. */
static int level_for_step(const struct hash_worker *worker, struct root root)
{
    const int exponent =
        worker->generations == 1 ? 0 : 64 - __builtin_clzll((uint64_t)worker->generations - 1);
    const int depth = (int)min64(MAX_MARGIN_DEPTH, root.level - max64(exponent, LEAF_LEVEL));
    if (depth > 0 && margin_is_empty(worker->nodes, root.node, ALL_SIDES, depth))
        return root.level + 1;
    /* The pattern starts in the middle quarter, and cannot leave the middle half. */
    return (int)max64(root.level + 2, exponent + 3);
}

static enum status advance_root(struct hash_worker *worker, void *context)
{
    struct root *root = context;
    return advance_all(worker, &root->node, 1, root->level, worker->generations);
}

enum status step_tree(struct engine_context *ctx, int64_t generations, worker_task_fn *task,
                      struct collector *collector, struct error *err)
{
    struct hash_worker worker = worker_for_step(ctx, generations, collector, err);
    TRY(make_room(&worker, NODES_FOR_ROOT));
    struct root root = worker.tree->root;
    TRY(tree_widen(worker.tree, &root, level_for_step(&worker, root), err));
    worker.roots = &(struct gc_roots){&root.node, 1, NULL};
    TRY(run_with_workers(&worker, task, &root));
    TRY(make_room(&worker, NODES_FOR_ROOT));
    root.level--;
    return tree_set_root(worker.tree, root, (struct point){0, 0}, err);
}

enum status hashlife_step(struct engine_context *ctx, int64_t generations,
                          struct collector *collector, struct error *err)
{
    return step_tree(ctx, generations, advance_root, collector, err);
}
