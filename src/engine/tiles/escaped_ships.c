#include "engine/tiles/escaped_ships.h"

#include "base/array.h"
#include "engine/tiles/waking.h"

enum {
    MAX_SHIPS = 2048,
    MIN_SAFE_PERIODS = 16, /* a ship that is safe for less goes back into the tiles */
    /* The population of the heavyweight spaceship. A tile of ash often has more. */
    MAX_SHIP_CELLS = 18,
};

/* Searching for ships may take 1 / WORK_PER_SEARCH of the time that stepping takes. The other
 * constants give the cost of each part of a search, where the unit is the stepping of one tile. */
enum {
    WORK_PER_SEARCH = 24,
    SEARCH_COST = 40,
    RECOGNITION_COST = 8,
    TILES_SCANNED_PER_UNIT = 6,
    SHIPS_COMPARED_PER_UNIT = 4
};

/* Listed ships start in this range and are checked at least this often, so that their coordinates
 * cannot overflow. */
#define SAFE_RANGE rect_grown((struct rect){0}, MAX_COORDINATE / 4)
#define MAX_SAFE_PERIODS (MAX_COORDINATE / 8 / SHIP_PERIOD)

/* Inverts a ship's cells in the tiles, which either removes it or puts it back. */
static enum status toggle(struct tiling *tiling, const struct ship *ship, int64_t generation,
                          struct error *err)
{
    const struct cell_patch patch = ship_at(ship, generation);
    struct tile_cover cover;
    TRY(tiling_cover(tiling, patch.box, &cover, err));
    for (size_t i = 0; i < cover.count; i++)
        TRY(wake_for_edit(tiling, cover.tiles[i], err));
    for (size_t i = 0; i < cover.count; i++)
        tiling_toggle(tiling, cover.tiles[i], &patch);
    return STATUS_OK;
}

/* A patch-sized box around the tile's first live cell. It holds any ship that the cell is part
 * of. */
static struct rect around_first_cell(const struct tiling *tiling, uint32_t tile)
{
    struct point cell = {0, 0};
    while (*tile_row(tiling, tile, cell.y) == 0)
        cell.y++;
    cell.x = __builtin_ctz(*tile_row(tiling, tile, cell.y)) - TILE_HALO;
    return rect_moved(rect_moved(rect_centred((struct size){PATCH_SIDE, PATCH_SIDE}), cell),
                      tiling->corners[tile]);
}

static enum status remove_ship_from(struct escaped_ships *escaped, struct tiling *tiling,
                                    uint32_t tile, const struct engine_context *ctx,
                                    struct error *err)
{
    const int64_t generation = ctx->pattern->generation;
    struct ship ship;
    escaped->credit -= (int64_t)WORK_PER_SEARCH * RECOGNITION_COST;
    if (!ship_recognise(&ship, ctx, tiling_patch(tiling, around_first_cell(tiling, tile))))
        return STATUS_OK;
    escaped->credit -=
        WORK_PER_SEARCH * (RECOGNITION_COST + (int64_t)escaped->count / SHIPS_COMPARED_PER_UNIT);
    for (size_t i = 0; i < escaped->count; i++)
        if (ships_may_meet(&ship, &escaped->ships[i], generation))
            return STATUS_OK;
    TRY(ARRAY_RESERVE(tiling->budget, escaped->ships, escaped->capacity, escaped->count + 1, err));
    TRY(toggle(tiling, &ship, generation, err));
    escaped->ships[escaped->count++] = ship;
    escaped->safe_until = generation;
    return STATUS_OK;
}

/* The box around the tiles that have more cells than any ship, plus a margin. A ship inside it has
 * not escaped yet. */
static struct rect crowded_box(const struct tiling *tiling)
{
    struct rect box = {0};
    for (uint32_t tile = 1; tile < tiling->count; tile++)
        if (tiling->states[tile].population > MAX_SHIP_CELLS && tile_holds_cells(tiling, tile))
            box = rect_union(box, tile_rect(tiling, tile));
    return rect_is_empty(box) ? box : rect_grown(box, TILE_SIDE);
}

/* This may remove a ship that has other cells close by. restore_unsafe_ships then puts it back
 * before the next step. */
static enum status find_ships(struct escaped_ships *escaped, struct tiling *tiling,
                              struct tile_list stepped, const struct engine_context *ctx,
                              struct error *err)
{
    escaped->credit =
        -WORK_PER_SEARCH * (SEARCH_COST + (int64_t)tiling->count / TILES_SCANNED_PER_UNIT);
    const struct rect crowded = crowded_box(tiling);
    for (size_t i = 0; i < stepped.count && escaped->count < MAX_SHIPS; i++) {
        const uint32_t tile = stepped.tiles[i];
        const struct rect rect = tile_rect(tiling, tile);
        if (tile_holds_cells(tiling, tile) && !rect_overlaps(crowded, rect) &&
            rect_contains(SAFE_RANGE, rect))
            TRY(remove_ship_from(escaped, tiling, tile, ctx, err));
    }
    return STATUS_OK;
}

static int64_t safe_periods(const struct ship *ship, struct rect box, int64_t generation)
{
    if (!rect_contains(SAFE_RANGE, ship_envelope(ship, generation)))
        return 0;
    return rect_is_empty(box) ? MAX_SAFE_PERIODS : ship_safe_periods(ship, box, generation);
}

/* Puts back the ships that are close to the tiles' bounding box. The box need not be measured again
 * after each: until something from the box reaches that ship, it stays on a course that meets no
 * other. */
static enum status restore_unsafe_ships(struct escaped_ships *escaped, struct tiling *tiling,
                                        int64_t generation, struct error *err)
{
    const struct rect box = escaped->count == 0 ? (struct rect){0} : tiling_bounds(tiling);
    int64_t shortest = MAX_SAFE_PERIODS;
    for (size_t i = escaped->count; i-- > 0;) {
        const int64_t periods = safe_periods(&escaped->ships[i], box, generation);
        if (periods >= MIN_SAFE_PERIODS) {
            shortest = min64(shortest, periods);
        } else {
            TRY(toggle(tiling, &escaped->ships[i], generation, err));
            escaped->ships[i] = escaped->ships[--escaped->count];
        }
    }
    escaped->safe_until = generation + SHIP_PERIOD * shortest;
    return STATUS_OK;
}

enum status escaped_ships_update(struct escaped_ships *escaped, struct tiling *tiling,
                                 struct tile_list stepped, const struct engine_context *ctx,
                                 struct error *err)
{
    const int64_t generation = ctx->pattern->generation;
    escaped->credit += (int64_t)stepped.count;
    if (escaped->credit > (int64_t)WORK_PER_SEARCH * SEARCH_COST)
        TRY(find_ships(escaped, tiling, stepped, ctx, err));
    if (generation + TILE_HALO > escaped->safe_until)
        TRY(restore_unsafe_ships(escaped, tiling, generation, err));
    return STATUS_OK;
}

uint64_t escaped_ships_population(const struct escaped_ships *escaped, int64_t generation)
{
    uint64_t population = 0;
    for (size_t i = 0; i < escaped->count; i++)
        population += escaped->ships[i].populations[generation % SHIP_PERIOD];
    return population;
}

struct rect escaped_ships_bounds(const struct escaped_ships *escaped, int64_t generation)
{
    struct rect box = {0};
    for (size_t i = 0; i < escaped->count; i++)
        box = rect_union(box, ship_at(&escaped->ships[i], generation).box);
    return box;
}

enum status escaped_ships_export(const struct escaped_ships *escaped, int64_t generation,
                                 struct rect window, struct blocks *blocks, struct error *err)
{
    for (size_t i = 0; i < escaped->count; i++) {
        const struct cell_patch patch = ship_at(&escaped->ships[i], generation);
        if (!rect_overlaps(window, patch.box))
            continue;
        const struct block block = patch_to_block(&patch);
        TRY(blocks_add_block(blocks, rect_corner(patch.box), &block, err));
    }
    return STATUS_OK;
}
