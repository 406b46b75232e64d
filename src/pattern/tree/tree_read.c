/* Reading a tree. The time depends on the number of distinct squares or on the size of the answer,
 * never on the area. */
#include "base/array.h"
#include "pattern/tree/tree_private.h"

static uint32_t leaf_population(const struct tree *tree, const struct leaf *leaf)
{
    uint64_t words[4];
    memcpy(words, leaf, sizeof words);
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        /* With states, this leaves the top bit of each byte that is not 0. */
        const uint64_t low = UINT64_C(0x7f7f7f7f7f7f7f7f), word = words[i];
        const uint64_t live = tree_has_states(tree) ? (((word & low) + low) | word) & ~low : word;
        count += (uint32_t)__builtin_popcountll(live);
    }
    return count;
}

/* For a square of at most BLOCK_LEVEL, which is too small to be worth memoizing. */
static uint32_t block_node_population(const struct tree *tree, node_id node)
{
    if (node & LEAF_FLAG)
        return leaf_population(tree, leaf_at(&tree->nodes, node));
    uint32_t count = 0;
    for (int q = 0; node != EMPTY_NODE && q < QUADRANTS; q++)
        count += block_node_population(tree, node_at(&tree->nodes, node)->quad.at[q]);
    return count;
}

static enum status node_population(struct tree *tree, node_id node, int level, uint128 *out,
                                   struct error *err)
{
    *out = 0;
    if (node == EMPTY_NODE)
        return STATUS_OK;
    const uint128 *known = known_measure(tree, node, MEASURE_POPULATION);
    if (known) {
        *out = *known;
        return STATUS_OK;
    }
    if (level == BLOCK_LEVEL)
        *out = block_node_population(tree, node);
    for (int q = 0; level > BLOCK_LEVEL && q < QUADRANTS; q++) {
        uint128 part;
        TRY(node_population(tree, tree_split(tree, node).at[q], level - 1, &part, err));
        *out += part;
    }
    return keep_measure(tree, node, MEASURE_POPULATION, *out, err);
}

enum status tree_node_population(struct tree *tree, node_id node, int level, uint128 *population,
                                 struct error *err)
{
    const enum status status = node_population(tree, node, level, population, err);
    limit_measures(tree);
    return status;
}

enum status tree_population(struct cells *cells, uint128 *population, struct error *err)
{
    struct tree *tree = tree_of(cells);
    return tree_node_population(tree, tree->root.node, tree->root.level, population, err);
}

enum square_side { LEFT, TOP, RIGHT, BOTTOM, SIDES };

static int64_t block_gap(const struct tree *tree, node_id node, enum square_side side)
{
    struct block block;
    tree_read_block(tree, node, &block);
    const struct rect box = block_bounds(&block, (struct point){0, 0});
    return (int64_t[SIDES]){box.left, box.top, BLOCK_SIDE - box.right,
                            BLOCK_SIDE - box.bottom}[side];
}

/* The number of empty rows or columns between one side of a non-empty square and its cells. */
static enum status node_gap(struct tree *tree, node_id node, int level, enum square_side side,
                            int64_t *out, struct error *err)
{
    static const enum quadrant nearest_first[SIDES][QUADRANTS] = {
        {NW, SW, NE, SE}, {NW, NE, SW, SE}, {NE, SE, NW, SW}, {SW, SE, NW, NE}};
    const uint128 *known = known_measure(tree, node, MEASURE_GAP + side);
    if (known) {
        *out = (int64_t)*known;
        return STATUS_OK;
    }
    *out = level == BLOCK_LEVEL ? block_gap(tree, node, side) : INT64_MAX;
    for (int i = 0; level > BLOCK_LEVEL && i < QUADRANTS; i++) {
        const node_id child = tree_split(tree, node).at[nearest_first[side][i]];
        const int64_t distance = i < 2 ? 0 : half_side(level);
        if (child == EMPTY_NODE || *out <= distance)
            continue;
        int64_t gap;
        TRY(node_gap(tree, child, level - 1, side, &gap, err));
        *out = min64(*out, distance + gap);
    }
    return keep_measure(tree, node, MEASURE_GAP + side, (uint128)*out, err);
}

enum status root_bounds(struct tree *tree, struct root root, struct rect *bounds, struct error *err)
{
    *bounds = (struct rect){0};
    if (root.node == EMPTY_NODE)
        return STATUS_OK;
    int64_t gaps[SIDES] = {0};
    enum status status = STATUS_OK;
    for (enum square_side side = LEFT; side < SIDES && status == STATUS_OK; side++)
        status = node_gap(tree, root.node, root.level, side, &gaps[side], err);
    limit_measures(tree);
    const int64_t half = half_side(root.level);
    *bounds =
        (struct rect){gaps[LEFT] - half, gaps[TOP] - half, half - gaps[RIGHT], half - gaps[BOTTOM]};
    return status;
}

enum status tree_bounds(struct cells *cells, struct rect *bounds, struct error *err)
{
    struct tree *tree = tree_of(cells);
    return root_bounds(tree, tree->root, bounds, err);
}

/* To visit blocks in reading order, the walk takes a band, which is a row of squares of one level,
 * and splits it into an upper and a lower band of the next level down. All the bands on the way
 * down share one stack. */
struct band_walk {
    struct tree *tree;
    struct rect window;
    block_visitor *visitor; /* or NULL, if there is a state_visitor */
    state_visitor *state_visitor;
    void *context;
    struct band_square {
        int64_t x;
        node_id node;
    } * stack;
    size_t count, capacity;
};

static enum status push(struct band_walk *walk, struct band_square square, struct error *err)
{
    TRY(ARRAY_RESERVE(walk->tree->nodes.budget, walk->stack, walk->capacity, walk->count + 1, err));
    walk->stack[walk->count++] = square;
    return STATUS_OK;
}

/* Pushes two quadrants, `west` and the one beside it, of a square whose top is at `y`. */
static enum status push_half(struct band_walk *walk, struct band_square square, int64_t y,
                             int level, int west, struct error *err)
{
    const struct quad quad = tree_split(walk->tree, square.node);
    for (int q = west; q <= west + 1; q++) {
        const struct point corner = quadrant_corner((struct point){square.x, y}, level, q);
        if (quad.at[q] != EMPTY_NODE && rect_overlaps(square_rect(corner, level - 1), walk->window))
            TRY(push(walk, (struct band_square){corner.x, quad.at[q]}, err));
    }
    return STATUS_OK;
}

static NOT_INLINED enum status visit_block(const struct band_walk *walk, struct band_square square,
                                           int64_t y, struct error *err)
{
    const struct point corner = {square.x, y};
    struct state_block block;
    tree_read_states(walk->tree, square.node, &block);
    return walk->visitor ? walk->visitor(walk->context, corner, &block.planes[0], err)
                         : walk->state_visitor(walk->context, corner, &block, err);
}

/* Visits the band whose squares are on the stack from index `first` to the top. */
static enum status walk_band(struct band_walk *walk, size_t first, int64_t y, int level,
                             struct error *err)
{
    const size_t end = walk->count;
    for (size_t i = first; level == BLOCK_LEVEL && i < end; i++)
        TRY(visit_block(walk, walk->stack[i], y, err));
    for (int west = NW; level > BLOCK_LEVEL && first < end && west <= SW; west += 2) {
        for (size_t i = first; i < end; i++)
            TRY(push_half(walk, walk->stack[i], y, level, west, err));
        TRY(walk_band(walk, end, west == NW ? y : y + half_side(level), level - 1, err));
        walk->count = end;
    }
    return STATUS_OK;
}

static enum status walk_blocks(struct band_walk walk, struct error *err)
{
    const struct root root = walk.tree->root;
    const struct point corner = root_corner(root);
    enum status status = push(&walk, (struct band_square){corner.x, root.node}, err);
    if (status == STATUS_OK)
        status = walk_band(&walk, 0, corner.y, root.level, err);
    budget_free(walk.stack);
    return status;
}

enum status tree_visit(struct cells *cells, struct rect window, block_visitor *visitor,
                       void *context, struct error *err)
{
    return walk_blocks((struct band_walk){tree_of(cells), window, visitor, .context = context},
                       err);
}

enum status tree_visit_states(struct cells *cells, struct rect window, state_visitor *visitor,
                              void *context, struct error *err)
{
    return walk_blocks(
        (struct band_walk){tree_of(cells), window, .state_visitor = visitor, .context = context},
        err);
}

struct square_walk {
    struct tree *tree;
    int level;
    square_visitor *visitor;
    void *context;
};

/* Passes the visitor the population of each non-empty square of level walk->level in `node`. The
 * tree has already been cropped to the window. */
static enum status walk_squares(const struct square_walk *walk, node_id node, struct point corner,
                                int level, struct error *err)
{
    const int64_t side = INT64_C(1) << walk->level;
    for (int q = 0; q < QUADRANTS; q++) {
        const node_id child = tree_split(walk->tree, node).at[q];
        const struct point at = quadrant_corner(corner, level, q);
        if (child == EMPTY_NODE)
            continue;
        if (level - 1 > walk->level) {
            TRY(walk_squares(walk, child, at, level - 1, err));
            continue;
        }
        uint128 population;
        TRY(node_population(walk->tree, child, level - 1, &population, err));
        walk->visitor(walk->context, (struct point){at.x & -side, at.y & -side}, population);
    }
    return STATUS_OK;
}

enum status tree_visit_squares(struct cells *cells, struct rect window, int level,
                               square_visitor *visitor, void *context, struct error *err)
{
    struct tree *tree = tree_of(cells);
    const struct square_walk walk = {tree, level, visitor, context};
    const struct root whole = tree->root;
    enum status status = tree_crop(tree, window, err);
    if (status == STATUS_OK)
        status =
            walk_squares(&walk, tree->root.node, root_corner(tree->root), tree->root.level, err);
    tree->root = whole;
    limit_measures(tree);
    return status;
}
