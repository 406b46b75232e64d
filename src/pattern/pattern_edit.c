#include "pattern/pattern_edit.h"

#include "pattern/edit.h"

static struct point offset_to(struct rect from, struct point corner)
{
    return (struct point){corner.x - from.left, corner.y - from.top};
}

/* The canvas is oriented with the cells, so that a picture of a whole grid is mirrored as a
 * whole. */
static enum status orient(struct pattern *pattern, struct rect box, enum orientation orientation,
                          struct budget *budget, struct error *err)
{
    TRY(cells_orient(&pattern->cells, orientation, budget, err));
    if (rect_is_empty(box) || !rect_contains(pattern->canvas, box)) {
        pattern->canvas = (struct rect){0};
        return STATUS_OK;
    }
    const struct point offset = offset_to(rect_oriented(box, orientation), rect_corner(box));
    pattern->canvas = rect_moved(rect_oriented(pattern->canvas, orientation), offset);
    return STATUS_OK;
}

static struct point offset_of(const struct pattern_edit *edit, struct rect box)
{
    if (edit->kind == EDIT_MOVE)
        return edit->offset;
    if (edit->kind == EDIT_MOVE_TO)
        return offset_to(box, edit->corner);
    return offset_to(box, rect_corner(rect_centred_like(box)));
}

enum status pattern_apply_edit(struct pattern *pattern, const struct pattern_edit *edit,
                               struct budget *budget, struct error *err)
{
    if (edit->kind == EDIT_CROP) {
        pattern->canvas = rect_intersection(pattern->canvas, edit->window);
        return cells_crop(&pattern->cells, edit->window, budget, err);
    }
    struct rect box;
    TRY(cells_bounds(pattern->cells, &box, err));
    if (!edit_positions(edit))
        return orient(pattern, box, edit->orientation, budget, err);
    pattern->positioned = true;
    pattern->canvas = (struct rect){0};
    return cells_move(&pattern->cells, offset_of(edit, box), budget, err);
}
