/* Conversions between tiles and blocks or patches. */
#include "engine/tiles/tiling.h"

/* Copies the part of a block that falls into one tile. The block is at `origin`, and the tile's
 * `corner` is relative to that. */
static enum status add_overlap(struct tiling *tiling, const struct block *block,
                               struct point origin, struct point corner, struct error *err)
{
    const int64_t first = max64(corner.y, 0), end = min64(corner.y + TILE_SIDE, BLOCK_SIDE);
    const int64_t leftward = max64(corner.x, 0), rightward = max64(-corner.x, 0) + TILE_HALO;
    const uint64_t columns = low_bits(corner.x + TILE_SIDE) & ~low_bits(corner.x);
    uint64_t any = 0;
    for (int64_t y = first; y < end; y++)
        any |= block->rows[y];
    if ((any & columns) == 0)
        return STATUS_OK;
    uint32_t tile;
    TRY(tiling_tile_at(tiling, (struct point){origin.x + corner.x, origin.y + corner.y}, &tile,
                       err));
    for (int64_t y = first; y < end; y++)
        *tile_row(tiling, tile, y - corner.y) |=
            (uint32_t)((block->rows[y] & columns) >> leftward << rightward);
    return STATUS_OK;
}

static enum status add_block(void *context, struct point origin, const struct block *block,
                             struct error *err)
{
    for (int64_t y = -floor_mod(origin.y, TILE_SIDE); y < BLOCK_SIDE; y += TILE_SIDE)
        for (int64_t x = -floor_mod(origin.x, TILE_SIDE); x < BLOCK_SIDE; x += TILE_SIDE)
            TRY(add_overlap(context, block, origin, (struct point){x, y}, err));
    return STATUS_OK;
}

enum status tiling_fill(struct tiling *tiling, struct cells *cells, struct error *err)
{
    TRY(cells_visit_occupied(cells, WHOLE_PLANE, add_block, tiling, err));
    for (uint32_t tile = 1; tile < tiling->count; tile++)
        tiling_recount(tiling, tile);
    return STATUS_OK;
}

struct rect tiling_bounds(const struct tiling *tiling)
{
    struct rect box = {0};
    struct block block = {0};
    /* The newest tiles tend to be the outermost, so starting with them lets most be skipped. */
    for (uint32_t tile = (uint32_t)tiling->count - 1; tile != NO_TILE; tile--) {
        if (tile_holds_cells(tiling, tile) && !rect_contains(box, tile_rect(tiling, tile))) {
            tile_to_block(tiling, tile, &block);
            box = rect_union(box, block_bounds(&block, tiling->corners[tile]));
        }
    }
    return box;
}

enum status tiling_export(const struct tiling *tiling, struct rect window, struct blocks *blocks,
                          struct error *err)
{
    struct block block = {0};
    for (uint32_t tile = 1; tile < tiling->count; tile++) {
        if (tile_holds_cells(tiling, tile) && rect_overlaps(window, tile_rect(tiling, tile))) {
            tile_to_block(tiling, tile, &block);
            TRY(blocks_add_block(blocks, tiling->corners[tile], &block, err));
        }
    }
    return STATUS_OK;
}

struct cell_patch tiling_patch(const struct tiling *tiling, struct rect box)
{
    struct cell_patch patch = {.box = box};
    const struct point first = tiling_corner_for(tiling, rect_corner(box));
    for (int64_t top = first.y; top < box.bottom; top += TILE_SIDE) {
        for (int64_t left = first.x; left < box.right; left += TILE_SIDE) {
            const uint32_t tile = tiling_find(tiling, (struct point){left, top});
            for (int64_t y = max64(top, box.top); y < min64(top + TILE_SIDE, box.bottom); y++) {
                const uint64_t row = *tile_row(tiling, tile, y - top) >> TILE_HALO;
                patch.rows[y - box.top] |=
                    (uint16_t)(row << PATCH_SIDE >> (PATCH_SIDE + box.left - left));
            }
        }
    }
    return patch;
}

enum status tiling_cover(struct tiling *tiling, struct rect box, struct tile_cover *cover,
                         struct error *err)
{
    const struct point first = tiling_corner_for(tiling, rect_corner(box));
    cover->count = 0;
    for (int64_t top = first.y; top < box.bottom; top += TILE_SIDE)
        for (int64_t left = first.x; left < box.right; left += TILE_SIDE)
            TRY(tiling_tile_at(tiling, (struct point){left, top}, &cover->tiles[cover->count++],
                               err));
    return STATUS_OK;
}

void tiling_toggle(struct tiling *tiling, uint32_t tile, const struct cell_patch *patch)
{
    const struct rect own = tile_rect(tiling, tile), box = patch->box;
    for (int64_t y = max64(own.top, box.top); y < min64(own.bottom, box.bottom); y++) {
        const uint64_t row = patch->rows[y - box.top];
        const uint64_t moved = row << (PATCH_SIDE + box.left - own.left) >> PATCH_SIDE;
        *tile_row(tiling, tile, y - own.top) ^= (uint32_t)(moved & low_bits(TILE_SIDE))
                                                << TILE_HALO;
    }
    tiling_recount(tiling, tile);
}
