#include "analysis/objects/unfold.h"

enum { MARGIN = 128 /* cells beyond each edge in which images are kept */ };

/* The position of a cell's image in one of the eight neighbouring copies of the grid. `side` says
 * which, with -1, 0 or 1 on each axis. Positions are relative to the grid's top left. This is the
 * inverse of grid_wrap. */
static struct point image_of(const struct grid *grid, struct point cell, struct point side)
{
    const struct size size = grid->size;
    const struct point mirrored = {size.width - 1 - cell.x, size.height - 1 - cell.y};
    struct point seen = {cell.x - side.y * grid->shift.x, cell.y - side.x * grid->shift.y};
    if (grid->topology == TOPOLOGY_KLEIN && grid->twisted_width)
        seen = (struct point){side.y ? mirrored.x - (grid->shift.x != 0) : cell.x, cell.y};
    else if (grid->topology == TOPOLOGY_KLEIN)
        seen = (struct point){cell.x, side.x ? mirrored.y - (grid->shift.y != 0) : cell.y};
    else if (grid->topology == TOPOLOGY_CROSS ||
             (grid->topology == TOPOLOGY_SPHERE && side.x && side.y))
        seen = (struct point){side.y ? mirrored.x : cell.x, side.x ? mirrored.y : cell.y};
    else if (grid->topology == TOPOLOGY_SPHERE)
        seen = side.x ? (struct point){mirrored.y, cell.x} : (struct point){cell.y, mirrored.x};
    return (struct point){size.width ? floor_mod(seen.x, size.width) + side.x * size.width : seen.x,
                          size.height ? floor_mod(seen.y, size.height) + side.y * size.height
                                      : seen.y};
}

struct rect unfolding_rect(const struct grid *grid)
{
    const struct rect own = grid_rect(grid);
    if (grid->topology == TOPOLOGY_PLANE)
        return WHOLE_PLANE;
    const int64_t across = min64(grid->size.width, MARGIN), down = min64(grid->size.height, MARGIN);
    return (struct rect){own.left - across, own.top - down, own.right + across, own.bottom + down};
}

static struct keyed_array images_of(const struct unfolding *unfolding)
{
    const struct point *images = unfolding->list.points + unfolding->own_count;
    return KEYED_BY_POINT(images, unfolding->originals.count);
}

static enum status add_image(struct unfolding *unfolding, struct point image, struct point original,
                             struct error *err)
{
    const struct point in_place = {0, 0};
    TRY(cell_list_append(&unfolding->list, &image, 1, in_place, err));
    TRY(hash_index_add(&unfolding->index, images_of(unfolding), unfolding->list.budget, err));
    return cell_list_append(&unfolding->originals, &original, 1, in_place, err);
}

static enum status add_side(struct unfolding *unfolding, const struct grid *grid, struct point side,
                            struct error *err)
{
    const struct rect own = rect_centred(grid->size);
    const struct rect unfolded = unfolding_rect(grid);
    for (size_t i = 0; i < unfolding->own_count; i++) {
        const struct point cell = unfolding->list.points[i];
        const struct point seen =
            image_of(grid, (struct point){cell.x - own.left, cell.y - own.top}, side);
        const struct point image = {seen.x + own.left, seen.y + own.top};
        if (rect_has(unfolded, image))
            TRY(add_image(unfolding, image, cell, err));
    }
    return STATUS_OK;
}

enum status unfold(struct unfolding *unfolding, const struct pattern *pattern,
                   struct budget *budget, struct error *err)
{
    const struct grid *grid = &pattern->grid;
    *unfolding = (struct unfolding){
        .grid = grid_rect(grid), .list.budget = budget, .originals.budget = budget};
    TRY(cell_list_read(&unfolding->list, pattern->cells, err));
    unfolding->own_count = unfolding->list.count;
    if (grid->topology == TOPOLOGY_PLANE)
        return STATUS_OK;
    const struct point bounded = {grid->size.width != 0, grid->size.height != 0};
    for (int64_t y = -bounded.y; y <= bounded.y; y++)
        for (int64_t x = -bounded.x; x <= bounded.x; x++)
            if (x != 0 || y != 0)
                TRY(add_side(unfolding, grid, (struct point){x, y}, err));
    return STATUS_OK;
}

void unfolding_release(struct unfolding *unfolding)
{
    cell_list_release(&unfolding->list);
    cell_list_release(&unfolding->originals);
    hash_index_release(&unfolding->index);
}

/* Map the instance's cells back onto the grid and take the first in reading order, which is the
 * same for all copies. The copy to count is the one that has that cell itself rather than an image
 * of it. An instance that has both wraps all the way around the grid. */
enum unfolded_copy unfolding_classify(const struct unfolding *unfolding, struct instance instance)
{
    struct point first_own = {INT64_MAX, INT64_MAX};
    struct point first_imaged = first_own;
    for (size_t i = 0; i < instance.type->population; i++) {
        struct point cell = instance.type->cells.points[i];
        cell = (struct point){instance.corner.x + cell.x, instance.corner.y + cell.y};
        struct point *first = &first_own;
        if (!rect_has(unfolding->grid, cell)) {
            const size_t image = hash_index_find(&unfolding->index, images_of(unfolding), &cell);
            cell = unfolding->originals.points[image];
            first = &first_imaged;
        }
        if (point_precedes(cell, *first))
            *first = cell;
    }
    if (point_precedes(first_imaged, first_own))
        return COPY_IMAGE;
    return point_precedes(first_own, first_imaged) ? COPY_OWN : COPY_ENDLESS;
}
