#include "pattern/cells.h"

enum status cells_population(struct cells *cells, uint128 *population, struct error *err)
{
    return cells->ops->population(cells, population, err);
}

enum status cells_bounds(struct cells *cells, struct rect *bounds, struct error *err)
{
    return cells->ops->bounds(cells, bounds, err);
}

struct clipped_visit {
    struct rect window;
    block_visitor *visitor;
    void *context;
};

static enum status visit_clipped(void *context, struct point corner, const struct block *block,
                                 struct error *err)
{
    const struct clipped_visit *visit = context;
    struct block clipped;
    if (!rect_contains(visit->window, block_rect(corner))) {
        clipped = *block;
        block_clip(&clipped, corner, visit->window);
        block = &clipped;
    }
    return block_is_empty(block) ? STATUS_OK : visit->visitor(visit->context, corner, block, err);
}

static enum status merge_planes(void *context, struct point corner, const struct state_block *block,
                                struct error *err)
{
    struct block occupied;
    state_block_occupied(block, &occupied);
    return visit_clipped(context, corner, &occupied, err);
}

enum status cells_visit_occupied(struct cells *cells, struct rect window, block_visitor *visitor,
                                 void *context, struct error *err)
{
    struct clipped_visit visit = {rect_intersection(window, WHOLE_PLANE), visitor, context};
    if (rect_is_empty(visit.window))
        return STATUS_OK;
    if (!cells->ops->visit)
        return cells->ops->visit_states(cells, visit.window, merge_planes, &visit, err);
    return cells->ops->visit(cells, visit.window, visit_clipped, &visit, err);
}

struct state_visit {
    struct rect window;
    state_visitor *visitor;
    void *context;
};

static enum status visit_clipped_states(void *context, struct point corner,
                                        const struct state_block *block, struct error *err)
{
    const struct state_visit *visit = context;
    struct state_block clipped;
    if (!rect_contains(visit->window, block_rect(corner))) {
        clipped = *block;
        for (unsigned i = 0; i < clipped.plane_count; i++)
            block_clip(&clipped.planes[i], corner, visit->window);
        block = &clipped;
    }
    for (unsigned i = 0; i < block->plane_count; i++)
        if (!block_is_empty(&block->planes[i]))
            return visit->visitor(visit->context, corner, block, err);
    return STATUS_OK;
}

static enum status visit_as_one_plane(void *context, struct point corner, const struct block *block,
                                      struct error *err)
{
    const struct state_visit *visit = context;
    struct state_block states;
    states.plane_count = 1;
    states.planes[0] = *block;
    return visit->visitor(visit->context, corner, &states, err);
}

enum status cells_visit_states(struct cells *cells, struct rect window, state_visitor *visitor,
                               void *context, struct error *err)
{
    struct state_visit visit = {rect_intersection(window, WHOLE_PLANE), visitor, context};
    if (!cells_have_states(cells) || rect_is_empty(visit.window))
        return cells_visit_occupied(cells, window, visit_as_one_plane, &visit, err);
    return cells->ops->visit_states(cells, visit.window, visit_clipped_states, &visit, err);
}

static enum status keep_block(void *context, struct point corner, const struct block *block,
                              struct error *err)
{
    (void)corner, (void)err;
    *(struct block *)context = *block;
    return STATUS_OK;
}

enum status cells_read_block(struct cells *cells, struct point corner, struct block *out,
                             struct error *err)
{
    *out = (struct block){0};
    return cells_visit_occupied(cells, block_rect(corner), keep_block, out, err);
}

bool cells_have_states(const struct cells *cells)
{
    return cells->ops->visit_states != NULL;
}

struct square_visit {
    int64_t side;
    square_visitor *visitor;
    void *context;
};

static enum status count_block(void *context, struct point corner, const struct block *block,
                               struct error *err)
{
    (void)err;
    const struct square_visit *visit = context;
    const struct point square = {corner.x & -visit->side, corner.y & -visit->side};
    visit->visitor(visit->context, square, block_population(block));
    return STATUS_OK;
}

enum status cells_visit_squares(struct cells *cells, struct rect window, int level,
                                square_visitor *visitor, void *context, struct error *err)
{
    if (cells_are_compressed(cells))
        return cells->ops->visit_squares(cells, window, level, visitor, context, err);
    struct square_visit visit = {INT64_C(1) << level, visitor, context};
    return cells_visit_occupied(cells, window, count_block, &visit, err);
}

bool cells_are_compressed(const struct cells *cells)
{
    return cells->ops->visit_squares != NULL;
}

enum status cells_hand_over(struct cells **out, struct cells *built, enum status status)
{
    if (status != STATUS_OK)
        cells_free(built);
    *out = status == STATUS_OK ? built : NULL;
    return status;
}

void cells_free(struct cells *cells)
{
    if (cells)
        cells->ops->free(cells);
}
