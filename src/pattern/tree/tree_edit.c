/* Moving, cropping, turning and merging trees. Each edit is memoized, so it handles each distinct
 * square only once. */
#include "pattern/tree/tree_private.h"

struct tree_edit {
    struct tree *tree;
    struct memo done; /* the edited node_id for each input already seen */
};

static struct tree_edit edit_begin(struct tree *tree)
{
    return (struct tree_edit){tree, {.budget = tree->nodes.budget, .value_size = sizeof(node_id)}};
}

/* A tree is moved by cutting each new square out of the 2x2 old squares that it overlaps. This is
 * the offset of the new square within those four. Only the bits below the level count. */
struct cut {
    uint128 x, y;
};

static NOT_INLINED enum status cut_block(struct tree *tree, struct quad quad, struct cut cut,
                                         node_id *out, struct error *err)
{
    const unsigned x = cut.x % BLOCK_SIDE, y = cut.y % BLOCK_SIDE;
    struct state_block parts[QUADRANTS], block;
    for (int q = 0; q < QUADRANTS; q++)
        tree_read_states(tree, quad.at[q], &parts[q]);
    block.plane_count = parts[NW].plane_count;
    for (unsigned plane = 0; plane < block.plane_count; plane++) {
        for (unsigned row = y; row < y + BLOCK_SIDE; row++) {
            const struct state_block *west = &parts[row < BLOCK_SIDE ? NW : SW], *east = west + 1;
            const uint128 both = (uint128)east->planes[plane].rows[row % BLOCK_SIDE] << BLOCK_SIDE |
                                 west->planes[plane].rows[row % BLOCK_SIDE];
            block.planes[plane].rows[row - y] = (uint64_t)(both >> x);
        }
    }
    return tree_add_states(tree, &block, out, err);
}

/* Cuts one square of `level` out of four. */
static enum status cut_square(struct tree_edit *edit, struct quad quad, int level, struct cut cut,
                              node_id *out, struct error *err)
{
    /* Clear the quadrants that the cut does not touch, so that equal cuts share one memo entry. */
    const uint128 within = ((uint128)1 << level) - 1;
    if ((cut.x & within) == 0)
        quad.at[NE] = quad.at[SE] = EMPTY_NODE;
    if ((cut.y & within) == 0)
        quad.at[SW] = quad.at[SE] = EMPTY_NODE;
    const bool aligned = ((cut.x | cut.y) & within) == 0;
    const node_id *known =
        aligned || quad_is_empty(quad) ? &quad.at[NW] : memo_get(&edit->done, quad);
    if (known) {
        *out = *known;
        return STATUS_OK;
    }
    if (level == BLOCK_LEVEL) {
        TRY(cut_block(edit->tree, quad, cut, out, err));
        return memo_put(&edit->done, quad, out, err);
    }
    node_id grid[4][4];
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 4; x++)
            grid[y][x] = tree_split(edit->tree, quad.at[y / 2 * 2 + x / 2]).at[y % 2 * 2 + x % 2];
    struct quad result;
    for (int q = 0; q < QUADRANTS; q++) {
        const int x = (int)(cut.x >> (level - 1) & 1) + q % 2;
        const int y = (int)(cut.y >> (level - 1) & 1) + q / 2;
        const struct quad part = {{grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]}};
        TRY(cut_square(edit, part, level - 1, cut, &result.at[q], err));
    }
    TRY(tree_join(edit->tree, result, out, err));
    return memo_put(&edit->done, quad, out, err);
}

enum status tree_shift(struct tree *tree, struct root *root, struct point offset, struct error *err)
{
    /* A quarter of the new side must cover both the old half side and the offset. */
    int level = root->level + 1;
    const int128 x = offset.x, y = offset.y;
    while (((x < 0 ? -x : x) | (y < 0 ? -y : y)) >> (level - 2) != 0)
        level++;
    TRY(tree_widen(tree, root, level + 1, err));
    const int128 half = (int128)1 << (level - 1);
    const struct cut cut = {(uint128)(half - x), (uint128)(half - y)};
    struct tree_edit edit = edit_begin(tree);
    const enum status status =
        cut_square(&edit, tree_split(tree, root->node), level, cut, &root->node, err);
    memo_clear(&edit.done);
    root->level = level;
    return status;
}

static enum status crop_quadrants(struct tree_edit *edit, node_id *node, struct point corner,
                                  int level, struct rect window, struct error *err);

static NOT_INLINED enum status crop_block(struct tree *tree, node_id *node, struct point corner,
                                          struct rect window, struct error *err)
{
    struct state_block block;
    tree_read_states(tree, *node, &block);
    for (unsigned plane = 0; plane < block.plane_count; plane++)
        block_clip(&block.planes[plane], corner, window);
    return tree_add_states(tree, &block, node, err);
}

static enum status crop_square(struct tree_edit *edit, node_id *node, struct point corner,
                               int level, struct rect window, struct error *err)
{
    const struct rect square = square_rect(corner, level);
    if (!rect_overlaps(square, window))
        *node = EMPTY_NODE;
    if (*node == EMPTY_NODE || rect_contains(window, square))
        return STATUS_OK;
    /* An edge of the window crosses all squares of one level at the same offset. So the result
     * depends only on the node and on which edges cross it. */
    const bool crossed[] = {(window.left > square.left), (window.top > square.top),
                            (window.right < square.right), (window.bottom < square.bottom)};
    const struct quad key = {
        {*node, (node_id)(crossed[0] | crossed[1] << 1 | crossed[2] << 2 | crossed[3] << 3)}};
    const node_id *known = memo_get(&edit->done, key);
    if (known) {
        *node = *known;
        return STATUS_OK;
    }
    TRY(level == BLOCK_LEVEL ? crop_block(edit->tree, node, corner, window, err)
                             : crop_quadrants(edit, node, corner, level, window, err));
    return memo_put(&edit->done, key, node, err);
}

static enum status crop_quadrants(struct tree_edit *edit, node_id *node, struct point corner,
                                  int level, struct rect window, struct error *err)
{
    struct quad quad = tree_split(edit->tree, *node);
    for (int q = 0; q < QUADRANTS; q++)
        TRY(crop_square(edit, &quad.at[q], quadrant_corner(corner, level, q), level - 1, window,
                        err));
    return tree_join(edit->tree, quad, node, err);
}

enum status tree_crop(struct tree *tree, struct rect window, struct error *err)
{
    struct root root = tree->root;
    struct tree_edit edit = edit_begin(tree);
    const enum status status =
        crop_quadrants(&edit, &root.node, root_corner(root), root.level, window, err);
    memo_clear(&edit.done);
    return status == STATUS_OK ? tree_set_root(tree, root, (struct point){0, 0}, err) : status;
}

static int oriented_quadrant(int quadrant, enum orientation orientation)
{
    const struct point corner = {quadrant % 2 - 1, quadrant / 2 - 1};
    const struct rect cell = rect_oriented(rect_at(corner, (struct size){1, 1}), orientation);
    return (int)(2 * cell.bottom + cell.right);
}

static enum status orient_square(struct tree_edit *edit, node_id *node, int level,
                                 enum orientation orientation, struct error *err)
{
    const struct quad key = {{*node}};
    const node_id *known = *node == EMPTY_NODE ? node : memo_get(&edit->done, key);
    if (known) {
        *node = *known;
        return STATUS_OK;
    }
    if (level == BLOCK_LEVEL) {
        struct block block;
        tree_read_block(edit->tree, *node, &block);
        block_orient(&block, orientation);
        TRY(tree_add_block(edit->tree, &block, node, err));
        return memo_put(&edit->done, key, node, err);
    }
    struct quad quad = tree_split(edit->tree, *node), result = {0};
    for (int q = 0; q < QUADRANTS; q++) {
        TRY(orient_square(edit, &quad.at[q], level - 1, orientation, err));
        result.at[oriented_quadrant(q, orientation)] = quad.at[q];
    }
    TRY(tree_join(edit->tree, result, node, err));
    return memo_put(&edit->done, key, node, err);
}

enum status tree_orient(struct tree *tree, enum orientation orientation, struct point offset,
                        struct error *err)
{
    struct root root = tree->root;
    struct tree_edit edit = edit_begin(tree);
    const enum status status = orient_square(&edit, &root.node, root.level, orientation, err);
    memo_clear(&edit.done);
    return status == STATUS_OK ? tree_set_root(tree, root, offset, err) : status;
}

static enum status merge_blocks(struct tree *tree, node_id *node, node_id other, enum merge merge,
                                struct error *err)
{
    struct block block, more;
    tree_read_block(tree, *node, &block);
    tree_read_block(tree, other, &more);
    for (int y = 0; y < BLOCK_SIDE; y++)
        block.rows[y] =
            merge == MERGE_ADD ? block.rows[y] | more.rows[y] : block.rows[y] & ~more.rows[y];
    return tree_add_block(tree, &block, node, err);
}

static enum status merge_squares(struct tree_edit *edit, node_id *node, node_id other, int level,
                                 enum merge merge, struct error *err)
{
    if (other == EMPTY_NODE)
        return STATUS_OK;
    if (*node == EMPTY_NODE || *node == other) {
        *node = merge == MERGE_ADD ? other : EMPTY_NODE;
        return STATUS_OK;
    }
    const struct quad key = {{*node, other}};
    const node_id *known = memo_get(&edit->done, key);
    if (known) {
        *node = *known;
        return STATUS_OK;
    }
    if (level == BLOCK_LEVEL) {
        TRY(merge_blocks(edit->tree, node, other, merge, err));
        return memo_put(&edit->done, key, node, err);
    }
    struct quad quad = tree_split(edit->tree, *node);
    for (int q = 0; q < QUADRANTS; q++)
        TRY(merge_squares(edit, &quad.at[q], tree_split(edit->tree, other).at[q], level - 1, merge,
                          err));
    TRY(tree_join(edit->tree, quad, node, err));
    return memo_put(&edit->done, key, node, err);
}

enum status tree_merge(struct tree *tree, struct root root, enum merge merge, struct error *err)
{
    struct root own = tree->root;
    TRY(tree_widen(tree, &own, root.level, err));
    TRY(tree_widen(tree, &root, own.level, err));
    struct tree_edit edit = edit_begin(tree);
    const enum status status = merge_squares(&edit, &own.node, root.node, own.level, merge, err);
    memo_clear(&edit.done);
    return status == STATUS_OK ? tree_set_root(tree, own, (struct point){0, 0}, err) : status;
}
