#include "engine/tiles/escaped_ships.h"

#include "engine/tiles/waking.h"

enum {
    MOST_SHIPS = 2048,
    LEAST_HEAD_START = 16, /* laps */
    /* Those of the heavyweight spaceship. A tile of ash often has more. */
    MOST_SHIP_CELLS = 18,
};

/* The tiles work this many times as long as the search for ships. Its parts are priced in visits to
 * a tile. */
enum { PATIENCE = 24, SEARCH_COST = 40, LOOK_COST = 8, TILES_PER_VISIT = 6, PAIRS_PER_VISIT = 4 };

/* Ships start within this and are checked within this many laps, so no sum can overflow. */
#define WATERS rect_grown((struct rect){0}, MAX_COORDINATE / 4)
#define MOST_HEAD_START (MAX_COORDINATE / 8 / LAP)

/* Lifts a ship out, or puts it back. */
static enum status toggle(struct tiling *tiling, const struct ship *ship, int64_t generation,
                          struct error *err)
{
    const struct patch patch = ship_at(ship, generation);
    struct covering covering;
    TRY(tiling_cover(tiling, patch.box, &covering, err));
    for (size_t i = 0; i < covering.count; i++)
        TRY(wake_for_edit(tiling, covering.tiles[i], err));
    for (size_t i = 0; i < covering.count; i++)
        tiling_toggle(tiling, covering.tiles[i], &patch);
    return STATUS_OK;
}

/* A ship that has any cell in the tile lies within this. */
static struct rect around_first_cell(const struct tiling *tiling, uint32_t tile)
{
    struct point cell = {0, 0};
    while (*tile_row(tiling, tile, cell.y) == 0)
        cell.y++;
    cell.x = __builtin_ctz(*tile_row(tiling, tile, cell.y)) - TILE_HALO;
    return rect_moved(rect_moved(rect_centred((struct size){PATCH_SIDE, PATCH_SIDE}), cell),
                      tiling->corners[tile]);
}

static enum status lift_from(struct fleet *fleet, struct tiling *tiling, uint32_t tile,
                             const struct run *run, struct error *err)
{
    const int64_t generation = run->pattern->generation;
    struct ship ship;
    fleet->credit -= (int64_t)PATIENCE * LOOK_COST;
    if (!ship_recognise(&ship, run, tiling_patch(tiling, around_first_cell(tiling, tile))))
        return STATUS_OK;
    fleet->credit -= PATIENCE * (LOOK_COST + (int64_t)fleet->count / PAIRS_PER_VISIT);
    for (size_t i = 0; i < fleet->count; i++)
        if (ships_may_meet(&ship, &fleet->ships[i], generation))
            return STATUS_OK;
    struct ship *ships = budget_reserve(tiling->budget, fleet->ships, &fleet->capacity,
                                        fleet->count + 1, sizeof *ships, err);
    if (!ships)
        return STATUS_LIMIT;
    fleet->ships = ships;
    TRY(toggle(tiling, &ship, generation, err));
    ships[fleet->count++] = ship;
    fleet->safe_until = generation;
    return STATUS_OK;
}

/* Where it is no use to look for ships. */
static struct rect crowded_box(const struct tiling *tiling)
{
    struct rect box = {0};
    for (uint32_t tile = 1; tile < tiling->count; tile++)
        if (tiling->states[tile].population > MOST_SHIP_CELLS && tile_holds_cells(tiling, tile))
            box = rect_union(box, tile_rect(tiling, tile));
    return rect_is_empty(box) ? box : rect_grown(box, TILE_SIDE);
}

/* A ship may be lifted with something close to it. Then `check` puts it back at once. */
static enum status search(struct fleet *fleet, struct tiling *tiling, struct tile_list stepped,
                          const struct run *run, struct error *err)
{
    fleet->credit = -PATIENCE * (SEARCH_COST + (int64_t)tiling->count / TILES_PER_VISIT);
    const struct rect crowded = crowded_box(tiling);
    for (size_t i = 0; i < stepped.count && fleet->count < MOST_SHIPS; i++) {
        const uint32_t tile = stepped.tiles[i];
        const struct rect rect = tile_rect(tiling, tile);
        if (tile_holds_cells(tiling, tile) && !rect_overlaps(crowded, rect) &&
            rect_contains(WATERS, rect))
            TRY(lift_from(fleet, tiling, tile, run, err));
    }
    return STATUS_OK;
}

static int64_t head_start(const struct ship *ship, struct rect box, int64_t generation)
{
    if (!rect_contains(WATERS, ship_envelope(ship, generation)))
        return 0;
    return rect_is_empty(box) ? MOST_HEAD_START : ship_head_start(ship, box, generation);
}

/* A ship that is put back need not enlarge the box: until something from the box reaches it, it
 * stays on a course that meets no other. */
static enum status check(struct fleet *fleet, struct tiling *tiling, int64_t generation,
                         struct error *err)
{
    const struct rect box = fleet->count == 0 ? (struct rect){0} : tiling_bounds(tiling);
    int64_t shortest = MOST_HEAD_START;
    for (size_t i = fleet->count; i-- > 0;) {
        const int64_t laps = head_start(&fleet->ships[i], box, generation);
        if (laps >= LEAST_HEAD_START) {
            shortest = min64(shortest, laps);
        } else {
            TRY(toggle(tiling, &fleet->ships[i], generation, err));
            fleet->ships[i] = fleet->ships[--fleet->count];
        }
    }
    fleet->safe_until = generation + LAP * shortest;
    return STATUS_OK;
}

enum status fleet_update(struct fleet *fleet, struct tiling *tiling, struct tile_list stepped,
                         const struct run *run, struct error *err)
{
    const int64_t generation = run->pattern->generation;
    fleet->credit += (int64_t)stepped.count;
    if (fleet->credit > (int64_t)PATIENCE * SEARCH_COST)
        TRY(search(fleet, tiling, stepped, run, err));
    if (generation + TILE_HALO > fleet->safe_until)
        TRY(check(fleet, tiling, generation, err));
    return STATUS_OK;
}

uint64_t fleet_population(const struct fleet *fleet, int64_t generation)
{
    uint64_t population = 0;
    for (size_t i = 0; i < fleet->count; i++)
        population += fleet->ships[i].populations[generation % LAP];
    return population;
}

struct rect fleet_bounds(const struct fleet *fleet, int64_t generation)
{
    struct rect box = {0};
    for (size_t i = 0; i < fleet->count; i++)
        box = rect_union(box, ship_at(&fleet->ships[i], generation).box);
    return box;
}

enum status fleet_export(const struct fleet *fleet, int64_t generation, struct rect window,
                         struct blocks *blocks, struct error *err)
{
    for (size_t i = 0; i < fleet->count; i++) {
        const struct patch patch = ship_at(&fleet->ships[i], generation);
        if (!rect_overlaps(window, patch.box))
            continue;
        const struct block block = patch_to_block(&patch);
        TRY(blocks_add_block(blocks, rect_corner(patch.box), &block, err));
    }
    return STATUS_OK;
}
