#include "engine/bytes/byte_tiling.h"

#include <stdlib.h>

#include "base/array.h"

static void find_sources(const struct byte_tiling *tiling, struct byte_tile *tile)
{
    for (struct halo_link *link = tile->links; link < tile->links + tile->link_count; link++) {
        const size_t found = hash_index_find(
            &tiling->index, KEYED_BY_POINT(tiling->tiles, tiling->count), &link->corner);
        link->source = found == NOT_FOUND ? NULL : tiling->tiles[found].tile;
    }
}

enum status byte_tiling_add(struct byte_tiling *tiling, struct point corner, struct byte_tile **out,
                            struct error *err)
{
    TRY(ARRAY_RESERVE(tiling->budget, tiling->tiles, tiling->capacity, tiling->count + 1, err));
    struct byte_tile *tile = budget_alloc(tiling->budget, 1, sizeof *tile, err);
    if (!tile)
        return STATUS_LIMIT;
    tiling->tiles[tiling->count] = (struct placed_tile){corner, tile};
    const enum status status = hash_index_add(
        &tiling->index, KEYED_BY_POINT(tiling->tiles, tiling->count), tiling->budget, err);
    if (status != STATUS_OK) {
        budget_free(tile);
        return status;
    }
    tiling->count++;
    tiling->is_sorted = false;
    byte_tile_init(tile, corner, &tiling->grid);
    find_sources(tiling, tile);
    /* Adjacency is symmetric, so the tiles that read this one are its own sources. */
    for (size_t i = 0; i < tile->link_count; i++)
        if (tile->links[i].source)
            find_sources(tiling, tile->links[i].source);
    *out = tile;
    return STATUS_OK;
}

void byte_tiling_compact(struct byte_tiling *tiling)
{
    size_t kept = 0;
    for (size_t i = 0; i < tiling->count; i++) {
        struct byte_tile *tile = tiling->tiles[i].tile;
        if (tile->awake.rows != 0 || byte_tile_contents(tile, 0)->population > 0 ||
            byte_tile_contents(tile, 1)->population > 0)
            tiling->tiles[kept++] = tiling->tiles[i];
        else
            budget_free(tile);
    }
    tiling->count = kept;
    hash_index_rebuild(&tiling->index, KEYED_BY_POINT(tiling->tiles, tiling->count));
    for (size_t i = 0; i < tiling->count; i++)
        find_sources(tiling, tiling->tiles[i].tile);
}

void byte_tiling_release(struct byte_tiling *tiling)
{
    for (size_t i = 0; i < tiling->count; i++)
        budget_free(tiling->tiles[i].tile);
    budget_free(tiling->tiles);
    hash_index_release(&tiling->index);
}

enum status byte_tiling_population(struct cells *cells, uint128 *population, struct error *err)
{
    (void)err;
    const struct byte_tiling *tiling = (struct byte_tiling *)cells;
    *population = 0;
    for (size_t i = 0; i < tiling->count; i++)
        *population += byte_tile_contents(tiling->tiles[i].tile, tiling->parity)->population;
    return STATUS_OK;
}

static struct rect tile_bounds(const struct placed_tile *placed, unsigned parity)
{
    const struct cell_mask live = byte_tile_contents(placed->tile, parity)->occupied;
    if (live.rows == 0)
        return (struct rect){0};
    const struct rect box = {__builtin_ctzll(live.columns), __builtin_ctzll(live.rows),
                             BLOCK_SIDE - __builtin_clzll(live.columns),
                             BLOCK_SIDE - __builtin_clzll(live.rows)};
    return rect_moved(box, placed->corner);
}

enum status byte_tiling_bounds(struct cells *cells, struct rect *bounds, struct error *err)
{
    (void)err;
    const struct byte_tiling *tiling = (struct byte_tiling *)cells;
    *bounds = (struct rect){0};
    for (size_t i = 0; i < tiling->count; i++)
        *bounds = rect_union(*bounds, tile_bounds(&tiling->tiles[i], tiling->parity));
    return STATUS_OK;
}

enum status byte_tiling_visit(struct cells *cells, struct rect window, state_visitor *visitor,
                              void *context, struct error *err)
{
    struct byte_tiling *tiling = (struct byte_tiling *)cells;
    if (!tiling->is_sorted && tiling->count > 0) {
        qsort(tiling->tiles, tiling->count, sizeof *tiling->tiles, point_key_compare);
        hash_index_rebuild(&tiling->index, KEYED_BY_POINT(tiling->tiles, tiling->count));
        tiling->is_sorted = true;
    }
    for (size_t i = 0; i < tiling->count; i++) {
        const struct placed_tile *placed = &tiling->tiles[i];
        if (!rect_overlaps(window, block_rect(placed->corner)) ||
            byte_tile_contents(placed->tile, tiling->parity)->population == 0)
            continue;
        struct state_block block;
        byte_tile_export(placed->tile, tiling->parity, tiling->plane_count, &block);
        TRY(visitor(context, placed->corner, &block, err));
    }
    return STATUS_OK;
}
