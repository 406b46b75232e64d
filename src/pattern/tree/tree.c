/* Building a tree. */
#include "pattern/tree/tree_private.h"

enum { NODES_PER_BLOCK = 16 };

static void free_tree(struct cells *cells)
{
    struct tree *tree = tree_of(cells);
    budget_free(tree->rule);
    memo_clear(&tree->measures);
    nodes_release(&tree->nodes);
    budget_free(tree);
}

static const struct cells_ops ops = {.population = tree_population,
                                     .bounds = tree_bounds,
                                     .visit = tree_visit,
                                     .visit_squares = tree_visit_squares,
                                     .free = free_tree};

static const struct cells_ops state_ops = {.population = tree_population,
                                           .bounds = tree_bounds,
                                           .visit_squares = tree_visit_squares,
                                           .free = free_tree,
                                           .visit_states = tree_visit_states,
                                           .copy_planes = tree_copy_planes};

struct tree *tree_of(struct cells *cells)
{
    return cells->ops->free == free_tree ? (struct tree *)cells : NULL;
}

struct tree *cells_tree(struct cells *cells)
{
    return cells->ops == &ops ? (struct tree *)cells : NULL;
}

enum status tree_new(struct tree **out, struct budget *budget, struct error *err)
{
    *out = NULL;
    struct tree *tree = budget_alloc(budget, 1, sizeof *tree, err);
    if (!tree)
        return STATUS_LIMIT;
    tree->cells.ops = &ops;
    tree->root = (struct root){EMPTY_NODE, MIN_ROOT_LEVEL};
    tree->measures = (struct memo){.budget = budget, .value_size = sizeof(uint128)};
    const enum status status = nodes_init(&tree->nodes, budget, err);
    if (status == STATUS_OK)
        *out = tree;
    else
        free_tree(&tree->cells);
    return status;
}

enum status tree_new_with_planes(struct tree **out, unsigned plane_count, struct budget *budget,
                                 struct error *err)
{
    TRY(tree_new(out, budget, err));
    (*out)->plane_count = plane_count;
    if (tree_has_states(*out))
        (*out)->cells.ops = &state_ops;
    return STATUS_OK;
}

struct cells *tree_cells(struct tree *tree)
{
    return (struct cells *)tree;
}

/* The leaves of a block are numbered by quadrant, and within that by quadrant again. */
static struct point leaf_corner(int outer, int inner)
{
    const struct point corner = quadrant_corner((struct point){0, 0}, BLOCK_LEVEL, outer);
    return quadrant_corner(corner, BLOCK_LEVEL - 1, inner);
}

enum status tree_add_block(struct tree *tree, const struct block *block, node_id *out,
                           struct error *err)
{
    TRY(nodes_reserve(&tree->nodes, NODES_PER_BLOCK, err));
    struct quad quarters;
    for (int outer = 0; outer < QUADRANTS; outer++) {
        struct quad leaves;
        for (int inner = 0; inner < QUADRANTS; inner++) {
            const struct point corner = leaf_corner(outer, inner);
            struct leaf leaf = {0};
            for (unsigned y = 0; y < LEAF_SIDE; y++)
                leaf_add_row(&leaf, y, (uint16_t)(block->rows[corner.y + y] >> corner.x));
            leaves.at[inner] = intern_leaf(&tree->nodes, &leaf);
        }
        quarters.at[outer] = intern_quad(&tree->nodes, leaves);
    }
    *out = intern_quad(&tree->nodes, quarters);
    return STATUS_OK;
}

void tree_read_block(const struct tree *tree, node_id node, struct block *block)
{
    if (tree_has_states(tree)) {
        tree_read_occupied(tree, node, block);
        return;
    }
    *block = (struct block){0};
    for (int outer = 0; outer < QUADRANTS; outer++) {
        const struct quad leaves = tree_split(tree, tree_split(tree, node).at[outer]);
        for (int inner = 0; inner < QUADRANTS; inner++) {
            if (leaves.at[inner] == EMPTY_NODE)
                continue;
            const struct point corner = leaf_corner(outer, inner);
            const struct leaf *leaf = leaf_at(&tree->nodes, leaves.at[inner]);
            for (unsigned y = 0; y < LEAF_SIDE; y++)
                block->rows[corner.y + y] |= (uint64_t)leaf_row(leaf, y) << corner.x;
        }
    }
}

enum status tree_join(struct tree *tree, struct quad quad, node_id *out, struct error *err)
{
    TRY(nodes_reserve(&tree->nodes, 1, err));
    *out = intern_quad(&tree->nodes, quad);
    return STATUS_OK;
}

struct quad tree_split(const struct tree *tree, node_id node)
{
    return node_at(&tree->nodes, node)->quad;
}

size_t tree_id_limit(const struct tree *tree)
{
    return tree->nodes.inner.count;
}

struct root tree_root(const struct tree *tree)
{
    return tree->root;
}

enum status tree_widen(struct tree *tree, struct root *root, int level, struct error *err)
{
    for (; root->level < level; root->level++) {
        struct quad quad = tree_split(tree, root->node);
        for (int q = 0; q < QUADRANTS; q++) {
            struct quad around = {0};
            around.at[SE - q] = quad.at[q];
            TRY(tree_join(tree, around, &quad.at[q], err));
        }
        TRY(tree_join(tree, quad, &root->node, err));
    }
    return STATUS_OK;
}

static bool border_is_empty(const struct tree *tree, struct quad quad)
{
    for (int q = 0; q < QUADRANTS; q++) {
        struct quad outer = tree_split(tree, quad.at[q]);
        outer.at[SE - q] = EMPTY_NODE;
        if (!quad_is_empty(outer))
            return false;
    }
    return true;
}

static enum status shrink_root(struct tree *tree, struct root *root, struct error *err)
{
    for (; root->level > MIN_ROOT_LEVEL; root->level--) {
        const struct quad quad = tree_split(tree, root->node);
        if (!border_is_empty(tree, quad))
            break;
        TRY(tree_join(tree, quad_middle(&tree->nodes, quad), &root->node, err));
    }
    return STATUS_OK;
}

enum status tree_move_root(struct tree *tree, struct root *root, struct point offset,
                           struct error *err)
{
    TRY(tree_shift(tree, root, offset, err));
    return shrink_root(tree, root, err);
}

enum status tree_set_root(struct tree *tree, struct root root, struct point offset,
                          struct error *err)
{
    TRY(shrink_root(tree, &root, err));
    if (root.level > PLANE_LEVEL + 1)
        return fail_too_far(err);
    if (offset.x != 0 || offset.y != 0)
        TRY(tree_move_root(tree, &root, offset, err));
    if (root.level > PLANE_LEVEL)
        return fail_too_far(err);
    if (root.level == PLANE_LEVEL) {
        /* The first row and column of such a root lie just beyond MAX_COORDINATE. */
        struct rect bounds;
        TRY(root_bounds(tree, root, &bounds, err));
        if (!rect_contains(WHOLE_PLANE, bounds))
            return fail_too_far(err);
    }
    tree->root = root;
    return STATUS_OK;
}
