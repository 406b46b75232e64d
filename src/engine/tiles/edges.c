#include "engine/tiles/edges.h"

#include "base/array.h"

/* The grid's rectangle, extended past MAX_COORDINATE where the grid is unbounded. That limit must
 * not act as an edge: a cell that passes it is an error, which engine.c has to see. */
static struct rect grid_area(const struct grid *grid)
{
    const int64_t beyond_x = grid->size.width == 0 ? MAX_COORDINATE / 2 : 0;
    const int64_t beyond_y = grid->size.height == 0 ? MAX_COORDINATE / 2 : 0;
    const struct rect rect = grid_rect(grid);
    return (struct rect){rect.left - beyond_x, rect.top - beyond_y, rect.right + beyond_x,
                         rect.bottom + beyond_y};
}

enum status edge_tiles_update(struct edge_tiles *edges, const struct tiling *tiling,
                              const struct grid *grid, struct error *err)
{
    const struct rect interior = rect_grown(grid_area(grid), -TILE_HALO - 1);
    for (; edges->examined < tiling->count; edges->examined++) {
        const uint32_t tile = (uint32_t)edges->examined;
        if (tile == NO_TILE || rect_contains(interior, tile_rect(tiling, tile)))
            continue;
        TRY(ARRAY_RESERVE(tiling->budget, edges->tiles, edges->capacity, edges->count + 1, err));
        edges->tiles[edges->count++] = tile;
    }
    return STATUS_OK;
}

bool edge_tiles_have_cells(const struct edge_tiles *edges, const struct tiling *tiling)
{
    for (size_t i = 0; i < edges->count; i++)
        if (tile_holds_cells(tiling, edges->tiles[i]))
            return true;
    return false;
}

static struct point adjacent(struct point cell, int direction)
{
    return (struct point){cell.x + direction % 3 - 1, cell.y + direction / 3 - 1};
}

struct halo_writer {
    struct edge_tiles *edges;
    struct tiling *tiling;
    const struct grid *grid;
    struct rect inside;
};

/* `neighbour` is adjacent to `cell` across an edge. This sets each halo cell beside `neighbour`
 * that stands for `cell`. */
static enum status write_images_beside(const struct halo_writer *writer, struct point neighbour,
                                       struct point cell, struct error *err)
{
    struct tiling *tiling = writer->tiling;
    for (int direction = 0; direction < 9; direction++) {
        const struct point image = adjacent(neighbour, direction);
        struct point source = image;
        if (rect_has(writer->inside, image) || !grid_wrap(writer->grid, &source) ||
            source.x != cell.x || source.y != cell.y)
            continue;
        uint32_t tile;
        TRY(tiling_tile_at(tiling, image, &tile, err));
        TRY(edge_tiles_update(writer->edges, tiling, writer->grid, err));
        const struct point corner = tiling->corners[tile];
        *tile_row(tiling, tile, image.y - corner.y) |= 1U << (image.x - corner.x + TILE_HALO);
        tiling_recount(tiling, tile);
    }
    return STATUS_OK;
}

/* Writes all the images of a cell. Adjacency is symmetric, so the cells that need an image of it
 * are its own neighbours across the edges. */
static enum status write_cell_images(const struct halo_writer *writer, struct point cell,
                                     struct error *err)
{
    for (int direction = 0; direction < 9; direction++) {
        struct point neighbour = adjacent(cell, direction);
        if (!rect_has(writer->inside, neighbour) && grid_wrap(writer->grid, &neighbour))
            TRY(write_images_beside(writer, neighbour, cell, err));
    }
    return STATUS_OK;
}

/* The bits of a tile's row that lie within `rect`. */
static uint32_t row_mask(struct point corner, int64_t y, struct rect rect)
{
    const struct rect row =
        rect_at((struct point){corner.x, corner.y + y}, (struct size){TILE_SIDE, 1});
    const struct rect part = rect_intersection(row, rect);
    return (uint32_t)((low_bits(part.right - corner.x) & ~low_bits(part.left - corner.x))
                      << TILE_HALO);
}

static enum status write_tile_images(const struct halo_writer *writer, uint32_t tile,
                                     struct error *err)
{
    const struct point corner = writer->tiling->corners[tile];
    const struct rect interior = rect_grown(writer->inside, -1);
    for (int64_t y = 0; y < TILE_SIDE; y++) {
        uint32_t cells = *tile_row(writer->tiling, tile, y);
        if (cells != 0)
            cells &= row_mask(corner, y, writer->inside) & ~row_mask(corner, y, interior);
        for (; cells != 0; cells &= cells - 1) {
            const struct point cell = {corner.x + __builtin_ctz(cells) - TILE_HALO, corner.y + y};
            TRY(write_cell_images(writer, cell, err));
        }
    }
    return STATUS_OK;
}

enum status edge_tiles_write_halo(struct edge_tiles *edges, struct tiling *tiling,
                                  const struct grid *grid, struct error *err)
{
    const struct halo_writer writer = {edges, tiling, grid, grid_area(grid)};
    const size_t count = grid->topology == TOPOLOGY_PLANE ? 0 : edges->count;
    for (size_t i = 0; i < count; i++)
        if (tile_holds_cells(tiling, edges->tiles[i]))
            TRY(write_tile_images(&writer, edges->tiles[i], err));
    return STATUS_OK;
}

void edge_tiles_clear_halo(const struct edge_tiles *edges, struct tiling *tiling,
                           const struct grid *grid)
{
    const struct rect inside = grid_area(grid);
    for (size_t i = 0; i < edges->count; i++) {
        const uint32_t tile = edges->tiles[i];
        if (tiling->states[tile].population == 0 || rect_contains(inside, tile_rect(tiling, tile)))
            continue;
        for (int64_t y = 0; y < TILE_SIDE; y++)
            *tile_row(tiling, tile, y) &= row_mask(tiling->corners[tile], y, inside);
        tiling_recount(tiling, tile);
    }
}
