#include "pattern/edit.h"

#include "pattern/blocks.h"
#include "pattern/tree.h"

static enum status crop_and_move(struct cells **cells, struct rect window, struct point offset,
                                 struct budget *budget, struct error *err)
{
    struct cells *edited;
    TRY(blocks_copy(&edited, *cells, window, offset, budget, err));
    cells_free(*cells);
    *cells = edited;
    return STATUS_OK;
}

enum status cells_move(struct cells **cells, struct point offset, struct budget *budget,
                       struct error *err)
{
    if (offset.x == 0 && offset.y == 0)
        return STATUS_OK;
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
    if (cells_tree(*cells))
        return tree_crop(cells_tree(*cells), window, err);
    return crop_and_move(cells, window, (struct point){0, 0}, budget, err);
}
