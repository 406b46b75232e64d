/* Bringing other cells into a tree. */
#include "base/array.h"
#include "pattern/tree/tree_private.h"

/* A block that has been interned. Its position counts from the top left corner of the plane, so the
 * bits of x and y spell the path from the root. */
struct block_node {
    uint64_t x, y;
    node_id node;
};

struct import {
    struct tree *tree;
    struct block_node *items;
    size_t count, capacity;
};

static enum status intern_block(void *context, struct point corner, const struct state_block *block,
                                struct error *err)
{
    struct import *import = context;
    TRY(ARRAY_RESERVE(import->tree->nodes.budget, import->items, import->capacity,
                      import->count + 1, err));
    struct block_node *item = &import->items[import->count++];
    item->x = (uint64_t)(corner.x + half_side(PLANE_LEVEL));
    item->y = (uint64_t)(corner.y + half_side(PLANE_LEVEL));
    return tree_add_states(import->tree, block, &item->node, err);
}

/* Moves the items that have none of these bits to the front, and returns their number. */
static size_t partition(struct block_node *items, size_t count, uint64_t x_bit, uint64_t y_bit)
{
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        const struct block_node item = items[i];
        if (((item.x & x_bit) | (item.y & y_bit)) == 0) {
            items[i] = items[front];
            items[front++] = item;
        }
    }
    return front;
}

static enum status assemble(struct tree *tree, struct block_node *items, size_t count, int level,
                            node_id *out, struct error *err)
{
    if (count == 0 || level == BLOCK_LEVEL) {
        *out = count ? items->node : EMPTY_NODE;
        return STATUS_OK;
    }
    const uint64_t bit = (uint64_t)half_side(level);
    const size_t north = partition(items, count, 0, bit);
    const size_t starts[QUADRANTS + 1] = {0, partition(items, north, bit, 0), north,
                                          north + partition(items + north, count - north, bit, 0),
                                          count};
    struct quad quad;
    for (int q = 0; q < QUADRANTS; q++)
        TRY(assemble(tree, items + starts[q], starts[q + 1] - starts[q], level - 1, &quad.at[q],
                     err));
    return tree_join(tree, quad, out, err);
}

static enum status import_blocks(struct tree *tree, struct cells *cells, enum merge merge,
                                 struct error *err)
{
    struct import import = {.tree = tree};
    struct root root = {EMPTY_NODE, PLANE_LEVEL};
    enum status status = cells_visit_states(cells, WHOLE_PLANE, intern_block, &import, err);
    if (status == STATUS_OK)
        status = assemble(tree, import.items, import.count, root.level, &root.node, err);
    budget_free(import.items);
    return status == STATUS_OK ? tree_merge(tree, root, merge, err) : status;
}

static enum status copy_node(struct tree *to, const struct tree *from, node_id node,
                             struct memo *copies, node_id *out, struct error *err)
{
    if (node == EMPTY_NODE || node & LEAF_FLAG) {
        TRY(nodes_reserve(&to->nodes, 1, err));
        *out = intern_leaf(&to->nodes, leaf_at(&from->nodes, node));
        return STATUS_OK;
    }
    const node_id *known = memo_get(copies, (struct quad){{node}});
    if (known) {
        *out = *known;
        return STATUS_OK;
    }
    struct quad quad = tree_split(from, node);
    for (int q = 0; q < QUADRANTS; q++)
        TRY(copy_node(to, from, quad.at[q], copies, &quad.at[q], err));
    TRY(tree_join(to, quad, out, err));
    return memo_put(copies, (struct quad){{node}}, out, err);
}

static enum status import_tree(struct tree *to, const struct tree *from, enum merge merge,
                               struct error *err)
{
    struct memo copies = {.budget = to->nodes.budget, .value_size = sizeof(node_id)};
    struct root root = from->root;
    const enum status status = copy_node(to, from, root.node, &copies, &root.node, err);
    memo_clear(&copies);
    return status == STATUS_OK ? tree_merge(to, root, merge, err) : status;
}

enum status tree_add_cells(struct tree *tree, struct cells *cells, struct error *err)
{
    const struct tree *from = tree_of(cells);
    if (from && trees_are_alike(from, tree))
        return import_tree(tree, from, MERGE_ADD, err);
    return cells_are_compressed(cells) ? tree_import_planes(tree, cells, err)
                                       : import_blocks(tree, cells, MERGE_ADD, err);
}

enum status tree_remove_cells(struct tree *tree, struct cells *cells, struct error *err)
{
    const struct tree *from = cells_tree(cells);
    return from ? import_tree(tree, from, MERGE_REMOVE, err)
                : import_blocks(tree, cells, MERGE_REMOVE, err);
}

enum status tree_from_cells(struct tree **out, struct cells *cells, struct budget *budget,
                            struct error *err)
{
    const struct tree *from = tree_of(cells);
    TRY(tree_new_with_planes(out, from ? from->plane_count : 0, budget, err));
    const enum status status = tree_add_cells(*out, cells, err);
    if (status != STATUS_OK) {
        cells_free(tree_cells(*out));
        *out = NULL;
    }
    return status;
}
