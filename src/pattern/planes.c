#include "pattern/planes.h"

#include "pattern/blocks.h"
#include "pattern/copy.h"
#include "pattern/edit.h"

struct joined_planes {
    struct cells cells;
    struct planes planes;
    /* The union of the planes. NULL if all are sets of blocks, where it would take another bit for
     * each cell. Plane 0 then has a block, perhaps empty, wherever any plane has one. */
    struct cells *occupied;
};

void planes_release(struct planes *planes)
{
    for (unsigned i = 0; i < planes->count; i++)
        cells_free(planes->at[i]);
    *planes = (struct planes){0};
}

enum status planes_extend(struct planes *planes, unsigned count, struct budget *budget,
                          struct error *err)
{
    while (planes->count < count) {
        struct blocks *blocks;
        TRY(blocks_new(&blocks, budget, err));
        planes->at[planes->count++] = blocks_cells(blocks);
    }
    return STATUS_OK;
}

struct plane_copy {
    struct planes *planes;
    struct budget *budget;
};

static enum status copy_block(void *context, struct point corner, const struct state_block *block,
                              struct error *err)
{
    const struct plane_copy *copy = context;
    TRY(planes_extend(copy->planes, block->plane_count, copy->budget, err));
    for (unsigned i = 0; i < block->plane_count; i++)
        TRY(blocks_add_block(cells_blocks(copy->planes->at[i]), corner, &block->planes[i], err));
    return STATUS_OK;
}

enum status planes_copy(struct planes *out, struct cells *cells, struct rect window,
                        struct budget *budget, struct error *err)
{
    *out = (struct planes){0};
    enum status status;
    if (!cells_have_states(cells))
        status = cells_copy_window(&out->at[out->count++], cells, window, budget, err);
    else if (cells->ops->copy_planes)
        status = cells->ops->copy_planes(cells, window, out, budget, err);
    else
        status =
            cells_visit_states(cells, window, copy_block, &(struct plane_copy){out, budget}, err);
    if (status != STATUS_OK)
        planes_release(out);
    return status;
}

static struct cells *occupied_of(struct cells *cells)
{
    return ((struct joined_planes *)cells)->occupied;
}

static enum status count_block(void *total, struct point corner, const struct block *block,
                               struct error *err)
{
    (void)corner, (void)err;
    *(uint128 *)total += block_population(block);
    return STATUS_OK;
}

static enum status population(struct cells *cells, uint128 *total, struct error *err)
{
    if (occupied_of(cells))
        return cells_population(occupied_of(cells), total, err);
    *total = 0;
    return cells_visit_occupied(cells, WHOLE_PLANE, count_block, total, err);
}

static enum status bounds(struct cells *cells, struct rect *box, struct error *err)
{
    const struct planes *planes = cells_planes(cells);
    *box = (struct rect){0};
    for (unsigned i = 0; i < planes->count; i++) {
        struct rect of_plane;
        TRY(cells_bounds(planes->at[i], &of_plane, err));
        *box = rect_union(*box, of_plane);
    }
    return STATUS_OK;
}

static enum status visit_squares(struct cells *cells, struct rect window, int level,
                                 square_visitor *visitor, void *context, struct error *err)
{
    return cells_visit_squares(occupied_of(cells), window, level, visitor, context, err);
}

struct plane_visit {
    const struct planes *planes;
    state_visitor *visitor;
    void *context;
};

static enum status read_planes(void *context, struct point corner, const struct block *occupied,
                               struct error *err)
{
    (void)occupied;
    const struct plane_visit *reading = context;
    struct state_block block;
    block.plane_count = reading->planes->count;
    for (unsigned i = 0; i < block.plane_count; i++)
        TRY(cells_read_block(reading->planes->at[i], corner, &block.planes[i], err));
    return reading->visitor(reading->context, corner, &block, err);
}

static enum status visit_states(struct cells *cells, struct rect window, state_visitor *visitor,
                                void *context, struct error *err)
{
    const struct joined_planes *joined = (struct joined_planes *)cells;
    struct plane_visit reading = {&joined->planes, visitor, context};
    struct cells *cover = joined->occupied ? joined->occupied : joined->planes.at[0];
    return cover->ops->visit(cover, window, read_planes, &reading, err);
}

static enum status copy_planes(struct cells *cells, struct rect window, struct planes *out,
                               struct budget *budget, struct error *err)
{
    const struct planes *planes = cells_planes(cells);
    for (; out->count < planes->count; out->count++)
        TRY(cells_copy_window(&out->at[out->count], planes->at[out->count], window, budget, err));
    return STATUS_OK;
}

static void free_joined(struct cells *cells)
{
    struct joined_planes *joined = (struct joined_planes *)cells;
    planes_release(&joined->planes);
    cells_free(joined->occupied);
    budget_free(joined);
}

#define SHARED_OPS                                                                                 \
    .population = population, .bounds = bounds, .visit_states = visit_states,                      \
    .copy_planes = copy_planes, .free = free_joined
static const struct cells_ops plain_ops = {SHARED_OPS};
static const struct cells_ops compressed_ops = {SHARED_OPS, .visit_squares = visit_squares};

const struct planes *cells_planes(const struct cells *cells)
{
    return cells->ops->free == free_joined ? &((const struct joined_planes *)cells)->planes : NULL;
}

/* Leaves at least one plane. */
static enum status drop_empty_planes(struct planes *planes, struct budget *budget,
                                     struct error *err)
{
    while (planes->count > 1) {
        struct rect box;
        TRY(cells_bounds(planes->at[planes->count - 1], &box, err));
        if (!rect_is_empty(box))
            break;
        cells_free(planes->at[--planes->count]);
    }
    return planes_extend(planes, 1, budget, err);
}

static bool are_blocks(const struct planes *planes)
{
    for (unsigned i = 0; i < planes->count; i++)
        if (!cells_blocks(planes->at[i]))
            return false;
    return true;
}

static enum status ensure_block(void *blocks, struct point corner, const struct block *block,
                                struct error *err)
{
    (void)block;
    struct block *found;
    return blocks_find_or_add(blocks, corner, &found, err);
}

static enum status cover_with_plane_0(const struct planes *planes, struct error *err)
{
    for (unsigned i = 1; i < planes->count; i++)
        TRY(cells_visit_occupied(planes->at[i], WHOLE_PLANE, ensure_block,
                                 cells_blocks(planes->at[0]), err));
    return STATUS_OK;
}

/* Leaves in `planes` whatever it has not taken over, and in *out whatever it has made. */
static enum status join(struct cells **out, struct planes *planes, struct budget *budget,
                        struct error *err)
{
    TRY(drop_empty_planes(planes, budget, err));
    if (planes->count == 1) {
        *out = planes->at[--planes->count];
        return STATUS_OK;
    }
    struct joined_planes *joined = budget_alloc(budget, 1, sizeof *joined, err);
    if (!joined)
        return STATUS_LIMIT;
    *joined = (struct joined_planes){.cells = {&plain_ops}, .planes = *planes};
    *planes = (struct planes){0};
    *out = &joined->cells;
    if (are_blocks(&joined->planes))
        return cover_with_plane_0(&joined->planes, err);
    TRY(cells_copy(&joined->occupied, joined->planes.at[0], budget, err));
    for (unsigned i = 1; i < joined->planes.count; i++)
        TRY(cells_add(&joined->occupied, joined->planes.at[i], budget, err));
    if (cells_are_compressed(joined->occupied))
        joined->cells.ops = &compressed_ops;
    return STATUS_OK;
}

enum status planes_join(struct cells **out, struct planes *planes, struct budget *budget,
                        struct error *err)
{
    struct cells *joined = NULL;
    const enum status status = join(&joined, planes, budget, err);
    planes_release(planes);
    return cells_hand_over(out, joined, status);
}
