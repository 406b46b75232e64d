#include "analysis/find/edges.h"

#include "pattern/blocks.h"

struct halo_filler {
    const struct grid *grid;
    struct cells *cells;
    int64_t reach;
    struct rect inside, outer; /* the grid, without and with its halo */
    struct blocks *blocks;
    struct point source_corner; /* of the block that was read last */
    struct block source;
};

static enum status fill_block(struct halo_filler *halo, struct point corner, struct error *err)
{
    struct block *block;
    TRY(blocks_find_or_add(halo->blocks, corner, &block, err));
    const struct rect part = rect_intersection(block_rect(corner), halo->outer);
    for (int64_t y = part.top; y < part.bottom; y++) {
        for (int64_t x = part.left; x < part.right; x++) {
            struct point cell = {x, y};
            if (rect_has(halo->inside, cell)) {
                x = halo->inside.right - 1;
                continue;
            }
            grid_wrap(halo->grid, &cell);
            if (!rect_has(block_rect(halo->source_corner), cell)) {
                halo->source_corner = block_corner(cell);
                TRY(cells_read_block(halo->cells, halo->source_corner, &halo->source, err));
            }
            const uint64_t row = halo->source.rows[cell.y - halo->source_corner.y];
            block->rows[y - corner.y] |= (row >> (cell.x - halo->source_corner.x) & 1)
                                         << (x - corner.x);
        }
    }
    return STATUS_OK;
}

/* Fills the halo only near live cells, since an edge may be two billion cells long. */
static enum status fill_near(void *context, struct point corner, const struct block *block,
                             struct error *err)
{
    struct halo_filler *halo = context;
    const struct rect near =
        rect_intersection(rect_grown(block_bounds(block, corner), halo->reach), halo->outer);
    const struct point first = block_corner(rect_corner(near));
    for (struct point at = first; at.y < near.bottom; at.y += BLOCK_SIDE)
        for (at.x = first.x; at.x < near.right; at.x += BLOCK_SIDE)
            if (!rect_contains(halo->inside, block_rect(at)) && !blocks_find(halo->blocks, at))
                TRY(fill_block(halo, at, err));
    return STATUS_OK;
}

enum status edges_add_halo(struct tree *tree, const struct grid *grid, int64_t reach,
                           struct budget *budget, struct error *err)
{
    /* A shape that fits on the grid reaches no further than its side. An unbounded side is 0. */
    const int64_t dx = min64(reach, grid->size.width), dy = min64(reach, grid->size.height);
    const struct rect in = grid_rect(grid);
    const struct rect borders[] = {{in.left, in.top, in.left + dx, in.bottom},
                                   {in.right - dx, in.top, in.right, in.bottom},
                                   {in.left, in.top, in.right, in.top + dy},
                                   {in.left, in.bottom - dy, in.right, in.bottom}};
    struct halo_filler halo = {.grid = grid,
                               .cells = tree_cells(tree),
                               .reach = reach,
                               .inside = in,
                               .outer = {in.left - dx, in.top - dy, in.right + dx, in.bottom + dy}};
    TRY(cells_read_block(halo.cells, halo.source_corner, &halo.source, err));
    TRY(blocks_new(&halo.blocks, budget, err));
    enum status status = STATUS_OK;
    for (size_t i = 0; i < COUNT_OF(borders) && status == STATUS_OK; i++)
        status = cells_visit_occupied(halo.cells, borders[i], fill_near, &halo, err);
    if (status == STATUS_OK)
        status = tree_add_cells(tree, blocks_cells(halo.blocks), err);
    cells_free(blocks_cells(halo.blocks));
    return status;
}

/* Of the grid's cells that these matches cover, take the first in reading order. Exactly one match
 * covers that cell itself, rather than a copy of it in the halo. */
bool edges_keep_match(const struct grid *grid, struct match match)
{
    const struct rect inside = grid_rect(grid), box = rect_moved(match.shape->box, match.at);
    if (rect_contains(inside, box))
        return true;
    if (rect_width(box) > rect_width(inside) || rect_height(box) > rect_height(inside) ||
        !rect_overlaps(inside, box))
        return false;
    struct point first = {INT64_MAX, INT64_MAX}, first_inside = first;
    for (size_t i = 0; i < match.shape->live_count; i++) {
        const struct offset offset = match.shape->offsets[i];
        struct point cell = {match.at.x + offset.x, match.at.y + offset.y};
        if (rect_has(inside, cell) && point_precedes(cell, first_inside))
            first_inside = cell;
        grid_wrap(grid, &cell);
        if (point_precedes(cell, first))
            first = cell;
    }
    return !point_precedes(first, first_inside);
}
