#include "analysis/objects/cluster.h"

#include "analysis/objects/encounter.h"

enum { NEAR_CELLS = (2 * NEAR + 1) * (2 * NEAR + 1) };

enum status clusters_load(struct clusters *clusters, struct cells *cells, int64_t distance,
                          struct budget *budget, struct error *err)
{
    uint128 population;
    TRY(cells_population(cells, &population, err));
    if (population > budget->limit / sizeof(struct point))
        return fail_over_budget(budget, err);
    struct block_list *blocks = &clusters->blocks;
    blocks->budget = budget;
    clusters->distance = distance;
    clusters->next_row = 0;
    TRY(block_list_read(blocks, cells, err));
    hash_index_rebuild(&clusters->index, KEYED_BY_POINT(blocks->items, 0));
    for (size_t i = 0; i < blocks->count; i++)
        TRY(hash_index_add(&clusters->index, KEYED_BY_POINT(blocks->items, i), budget, err));
    return STATUS_OK;
}

void clusters_release(struct clusters *clusters)
{
    block_list_release(&clusters->blocks);
    hash_index_release(&clusters->index);
}

/* Moves the cells that are inside `area` to `cluster`, which must have room for them. */
static void take_from_block(struct block_at *source, struct rect area, struct cell_list *cluster)
{
    const struct point corner = source->corner;
    const uint64_t columns = low_bits(area.right - corner.x) & ~low_bits(area.left - corner.x);
    const int64_t end = min64(area.bottom - corner.y, BLOCK_SIDE);
    for (int64_t y = max64(area.top - corner.y, 0); y < end; y++) {
        for (uint64_t found = source->block.rows[y] & columns; found; found &= found - 1)
            cluster->points[cluster->count++] =
                (struct point){corner.x + __builtin_ctzll(found), corner.y + y};
        source->block.rows[y] &= ~columns;
    }
}

static void take_near(struct clusters *clusters, struct point cell, struct cell_list *cluster)
{
    const struct block_list *blocks = &clusters->blocks;
    const struct rect area = rect_grown(rect_at(cell, (struct size){1, 1}), clusters->distance);
    const struct point first = block_corner((struct point){area.left, area.top});
    for (struct point corner = first; corner.y < area.bottom; corner.y += BLOCK_SIDE) {
        for (corner.x = first.x; corner.x < area.right; corner.x += BLOCK_SIDE) {
            const size_t found = hash_index_find(
                &clusters->index, KEYED_BY_POINT(blocks->items, blocks->count), &corner);
            if (found != NOT_FOUND)
                take_from_block(&blocks->items[found], area, cluster);
        }
    }
}

enum status clusters_take(struct clusters *clusters, struct cell_list *cluster, struct error *err)
{
    cluster->count = 0;
    TRY(cell_list_reserve(cluster, 1, err));
    for (size_t row = clusters->next_row; row < clusters->blocks.count * BLOCK_SIDE; row++) {
        struct block_at *source = &clusters->blocks.items[row / BLOCK_SIDE];
        uint64_t *cells = &source->block.rows[row % BLOCK_SIDE];
        if (*cells) {
            cluster->points[cluster->count++] =
                (struct point){source->corner.x + __builtin_ctzll(*cells),
                               source->corner.y + (int64_t)(row % BLOCK_SIDE)};
            *cells &= *cells - 1;
            clusters->next_row = row;
            break;
        }
    }
    for (size_t i = 0; i < cluster->count; i++) {
        TRY(cell_list_reserve(cluster, NEAR_CELLS, err));
        take_near(clusters, cluster->points[i], cluster);
    }
    return STATUS_OK;
}
