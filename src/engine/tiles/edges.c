#include "engine/tiles/edges.h"

/* Where the grid has no edge, the limit on coordinates must not act as one: cells that pass it are
 * an error, which the caller has to see. */
static struct rect land_of(const struct grid *grid)
{
    const int64_t beyond_x = grid->size.width == 0 ? MAX_COORDINATE / 2 : 0;
    const int64_t beyond_y = grid->size.height == 0 ? MAX_COORDINATE / 2 : 0;
    const struct rect rect = grid_rect(grid);
    return (struct rect){rect.left - beyond_x, rect.top - beyond_y, rect.right + beyond_x,
                         rect.bottom + beyond_y};
}

enum status shore_update(struct shore *shore, const struct tiling *tiling, const struct grid *grid,
                         struct error *err)
{
    const struct rect inland = rect_grown(land_of(grid), -TILE_HALO - 1);
    for (; shore->examined < tiling->count; shore->examined++) {
        const uint32_t tile = (uint32_t)shore->examined;
        if (tile == NO_TILE || rect_contains(inland, tile_rect(tiling, tile)))
            continue;
        uint32_t *tiles = budget_reserve(tiling->budget, shore->tiles, &shore->capacity,
                                         shore->count + 1, sizeof *tiles, err);
        if (!tiles)
            return STATUS_LIMIT;
        shore->tiles = tiles;
        tiles[shore->count++] = tile;
    }
    return STATUS_OK;
}

bool shore_has_cells(const struct shore *shore, const struct tiling *tiling)
{
    for (size_t i = 0; i < shore->count; i++)
        if (tile_holds_cells(tiling, shore->tiles[i]))
            return true;
    return false;
}

static struct point around(struct point cell, int direction)
{
    return (struct point){cell.x + direction % 3 - 1, cell.y + direction / 3 - 1};
}

struct planting {
    struct shore *shore;
    struct tiling *tiling;
    const struct grid *grid;
    struct rect inside;
};

/* Plants `cell` wherever `viewer` sees it across an edge. */
static enum status show_to(const struct planting *planting, struct point viewer, struct point cell,
                           struct error *err)
{
    struct tiling *tiling = planting->tiling;
    for (int direction = 0; direction < 9; direction++) {
        const struct point place = around(viewer, direction);
        struct point seen = place;
        if (rect_has(planting->inside, place) || !grid_wrap(planting->grid, &seen) ||
            seen.x != cell.x || seen.y != cell.y)
            continue;
        uint32_t tile;
        TRY(tiling_tile_at(tiling, place, &tile, err));
        TRY(shore_update(planting->shore, tiling, planting->grid, err));
        const struct point corner = tiling->corners[tile];
        *tile_row(tiling, tile, place.y - corner.y) |= 1U << (place.x - corner.x + TILE_HALO);
        tiling_recount(tiling, tile);
    }
    return STATUS_OK;
}

/* Being neighbours is mutual, so those who see a cell across an edge are those that it sees. */
static enum status plant_cell(const struct planting *planting, struct point cell, struct error *err)
{
    for (int direction = 0; direction < 9; direction++) {
        struct point viewer = around(cell, direction);
        if (!rect_has(planting->inside, viewer) && grid_wrap(planting->grid, &viewer))
            TRY(show_to(planting, viewer, cell, err));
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

static enum status plant_tile(const struct planting *planting, uint32_t tile, struct error *err)
{
    const struct point corner = planting->tiling->corners[tile];
    const struct rect inland = rect_grown(planting->inside, -1);
    for (int64_t y = 0; y < TILE_SIDE; y++) {
        uint32_t cells = *tile_row(planting->tiling, tile, y);
        if (cells != 0)
            cells &= row_mask(corner, y, planting->inside) & ~row_mask(corner, y, inland);
        for (; cells != 0; cells &= cells - 1) {
            const struct point cell = {corner.x + __builtin_ctz(cells) - TILE_HALO, corner.y + y};
            TRY(plant_cell(planting, cell, err));
        }
    }
    return STATUS_OK;
}

enum status shore_plant(struct shore *shore, struct tiling *tiling, const struct grid *grid,
                        struct error *err)
{
    const struct planting planting = {shore, tiling, grid, land_of(grid)};
    const size_t count = grid->topology == TOPOLOGY_PLANE ? 0 : shore->count;
    for (size_t i = 0; i < count; i++)
        if (tile_holds_cells(tiling, shore->tiles[i]))
            TRY(plant_tile(&planting, shore->tiles[i], err));
    return STATUS_OK;
}

void shore_clear(const struct shore *shore, struct tiling *tiling, const struct grid *grid)
{
    const struct rect inside = land_of(grid);
    for (size_t i = 0; i < shore->count; i++) {
        const uint32_t tile = shore->tiles[i];
        if (tiling->states[tile].population == 0 || rect_contains(inside, tile_rect(tiling, tile)))
            continue;
        for (int64_t y = 0; y < TILE_SIDE; y++)
            *tile_row(tiling, tile, y) &= row_mask(tiling->corners[tile], y, inside);
        tiling_recount(tiling, tile);
    }
}
