#include "engine/bytes/byte_tile.h"

#include <string.h>

static const struct rect whole_tile = {0, 0, BLOCK_SIDE, BLOCK_SIDE};

/* `rect` counts from the tile's corner, as all positions in this file do. */
static struct cell_mask mask_of(struct rect rect)
{
    rect = rect_intersection(rect, whole_tile);
    return (struct cell_mask){low_bits(rect.bottom) & ~low_bits(rect.top),
                              low_bits(rect.right) & ~low_bits(rect.left)};
}

static int16_t offset_of(struct point cell)
{
    return (int16_t)(cell.y * BYTE_STRIDE + cell.x);
}

/* Whether the cell at offset `from` of the tile at `corner` is the next in the link's line. */
static bool continues(const struct halo_link *link, struct point corner, int from)
{
    if (!link || !point_key_equal(&link->corner, &corner))
        return false;
    return link->length == 1 || from == link->from + link->length * link->from_step;
}

/* Links the halo cells of `side`, a single row or column. */
static void link_side(struct byte_tile *tile, struct point corner, struct rect side,
                      const struct grid *grid)
{
    const struct point step = {rect_width(side) > 1, rect_width(side) == 1};
    struct halo_link *link = NULL;
    for (struct point at = rect_corner(side); rect_has(side, at); at.x += step.x, at.y += step.y) {
        const struct point position = {corner.x + at.x, corner.y + at.y};
        struct point source = position;
        if (!grid_wrap(grid, &source))
            return;
        const struct point inside = {source.x & (BLOCK_SIDE - 1), source.y & (BLOCK_SIDE - 1)};
        const struct point source_corner = {source.x - inside.x, source.y - inside.y};
        if (!continues(link, source_corner, offset_of(inside))) {
            link = &tile->links[tile->link_count++];
            *link = (struct halo_link){.corner = source_corner,
                                       .from = offset_of(inside),
                                       .to = offset_of(at),
                                       .to_step = offset_of(step),
                                       .crosses_edge = !point_key_equal(&source, &position)};
        }
        if (++link->length == 2)
            link->from_step = (int16_t)(offset_of(inside) - link->from);
        link->sources.rows |= UINT64_C(1) << inside.y;
        link->sources.columns |= UINT64_C(1) << inside.x;
        const struct cell_mask near =
            mask_of((struct rect){at.x - 1, at.y - 1, at.x + 2, at.y + 2});
        link->readers.rows |= near.rows;
        link->readers.columns |= near.columns;
    }
}

void byte_tile_init(struct byte_tile *tile, struct point corner, const struct grid *grid)
{
    /* MAX_COORDINATE must not act as an edge: engine.c has to see a cell that passes it. */
    const struct rect edges = rect_centred(grid->size);
    struct rect area = whole_tile;
    if (grid->size.width != 0) {
        area.left = max64(area.left, edges.left - corner.x);
        area.right = min64(area.right, edges.right - corner.x);
    }
    if (grid->size.height != 0) {
        area.top = max64(area.top, edges.top - corner.y);
        area.bottom = min64(area.bottom, edges.bottom - corner.y);
    }
    tile->on_grid = mask_of(area);
    const int64_t xs[] = {area.left - 1, area.left, area.right, area.right + 1};
    const int64_t ys[] = {area.top - 1, area.top, area.bottom, area.bottom + 1};
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            if (x != 1 || y != 1)
                link_side(tile, corner, (struct rect){xs[x], ys[y], xs[x + 1], ys[y + 1]}, grid);
}

static void copy_run(uint8_t *to, ptrdiff_t to_step, const uint8_t *from, ptrdiff_t from_step,
                     ptrdiff_t length)
{
    if (to_step == 1 && from_step == 1)
        memcpy(to, from, (size_t)length);
    else
        for (ptrdiff_t i = 0; i < length; i++)
            to[i * to_step] = from[i * from_step];
}

static void clear_run(uint8_t *cells, const struct halo_link *link)
{
    copy_run(cells + link->to, link->to_step, &(const uint8_t){0}, 0, link->length);
}

void byte_tile_step(struct byte_tile *tile, unsigned parity, const struct byte_kernel *kernel,
                    const struct state_tables *tables)
{
    uint8_t *cells = byte_tile_cells(tile, parity);
    for (const struct halo_link *link = tile->links; link < tile->links + tile->link_count;
         link++) {
        if (!masks_meet(link->readers, tile->awake))
            continue;
        if (link->source)
            copy_run(cells + link->to, link->to_step,
                     byte_tile_cells(link->source, parity) + link->from, link->from_step,
                     link->length);
        else
            clear_run(cells, link);
    }
    tile->changed = kernel->step(tables, cells, byte_tile_cells(tile, !parity), tile->awake);
    tile->awake = (struct cell_mask){0};
    if (tile->changed.rows != 0)
        tile->contents[!parity].is_known = false;
}

/* Where an edge of the grid cuts through a tile, part of the halo lies among its 64x64 cells. */
static const uint8_t *cells_without_halo(struct byte_tile *tile, unsigned parity)
{
    uint8_t *cells = byte_tile_cells(tile, parity);
    for (size_t i = 0; i < tile->link_count; i++)
        if (tile->links[i].crosses_edge)
            clear_run(cells, &tile->links[i]);
    return cells;
}

const struct tile_contents *byte_tile_contents(struct byte_tile *tile, unsigned parity)
{
    struct tile_contents *contents = &tile->contents[parity];
    if (contents->is_known)
        return contents;
    *contents = (struct tile_contents){.is_known = true};
    const uint8_t *row = cells_without_halo(tile, parity);
    uint8_t in_column[BLOCK_SIDE] = {0};
    for (int y = 0; y < BLOCK_SIDE; y++, row += BYTE_STRIDE) {
        uint8_t in_row = 0;
        for (int x = 0; x < BLOCK_SIDE; x++) {
            in_row |= row[x];
            in_column[x] = (uint8_t)(in_column[x] + (row[x] != 0));
        }
        contents->occupied.rows |= (uint64_t)(in_row != 0) << y;
    }
    for (int x = 0; x < BLOCK_SIDE; x++) {
        contents->occupied.columns |= (uint64_t)(in_column[x] != 0) << x;
        contents->population += in_column[x];
    }
    return contents;
}

void byte_tile_export(struct byte_tile *tile, unsigned parity, unsigned plane_count,
                      struct state_block *block)
{
    state_block_from_bytes(block, plane_count, cells_without_halo(tile, parity), BYTE_STRIDE);
}
