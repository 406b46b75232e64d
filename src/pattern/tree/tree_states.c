/* What is particular to a tree with states: its leaves, and its conversion to and from bit planes.
 */
#include "pattern/planes.h"
#include "pattern/tree/tree_private.h"

enum { LEAVES_PER_BLOCK = 1 << 2 * (BLOCK_LEVEL - STATE_LEAF_LEVEL) };

/* Where a quadrant starts, within a square of `level` in a block of bytes. */
static ptrdiff_t quadrant_offset(int level, int quadrant)
{
    const struct point corner = quadrant_corner((struct point){0, 0}, level, quadrant);
    return corner.y * BLOCK_SIDE + corner.x;
}

static node_id intern_bytes(struct nodes *nodes, const uint8_t *bytes, int level)
{
    if (level == STATE_LEAF_LEVEL) {
        const struct leaf leaf = leaf_from_states(bytes, BLOCK_SIDE);
        return intern_leaf(nodes, &leaf);
    }
    struct quad quad;
    for (int q = 0; q < QUADRANTS; q++)
        quad.at[q] = intern_bytes(nodes, bytes + quadrant_offset(level, q), level - 1);
    return intern_quad(nodes, quad);
}

/* Leaves the bytes of empty squares as they are. */
static void read_bytes(const struct nodes *nodes, node_id node, int level, uint8_t *bytes)
{
    if (node == EMPTY_NODE)
        return;
    if (level == STATE_LEAF_LEVEL) {
        leaf_to_states(leaf_at(nodes, node), bytes, BLOCK_SIDE);
        return;
    }
    for (int q = 0; q < QUADRANTS; q++)
        read_bytes(nodes, node_at(nodes, node)->quad.at[q], level - 1,
                   bytes + quadrant_offset(level, q));
}

enum status tree_add_states(struct tree *tree, const struct state_block *block, node_id *out,
                            struct error *err)
{
    if (!tree_has_states(tree))
        return tree_add_block(tree, &block->planes[0], out, err);
    uint8_t bytes[BLOCK_SIDE * BLOCK_SIDE];
    state_block_to_bytes(block, bytes, BLOCK_SIDE);
    TRY(nodes_reserve(&tree->nodes, LEAVES_PER_BLOCK, err));
    *out = intern_bytes(&tree->nodes, bytes, BLOCK_LEVEL);
    return STATUS_OK;
}

void tree_read_states(const struct tree *tree, node_id node, struct state_block *block)
{
    if (!tree_has_states(tree)) {
        block->plane_count = 1;
        tree_read_block(tree, node, &block->planes[0]);
        return;
    }
    uint8_t bytes[BLOCK_SIDE * BLOCK_SIDE] = {0};
    read_bytes(&tree->nodes, node, BLOCK_LEVEL, bytes);
    state_block_from_bytes(block, tree->plane_count, bytes, BLOCK_SIDE);
}

void tree_read_occupied(const struct tree *tree, node_id node, struct block *block)
{
    struct state_block states;
    tree_read_states(tree, node, &states);
    state_block_occupied(&states, block);
}

/* Adds a plane of one tree to a plane of another. A two-state tree has only plane 0. */
struct plane_copy {
    struct tree *to;
    const struct tree *from;
    unsigned to_plane, from_plane;
    struct memo done; /* the node_id that each pair of nodes gives */
};

static NOT_INLINED enum status copy_plane_of_block(const struct plane_copy *copy, node_id *to,
                                                   node_id from, struct error *err)
{
    struct state_block block, source;
    tree_read_states(copy->to, *to, &block);
    tree_read_states(copy->from, from, &source);
    for (int y = 0; y < BLOCK_SIDE; y++)
        block.planes[copy->to_plane].rows[y] |= source.planes[copy->from_plane].rows[y];
    return tree_add_states(copy->to, &block, to, err);
}

static enum status copy_plane_of_square(struct plane_copy *copy, node_id *to, node_id from,
                                        int level, struct error *err)
{
    const struct quad key = {{*to, from}};
    const node_id *known = from == EMPTY_NODE ? to : memo_get(&copy->done, key);
    if (known) {
        *to = *known;
        return STATUS_OK;
    }
    if (level == BLOCK_LEVEL) {
        TRY(copy_plane_of_block(copy, to, from, err));
        return memo_put(&copy->done, key, to, err);
    }
    struct quad quad = tree_split(copy->to, *to);
    for (int q = 0; q < QUADRANTS; q++)
        TRY(copy_plane_of_square(copy, &quad.at[q], tree_split(copy->from, from).at[q], level - 1,
                                 err));
    TRY(tree_join(copy->to, quad, to, err));
    return memo_put(&copy->done, key, to, err);
}

static enum status copy_plane(struct tree *to, unsigned to_plane, struct tree *from,
                              unsigned from_plane, struct error *err)
{
    struct root root = to->root, source = from->root;
    TRY(tree_widen(to, &root, source.level, err));
    TRY(tree_widen(from, &source, root.level, err));
    struct plane_copy copy = {to,
                              from,
                              to_plane,
                              from_plane,
                              {.budget = to->nodes.budget, .value_size = sizeof(node_id)}};
    const enum status status =
        copy_plane_of_square(&copy, &root.node, source.node, root.level, err);
    memo_clear(&copy.done);
    return status == STATUS_OK ? tree_set_root(to, root, (struct point){0, 0}, err) : status;
}

/* Compressed cells may have some planes that are blocks, which this replaces by trees. */
static enum status add_planes(struct tree *tree, struct planes *planes, struct error *err)
{
    for (unsigned i = 0; i < planes->count && i < max_size(tree->plane_count, 1); i++) {
        struct tree *plane = cells_tree(planes->at[i]);
        if (!plane) {
            TRY(tree_from_cells(&plane, planes->at[i], tree->nodes.budget, err));
            cells_free(planes->at[i]);
            planes->at[i] = tree_cells(plane);
        }
        TRY(copy_plane(tree, i, plane, 0, err));
    }
    return STATUS_OK;
}

enum status tree_import_planes(struct tree *tree, struct cells *cells, struct error *err)
{
    struct planes planes;
    TRY(planes_copy(&planes, cells, WHOLE_PLANE, tree->nodes.budget, err));
    const enum status status = add_planes(tree, &planes, err);
    planes_release(&planes);
    return status;
}

static enum status split_into_planes(struct tree *tree, struct planes *out, struct budget *budget,
                                     struct error *err)
{
    for (unsigned i = 0; i < tree->plane_count; i++) {
        struct tree *plane;
        TRY(tree_new(&plane, budget, err));
        out->at[out->count++] = tree_cells(plane);
        TRY(copy_plane(plane, 0, tree, i, err));
    }
    return STATUS_OK;
}

enum status tree_copy_planes(struct cells *cells, struct rect window, struct planes *out,
                             struct budget *budget, struct error *err)
{
    struct tree *tree = tree_of(cells);
    const struct root whole = tree->root;
    enum status status = tree_crop(tree, window, err);
    if (status == STATUS_OK)
        status = split_into_planes(tree, out, budget, err);
    tree->root = whole;
    return status;
}
