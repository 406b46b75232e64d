#include "analysis/objects/cluster.h"

#include "analysis/objects/encounter.h"
#include "base/array.h"

enum { NEAR_CELLS = (2 * NEAR + 1) * (2 * NEAR + 1) };

struct cluster_patch {
    struct point corner;
    struct block block;
};

static struct point_array patches_of(const struct clusters *clusters)
{
    return (struct point_array){clusters->patches, sizeof *clusters->patches, clusters->count};
}

static enum status add_patch(void *context, struct point corner, const struct block *block,
                             struct error *err)
{
    struct clusters *clusters = context;
    TRY(ARRAY_RESERVE(clusters->budget, clusters->patches, clusters->capacity, clusters->count + 1,
                      err));
    TRY(point_index_reserve(&clusters->index, patches_of(clusters), clusters->budget, err));
    uint32_t *slot = point_index_slot(&clusters->index, patches_of(clusters), corner);
    clusters->patches[clusters->count++] = (struct cluster_patch){corner, *block};
    *slot = (uint32_t)clusters->count;
    return STATUS_OK;
}

enum status clusters_load(struct clusters *clusters, struct cells *cells, int64_t distance,
                          struct budget *budget, struct error *err)
{
    uint128 population;
    TRY(cells_population(cells, &population, err));
    if (population > budget->limit / sizeof(struct point))
        return fail_over_budget(budget, err);
    clusters->budget = budget;
    clusters->distance = distance;
    clusters->count = clusters->next_row = 0;
    if (clusters->index.slots)
        point_index_rebuild(&clusters->index, patches_of(clusters));
    return cells_visit(cells, WHOLE_PLANE, add_patch, clusters, err);
}

void clusters_release(struct clusters *clusters)
{
    budget_free(clusters->patches);
    budget_free(clusters->index.slots);
}

static void take_from_patch(struct cluster_patch *patch, struct rect area,
                            struct cell_list *cluster)
{
    const struct point corner = patch->corner;
    const uint64_t columns = low_bits(area.right - corner.x) & ~low_bits(area.left - corner.x);
    const int64_t end = min64(area.bottom - corner.y, BLOCK_SIDE);
    for (int64_t y = max64(area.top - corner.y, 0); y < end; y++) {
        for (uint64_t found = patch->block.rows[y] & columns; found; found &= found - 1)
            cluster->points[cluster->count++] =
                (struct point){corner.x + __builtin_ctzll(found), corner.y + y};
        patch->block.rows[y] &= ~columns;
    }
}

static void take_near(struct clusters *clusters, struct point cell, struct cell_list *cluster)
{
    const struct rect area = rect_grown(rect_at(cell, (struct size){1, 1}), clusters->distance);
    const struct point first = block_corner((struct point){area.left, area.top});
    for (struct point corner = first; corner.y < area.bottom; corner.y += BLOCK_SIDE) {
        for (corner.x = first.x; corner.x < area.right; corner.x += BLOCK_SIDE) {
            const uint32_t slot = *point_index_slot(&clusters->index, patches_of(clusters), corner);
            if (slot)
                take_from_patch(&clusters->patches[slot - 1], area, cluster);
        }
    }
}

enum status clusters_take(struct clusters *clusters, struct cell_list *cluster, struct error *err)
{
    cluster->count = 0;
    TRY(cell_list_reserve(cluster, 1, err));
    for (size_t row = clusters->next_row; row < clusters->count * BLOCK_SIDE; row++) {
        struct cluster_patch *patch = &clusters->patches[row / BLOCK_SIDE];
        uint64_t *cells = &patch->block.rows[row % BLOCK_SIDE];
        if (*cells) {
            cluster->points[cluster->count++] =
                (struct point){patch->corner.x + __builtin_ctzll(*cells),
                               patch->corner.y + (int64_t)(row % BLOCK_SIDE)};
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
