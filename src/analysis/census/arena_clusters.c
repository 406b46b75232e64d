#include "analysis/census/arena_clusters.h"

/* Moves some cells of one row of a strip to the cluster, which must have room for them. */
static inline void take(struct arena_strips *strips, size_t strip, size_t y, uint32_t cells,
                        struct cell_list *cluster)
{
    cells &= strips->rows[strip][y];
    strips->rows[strip][y] ^= cells;
    for (; cells; cells &= cells - 1)
        cluster->points[cluster->count++] =
            (struct point){(int64_t)strip * TILE_SIDE + __builtin_ctz(cells), (int64_t)y};
}

static inline void take_near(struct arena_strips *strips, size_t strip, size_t y, uint32_t columns,
                             struct cell_list *cluster)
{
    const uint32_t *rows = &strips->rows[strip][y - NEAR];
    if ((rows[0] | rows[1] | rows[2] | rows[3] | rows[4]) & columns)
        for (size_t row = y - NEAR; row <= y + NEAR; row++)
            take(strips, strip, row, columns, cluster);
}

/* A flood fill from the cells that the cluster has. They count from the corner of the strips. */
static enum status fill(struct arena_strips *strips, struct cell_list *cluster, struct error *err)
{
    enum { SIDE = 2 * NEAR + 1, AREA = SIDE * SIDE };
    for (size_t i = 0; i < cluster->count; i++) {
        if (cluster->count + AREA > cluster->capacity)
            TRY(cell_list_reserve(cluster, AREA, err));
        const size_t left = (size_t)cluster->points[i].x - NEAR, y = (size_t)cluster->points[i].y;
        const uint32_t columns = (uint32_t)low_bits(SIDE) << left % TILE_SIDE;
        take_near(strips, left / TILE_SIDE, y, columns, cluster);
        take_near(strips, left / TILE_SIDE + 1, y, columns >> TILE_SIDE, cluster);
    }
    return STATUS_OK;
}

static enum status take_from_tile(struct arena_strips *strips, size_t strip, size_t top,
                                  struct ash *ash, struct error *err)
{
    struct cell_list *cluster = &ash->scratch;
    for (size_t y = top; y < top + TILE_SIDE; y++) {
        for (const uint32_t *row = &strips->rows[strip][y]; *row;) {
            cluster->count = 0;
            TRY(cell_list_reserve(cluster, 1, err));
            take(strips, strip, y, *row & -*row, cluster);
            TRY(fill(strips, cluster, err));
            points_move(cluster->points, cluster->count,
                        (struct point){ARENA_FIRST_CELL, ARENA_FIRST_CELL});
            TRY(ash_add_cluster(ash, err));
        }
    }
    return STATUS_OK;
}

enum status arena_clusters_take(struct arena_strips *strips, struct ash *ash, struct error *err)
{
    for (size_t strip = 0; strip < COUNT_OF(strips->occupied); strip++)
        for (uint32_t *tiles = &strips->occupied[strip]; *tiles; *tiles &= *tiles - 1)
            TRY(take_from_tile(strips, strip, (size_t)__builtin_ctz(*tiles) * TILE_SIDE, ash, err));
    return STATUS_OK;
}
