#include "pattern/copy.h"

#include "pattern/blocks.h"
#include "pattern/planes.h"
#include "pattern/tree/tree.h"

enum status cells_copy_window(struct cells **out, struct cells *cells, struct rect window,
                              struct budget *budget, struct error *err)
{
    if (!tree_of(cells) && cells_have_states(cells)) {
        struct planes planes;
        *out = NULL;
        TRY(planes_copy(&planes, cells, window, budget, err));
        return planes_join(out, &planes, budget, err);
    }
    if (!tree_of(cells))
        return blocks_copy(out, cells, window, (struct point){0, 0}, budget, err);
    struct tree *tree;
    enum status status = tree_from_cells(&tree, cells, budget, err);
    if (status == STATUS_OK && !rect_contains(window, WHOLE_PLANE))
        status = tree_crop(tree, window, err);
    return cells_hand_over(out, tree_cells(tree), status);
}

enum status cells_copy(struct cells **out, struct cells *cells, struct budget *budget,
                       struct error *err)
{
    return cells_copy_window(out, cells, WHOLE_PLANE, budget, err);
}
