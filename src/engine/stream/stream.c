/* Adam P. Goucher's StreamLife.
 *
 * Where two streams of ships run side by side in opposite directions, HashLife meets a new node for
 * each of their relative positions, so its work is the product of their lengths. Here a square is
 * a pair of layers, and its cells are their union. The back layer has what is known to travel
 * north-west, north, north-east or west, and the front layer has the rest. If the layers provably
 * pass each other, HashLife advances each alone, and the work is the sum of the lengths. Other
 * pairs go through HashLife's two rounds in lockstep, down to MERGE_LEVEL, where the layers are
 * merged. Below that, first rounds are plain HashLife. Last rounds go on down to squares of 32x32,
 * and the result of each goes to the layer that suits the square.
 *
 * So stepping sorts the cells. Each step starts with all of them in front, and ends by merging the
 * layers. Which layer holds a cell affects only speed. The result is right if the test for passing
 * is sound, which is shown below.
 *
 * Call the cells at least m from a square's edges its m-interior. The square determines its
 * g-interior at generation g, and its result lies within that. A layer travels by v if its whole
 * 4-interior at generation 4 equals generation 0 moved by v. The moves are those of gliders and of
 * c/2 ships. A 32x32 square is tested cell by cell. A larger one travels if its nine overlapping
 * parts do, since their 4-interiors cover its own.
 *
 * 1. Such a layer's 4n-interior at generation 4n is generation 0 moved by nv. By induction: a cell
 *    of the next interior depends on cells within 4, which are generation 0 moved by nv. So it is
 *    generation 4 moved by nv, from a place in the 4-interior, as v is less than 4 cells long.
 * 2. Without B0, a live cell has a live cell beside it a generation before. So at any generation g,
 *    each live cell of the g-interior is within 3 of a live cell at a multiple of four generations,
 *    and so within 3 of the line along v through a live cell of generation 0. Lanes record all such
 *    cells, also those at the edges, where nothing was tested.
 * 3. Cells in one 3x3 area are within 2 of each other. So if it holds cells of both layers, their
 *    lines come within 3 + 2 + 3 = 8 in x and y, which is 16 in x + y or x - y. Lanes are 8 wide.
 *    Layers pass if they travel along one axis, and a whole lane is free between any two of theirs,
 *    or two lanes on a diagonal.
 * 4. Then each 3x3 area that the result depends on is empty in one layer. Without B0 its centre
 *    stays dead in that layer, and does in the other what it does in the union.
 *
 * Step 2 covers every generation, so a step may have any length. Nothing is assumed about what the
 * cells are, so this holds for every two-state rule of range 1 without B0. */
#include "engine/stream/stream.h"

#include "engine/stream/summary.h"

/* Smaller squares start with all their cells in front. Two streams have few relative positions in
 * such a square, so keeping them apart would cost more than it saves. */
enum { MERGE_LEVEL = 9 };

/* The two layers of some squares. They are among the GC roots from begin_layers to end_layers. */
struct layers {
    node_id front[MAX_PAIRS], back[MAX_PAIRS];
    struct gc_roots front_roots, back_roots;
};

static void set_count(struct layers *layers, size_t count)
{
    layers->front_roots.count = layers->back_roots.count = count;
}

static void begin_layers(struct hash_worker *worker, struct layers *layers)
{
    layers->back_roots = (struct gc_roots){layers->back, 0, worker->roots};
    layers->front_roots = (struct gc_roots){layers->front, 0, &layers->back_roots};
    worker->roots = &layers->front_roots;
}

static enum status end_layers(struct hash_worker *worker, const struct layers *layers,
                              enum status status)
{
    worker->roots = layers->back_roots.next;
    return status;
}

/* Makes a node of each four ids in `quadrants`, which is among the GC roots. */
static enum status join_all(struct hash_worker *worker, const node_id *quadrants, size_t count,
                            node_id *ids)
{
    TRY(make_room(worker, count));
    worker_intern_quads(worker, (const struct quad *)quadrants, count, ids);
    return STATUS_OK;
}

static NOT_INLINED enum status merge_leaves(struct hash_worker *worker, struct layers *layers,
                                            size_t count)
{
    TRY(make_room(worker, count));
    struct leaf leaves[QUADRANTS * PAIR_BATCH];
    for (size_t i = 0; i < count; i++) {
        leaves[i] = *leaf_at(worker->nodes, layers->front[i]);
        const struct leaf *back = leaf_at(worker->nodes, layers->back[i]);
        for (unsigned y = 0; y < LEAF_SIDE; y++)
            leaf_add_row(&leaves[i], y, leaf_row(back, y));
    }
    worker_intern_leaves(worker, leaves, count, layers->front);
    return STATUS_OK;
}

static enum status merge_all(struct hash_worker *worker, node_id *front, const node_id *back,
                             size_t count, int level);

static enum status compute_unions(struct hash_worker *worker, const struct memoized *function,
                                  node_id *front, node_id *back, size_t count)
{
    struct layers parts;
    begin_layers(worker, &parts);
    bool has_both[PAIR_BATCH];
    for (size_t i = 0; i < count; i++) {
        has_both[i] = front[i] != EMPTY_NODE && back[i] != EMPTY_NODE;
        const struct node *one = node_at(worker->nodes, has_both[i] ? front[i] : EMPTY_NODE);
        const struct node *other = node_at(worker->nodes, has_both[i] ? back[i] : EMPTY_NODE);
        memcpy(&parts.front[QUADRANTS * i], &one->quad, sizeof one->quad);
        memcpy(&parts.back[QUADRANTS * i], &other->quad, sizeof other->quad);
        if (back[i] == EMPTY_NODE)
            back[i] = front[i];
    }
    set_count(&parts, QUADRANTS * count);
    enum status status =
        function->level == BASE_LEVEL
            ? merge_leaves(worker, &parts, QUADRANTS * count)
            : merge_all(worker, parts.front, parts.back, QUADRANTS * count, function->level - 1);
    if (status == STATUS_OK)
        status = join_all(worker, parts.front, count, front);
    for (size_t i = 0; i < count; i++)
        front[i] = has_both[i] ? front[i] : back[i];
    return end_layers(worker, &parts, status);
}

/* Replaces the front layers by the unions of both. */
static enum status merge_all(struct hash_worker *worker, node_id *front, const node_id *back,
                             size_t count, int level)
{
    const struct memoized function = {compute_unions, PROXY_UNION, UNION_TAG, level, 0};
    return apply_memoized(worker, &function, front, back, count);
}

static enum status advance_pairs(struct hash_worker *worker, struct layers *layers, int level,
                                 int64_t generations);

/* HashLife's two rounds, on both layers. */
static enum status advance_together(struct hash_worker *worker, const struct memoized *step,
                                    node_id *front, node_id *back, size_t count,
                                    struct layers *parts)
{
    const int64_t first_round = min64(step->generations, most_generations(step->level - 1));
    const int64_t second_round = step->generations - first_round;
    if (step->level == MERGE_LEVEL) {
        TRY(merge_all(worker, front, back, count, MERGE_LEVEL));
        memset(back, 0, count * sizeof *back);
    }
    TRY(make_room(worker, 2 * NEW_PARTS * count));
    nine_parts(worker, front, count, parts->front);
    nine_parts(worker, back, count, parts->back);
    set_count(parts, PARTS * count);
    if (step->level <= MERGE_LEVEL && second_round > 0)
        TRY(advance_all(worker, parts->front, PARTS * count, step->level - 1, first_round));
    else
        TRY(advance_pairs(worker, parts, step->level - 1, first_round));
    TRY(make_room(worker, 2 * NEW_PARTS * count));
    four_parts(worker, parts->front, count, step->level - 2, second_round == 0);
    four_parts(worker, parts->back, count, step->level - 2, second_round == 0);
    set_count(parts, QUADRANTS * count);
    if (second_round > 0)
        TRY(advance_pairs(worker, parts, step->level - 1, second_round));
    TRY(join_all(worker, parts->front, count, front));
    return join_all(worker, parts->back, count, back);
}

static void swap_ids(node_id *a, node_id *b)
{
    const node_id id = *a;
    *a = *b;
    *b = id;
}

/* Finds the pairs whose layers can advance separately, and moves them to the start. Pair i comes
 * from place origin[i]. One with an empty layer gets its cells into the layer that suits them. */
static enum status find_separable(struct hash_worker *worker, int level, node_id *front,
                                  node_id *back, size_t count, struct layers *summaries,
                                  uint8_t *origin, size_t *separable)
{
    memcpy(summaries->front, front, count * sizeof *front);
    memcpy(summaries->back, back, count * sizeof *back);
    set_count(summaries, count);
    TRY(summarize_all(worker, summaries->front, count, level));
    TRY(summarize_all(worker, summaries->back, count, level));
    node_id pairs[PAIR_BATCH][2];
    size_t start = 0, end = count;
    for (size_t i = 0; i < count; i++) {
        const node_id in_front = summaries->front[i], in_back = summaries->back[i];
        const bool is_separable =
            level == BASE_LEVEL || pass_each_other(worker->nodes, in_front, in_back);
        if (is_separable &&
            (front[i] == EMPTY_NODE
                 ? !travels_backward(worker->nodes, in_back)
                 : back[i] == EMPTY_NODE && travels_backward(worker->nodes, in_front)))
            swap_ids(&front[i], &back[i]);
        const size_t place = is_separable ? start++ : --end;
        origin[place] = (uint8_t)i;
        pairs[place][0] = front[i];
        pairs[place][1] = back[i];
    }
    for (size_t i = 0; i < count; i++) {
        front[i] = pairs[i][0];
        back[i] = pairs[i][1];
    }
    *separable = start;
    return STATUS_OK;
}

static enum status advance_batch(struct hash_worker *worker, const struct memoized *step,
                                 node_id *front, node_id *back, size_t count,
                                 struct layers *scratch)
{
    if (step->level > BASE_LEVEL && step->level < MERGE_LEVEL) {
        TRY(advance_together(worker, step, front, back, count, scratch));
        return pack_pairs(worker, PROXY_STEP, front, back, count);
    }
    uint8_t origin[PAIR_BATCH];
    size_t separable;
    TRY(find_separable(worker, step->level, front, back, count, scratch, origin, &separable));
    TRY(advance_all(worker, front, separable, step->level, step->generations));
    TRY(advance_all(worker, back, separable, step->level, step->generations));
    if (separable < count)
        TRY(advance_together(worker, step, front + separable, back + separable, count - separable,
                             scratch));
    TRY(pack_pairs(worker, PROXY_STEP, front, back, count));
    memcpy(back, front, count * sizeof *back);
    for (size_t i = 0; i < count; i++)
        front[origin[i]] = back[i];
    return STATUS_OK;
}

/* The value for a pair is the proxy of its results. */
static enum status compute_steps(struct hash_worker *worker, const struct memoized *step,
                                 node_id *front, node_id *back, size_t count)
{
    struct layers scratch;
    begin_layers(worker, &scratch);
    return end_layers(worker, &scratch, advance_batch(worker, step, front, back, count, &scratch));
}

/* Replaces pairs of `level` by their results. */
static enum status advance_pairs(struct hash_worker *worker, struct layers *layers, int level,
                                 int64_t generations)
{
    /* Without B0, HashLife never sets the parity bit of a tag. */
    const struct memoized step = {
        compute_steps, uses_proxy(worker, level, generations) ? PROXY_REMAINDER : PROXY_STEP,
        tag_for(worker, level, generations) | 1, level, generations};
    const size_t count = layers->front_roots.count;
    TRY(apply_memoized(worker, &step, layers->front, layers->back, count));
    unpack_pairs(worker->nodes, layers->front, layers->back, count);
    return STATUS_OK;
}

static enum status advance_root(struct hash_worker *worker, void *context)
{
    struct root *root = context;
    struct layers layers;
    begin_layers(worker, &layers);
    layers.front[0] = root->node;
    layers.back[0] = EMPTY_NODE;
    set_count(&layers, 1);
    enum status status = advance_pairs(worker, &layers, root->level, worker->generations);
    if (status == STATUS_OK)
        status = merge_all(worker, layers.front, layers.back, 1, root->level - 1);
    if (status == STATUS_OK)
        root->node = layers.front[0];
    return end_layers(worker, &layers, status);
}

enum status streamlife_step(struct engine_context *ctx, int64_t generations,
                            struct collector *collector, struct error *err)
{
    /* Such a short step would end as soon as it had sorted the cells. */
    if (generations <= most_generations(MERGE_LEVEL))
        return hashlife_step(ctx, generations, collector, err);
    return step_tree(ctx, generations, advance_root, collector, err);
}
