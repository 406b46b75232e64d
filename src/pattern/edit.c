#include "pattern/edit.h"

#include "pattern/blocks.h"
#include "pattern/copy.h"
#include "pattern/planes.h"
#include "pattern/tree/tree.h"

static void replace(struct cells **cells, struct cells *edited)
{
    cells_free(*cells);
    *cells = edited;
}

static enum status crop_and_move(struct cells **cells, struct rect window, struct point offset,
                                 struct budget *budget, struct error *err)
{
    struct cells *edited;
    TRY(blocks_copy(&edited, *cells, window, offset, budget, err));
    replace(cells, edited);
    return STATUS_OK;
}

/* Ends an edit that was made to a copy of each plane, and returns `status` or a later failure. */
static enum status replace_by_planes(struct cells **cells, struct planes *planes,
                                     enum status status, struct budget *budget, struct error *err)
{
    struct cells *edited;
    if (status != STATUS_OK) {
        planes_release(planes);
        return status;
    }
    TRY(planes_join(&edited, planes, budget, err));
    replace(cells, edited);
    return STATUS_OK;
}

enum status cells_move(struct cells **cells, struct point offset, struct budget *budget,
                       struct error *err)
{
    if (offset.x == 0 && offset.y == 0)
        return STATUS_OK;
    if (cells_have_states(*cells)) {
        struct planes planes;
        enum status status = planes_copy(&planes, *cells, WHOLE_PLANE, budget, err);
        for (unsigned i = 0; i < planes.count && status == STATUS_OK; i++)
            status = cells_move(&planes.at[i], offset, budget, err);
        return replace_by_planes(cells, &planes, status, budget, err);
    }
    struct tree *tree = cells_tree(*cells);
    if (tree)
        return tree_set_root(tree, tree_root(tree), offset, err);
    return crop_and_move(cells, WHOLE_PLANE, offset, budget, err);
}

enum status cells_crop(struct cells **cells, struct rect window, struct budget *budget,
                       struct error *err)
{
    struct rect bounds;
    TRY(cells_bounds(*cells, &bounds, err));
    if (rect_contains(window, bounds))
        return STATUS_OK;
    if (cells_have_states(*cells)) {
        struct planes planes;
        const enum status status = planes_copy(&planes, *cells, window, budget, err);
        return replace_by_planes(cells, &planes, status, budget, err);
    }
    if (cells_tree(*cells))
        return tree_crop(cells_tree(*cells), window, err);
    return crop_and_move(cells, window, (struct point){0, 0}, budget, err);
}

struct orient_visit {
    struct blocks *result;
    enum orientation orientation;
    struct point offset;
};

static enum status add_turned(void *context, struct point corner, const struct block *block,
                              struct error *err)
{
    const struct orient_visit *turn = context;
    struct block turned = *block;
    block_orient(&turned, turn->orientation);
    const struct rect square = rect_oriented(block_rect(corner), turn->orientation);
    return blocks_add_block(turn->result, rect_corner(rect_moved(square, turn->offset)), &turned,
                            err);
}

static enum status orient_plane(struct cells **cells, enum orientation orientation,
                                struct point offset, struct budget *budget, struct error *err)
{
    struct orient_visit turn = {NULL, orientation, offset};
    if (cells_tree(*cells))
        return tree_orient(cells_tree(*cells), orientation, offset, err);
    TRY(blocks_new(&turn.result, budget, err));
    const enum status status = cells_visit_occupied(*cells, WHOLE_PLANE, add_turned, &turn, err);
    if (status == STATUS_OK)
        replace(cells, blocks_cells(turn.result));
    else
        cells_free(blocks_cells(turn.result));
    return status;
}

enum status cells_orient(struct cells **cells, enum orientation orientation, struct budget *budget,
                         struct error *err)
{
    struct rect box;
    TRY(cells_bounds(*cells, &box, err));
    const struct rect turned = rect_oriented(box, orientation);
    if (rect_width(turned) > WHOLE_PLANE.right - box.left ||
        rect_height(turned) > WHOLE_PLANE.bottom - box.top)
        return fail_too_far(err);
    const struct point offset = {box.left - turned.left, box.top - turned.top};
    if (!cells_have_states(*cells))
        return orient_plane(cells, orientation, offset, budget, err);
    struct planes planes;
    enum status status = planes_copy(&planes, *cells, WHOLE_PLANE, budget, err);
    for (unsigned i = 0; i < planes.count && status == STATUS_OK; i++)
        status = orient_plane(&planes.at[i], orientation, offset, budget, err);
    return replace_by_planes(cells, &planes, status, budget, err);
}

static enum status remove_block(void *blocks, struct point corner, const struct block *mask,
                                struct error *err)
{
    (void)err;
    struct block *block = blocks_find(blocks, corner);
    for (int y = 0; block && y < BLOCK_SIDE; y++)
        block->rows[y] &= ~mask->rows[y];
    return STATUS_OK;
}

static enum status merge_plane(struct cells **cells, struct cells *other, enum merge merge,
                               struct budget *budget, struct error *err)
{
    if (cells_tree(other) && !cells_tree(*cells)) {
        struct tree *tree;
        TRY(tree_from_cells(&tree, *cells, budget, err));
        replace(cells, tree_cells(tree));
    }
    if (cells_tree(*cells))
        return merge == MERGE_ADD ? tree_add_cells(cells_tree(*cells), other, err)
                                  : tree_remove_cells(cells_tree(*cells), other, err);
    const struct point unmoved = {0, 0};
    if (!cells_blocks(*cells))
        TRY(crop_and_move(cells, WHOLE_PLANE, unmoved, budget, err));
    struct blocks *blocks = cells_blocks(*cells);
    return merge == MERGE_ADD ? blocks_add_cells(blocks, other, WHOLE_PLANE, unmoved, err)
                              : cells_visit_occupied(other, WHOLE_PLANE, remove_block, blocks, err);
}

/* Edits the planes of one set of cells with a copy of those of another. */
typedef enum status planes_edit_fn(struct planes *planes, struct planes *other,
                                   struct budget *budget, struct error *err);

static enum status edit_planes(struct cells **cells, struct cells *other, planes_edit_fn *edit,
                               struct budget *budget, struct error *err)
{
    struct planes planes, other_planes = {0};
    enum status status = planes_copy(&planes, *cells, WHOLE_PLANE, budget, err);
    if (status == STATUS_OK)
        status = planes_copy(&other_planes, other, WHOLE_PLANE, budget, err);
    if (status == STATUS_OK)
        status = edit(&planes, &other_planes, budget, err);
    planes_release(&other_planes);
    return replace_by_planes(cells, &planes, status, budget, err);
}

static enum status erase(struct planes *planes, struct planes *mask, struct budget *budget,
                         struct error *err)
{
    for (unsigned i = 0; i < planes->count; i++)
        for (unsigned j = 0; j < mask->count; j++)
            TRY(merge_plane(&planes->at[i], mask->at[j], MERGE_REMOVE, budget, err));
    return STATUS_OK;
}

enum status cells_remove(struct cells **cells, struct cells *mask, struct budget *budget,
                         struct error *err)
{
    if (!cells_have_states(*cells) && !cells_have_states(mask))
        return merge_plane(cells, mask, MERGE_REMOVE, budget, err);
    return edit_planes(cells, mask, erase, budget, err);
}

/* The old cells are cleared first, since the bits of two states would add up to a third. */
static enum status overlay(struct planes *planes, struct planes *more, struct budget *budget,
                           struct error *err)
{
    TRY(erase(planes, more, budget, err));
    TRY(planes_extend(planes, more->count, budget, err));
    for (unsigned i = 0; i < more->count; i++)
        TRY(merge_plane(&planes->at[i], more->at[i], MERGE_ADD, budget, err));
    return STATUS_OK;
}

enum status cells_add(struct cells **cells, struct cells *more, struct budget *budget,
                      struct error *err)
{
    if (!cells_have_states(*cells) && !cells_have_states(more))
        return merge_plane(cells, more, MERGE_ADD, budget, err);
    return edit_planes(cells, more, overlay, budget, err);
}

/* Clears the cells that are live in the plane `a` but not in `b`. */
static enum status remove_difference(struct cells **cells, struct cells *a, struct cells *b,
                                     struct budget *budget, struct error *err)
{
    struct cells *difference;
    TRY(cells_copy(&difference, a, budget, err));
    enum status status = cells_remove(&difference, b, budget, err);
    if (status == STATUS_OK)
        status = cells_remove(cells, difference, budget, err);
    cells_free(difference);
    return status;
}

/* Gives the empty list `equal` one plane: the live cells that have the same state in both sets. */
static enum status find_equal(struct planes *equal, struct planes *a, struct planes *b,
                              struct budget *budget, struct error *err)
{
    TRY(planes_extend(equal, 1, budget, err));
    TRY(planes_extend(a, b->count, budget, err));
    TRY(planes_extend(b, a->count, budget, err));
    for (unsigned i = 0; i < b->count; i++)
        TRY(cells_add(&equal->at[0], b->at[i], budget, err));
    for (unsigned i = 0; i < b->count; i++) {
        TRY(remove_difference(&equal->at[0], a->at[i], b->at[i], budget, err));
        TRY(remove_difference(&equal->at[0], b->at[i], a->at[i], budget, err));
    }
    return STATUS_OK;
}

/* An exclusive or of each plane would not do: states 1 and 2 would give 3, which the rule may lack.
 */
static enum status toggle(struct planes *planes, struct planes *more, struct budget *budget,
                          struct error *err)
{
    struct planes equal = {0};
    enum status status = find_equal(&equal, planes, more, budget, err);
    if (status == STATUS_OK)
        status = overlay(planes, more, budget, err);
    if (status == STATUS_OK)
        status = erase(planes, &equal, budget, err);
    planes_release(&equal);
    return status;
}

enum status cells_toggle(struct cells **cells, struct cells *more, struct budget *budget,
                         struct error *err)
{
    return edit_planes(cells, more, toggle, budget, err);
}
