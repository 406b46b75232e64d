#include "engine/tiles/escaped_ships.h"

#include "base/array.h"
#include "engine/tiles/waking.h"

enum {
    MIN_SAFE_PERIODS = 16, /* a ship that is safe for less goes back into the tiles */
    /* Four gliders of a stream, or a heavyweight spaceship. A tile of ash often has more. */
    MAX_SHIP_CELLS = 20,
    MAX_NEW_SHIPS = 2048, /* in one search, which compares each of them with all the others */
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

void escaped_ships_release(struct escaped_ships *escaped)
{
    budget_free(escaped->ships);
    budget_free(escaped->groups);
}

static enum status group_ships(struct escaped_ships *escaped, struct budget *budget,
                               struct error *err)
{
    for (; escaped->grouped < escaped->count; escaped->grouped++) {
        const struct ship *ship = &escaped->ships[escaped->grouped];
        size_t i = 0;
        while (i < escaped->group_count && (escaped->groups[i].velocity.x != ship->velocity.x ||
                                            escaped->groups[i].velocity.y != ship->velocity.y))
            i++;
        TRY(ARRAY_RESERVE(budget, escaped->groups, escaped->group_capacity, i + 1, err));
        if (i < escaped->group_count)
            ship_join(&escaped->groups[i], ship);
        else
            escaped->groups[escaped->group_count++] = *ship;
    }
    return STATUS_OK;
}

static bool may_meet_any(const struct ship *ship, const struct ship *others, size_t first,
                         size_t end, int64_t generation)
{
    for (size_t i = first; i < end; i++)
        if (ships_may_meet(ship, &others[i], generation))
            return true;
    return false;
}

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

/* The cells that are linked to the patch's centre by steps of at most two cells. */
static struct cell_patch central_cluster(struct cell_patch patch)
{
    struct cell_patch cluster = {.box = patch.box};
    cluster.rows[PATCH_SIDE / 2] = 1U << (PATCH_SIDE / 2);
    for (bool grew = true; grew;) {
        grew = false;
        for (int64_t y = 0; y < PATCH_SIDE; y++) {
            unsigned near = 0;
            for (int64_t row = max64(y - 2, 0); row < min64(y + 3, PATCH_SIDE); row++)
                near |= cluster.rows[row];
            near |= near << 1 | near >> 1;
            near |= near << 1 | near >> 1;
            const uint16_t linked = (uint16_t)(near & patch.rows[y]);
            grew |= linked != cluster.rows[y];
            cluster.rows[y] = linked;
        }
    }
    return cluster;
}

static enum status remove_ship_from(struct escaped_ships *escaped, struct tiling *tiling,
                                    uint32_t tile, const struct engine_context *ctx,
                                    struct error *err)
{
    const int64_t generation = ctx->pattern->generation;
    struct ship ship;
    escaped->credit -= (int64_t)WORK_PER_SEARCH * RECOGNITION_COST;
    const struct cell_patch patch = tiling_patch(tiling, around_first_cell(tiling, tile));
    if (!ship_recognise(&ship, ctx, central_cluster(patch)))
        return STATUS_OK;
    const bool near_group =
        may_meet_any(&ship, escaped->groups, 0, escaped->group_count, generation);
    const size_t first = near_group ? 0 : escaped->grouped;
    const int64_t compared = (int64_t)(escaped->count - first);
    escaped->credit -= WORK_PER_SEARCH * (RECOGNITION_COST + compared / SHIPS_COMPARED_PER_UNIT);
    if (may_meet_any(&ship, escaped->ships, first, escaped->count, generation))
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
    const size_t most = escaped->count + MAX_NEW_SHIPS;
    for (size_t i = 0; i < stepped.count && escaped->count < most; i++) {
        const uint32_t tile = stepped.tiles[i];
        const struct rect rect = tile_rect(tiling, tile);
        if (rect_overlaps(crowded, rect) || !rect_contains(SAFE_RANGE, rect))
            continue;
        for (size_t before = SIZE_MAX;
             escaped->count != before && tile_holds_cells(tiling, tile);) {
            before = escaped->count;
            TRY(remove_ship_from(escaped, tiling, tile, ctx, err));
        }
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
    for (size_t i = 0; i < escaped->group_count; i++)
        shortest = min64(shortest, safe_periods(&escaped->groups[i], box, generation));
    size_t first = escaped->grouped;
    if (shortest < MIN_SAFE_PERIODS) {
        first = 0;
        shortest = MAX_SAFE_PERIODS;
    }
    for (size_t i = escaped->count; i-- > first;) {
        const int64_t periods = safe_periods(&escaped->ships[i], box, generation);
        if (periods >= MIN_SAFE_PERIODS) {
            shortest = min64(shortest, periods);
        } else {
            TRY(toggle(tiling, &escaped->ships[i], generation, err));
            escaped->ships[i] = escaped->ships[--escaped->count];
            if (i < escaped->grouped)
                escaped->grouped = escaped->group_count = 0;
        }
    }
    escaped->safe_until = generation + SHIP_PERIOD * shortest;
    return group_ships(escaped, tiling->budget, err);
}

enum status escaped_ships_update(struct escaped_ships *escaped, struct tiling *tiling,
                                 struct tile_list stepped, const struct engine_context *ctx,
                                 struct error *err)
{
    const int64_t generation = ctx->pattern->generation;
    escaped->credit += (int64_t)stepped.count;
    /* The gliders that follow in a stream keep the box close to those on the list. Unless they are
     * removed first, the whole stream is put back, piece by piece. */
    const bool stream_at_risk = generation + TILE_HALO > escaped->safe_until &&
                                stepped.count * RECOGNITION_COST < escaped->grouped;
    if (stream_at_risk || escaped->credit > (int64_t)WORK_PER_SEARCH * SEARCH_COST)
        TRY(find_ships(escaped, tiling, stepped, ctx, err));
    if (generation + TILE_HALO > escaped->safe_until)
        TRY(restore_unsafe_ships(escaped, tiling, generation, err));
    return STATUS_OK;
}

uint64_t escaped_ships_population(const struct escaped_ships *escaped, int64_t generation)
{
    uint64_t population = 0;
    for (size_t i = 0; i < escaped->group_count; i++)
        population += escaped->groups[i].populations[generation % SHIP_PERIOD];
    for (size_t i = escaped->grouped; i < escaped->count; i++)
        population += escaped->ships[i].populations[generation % SHIP_PERIOD];
    return population;
}

struct rect escaped_ships_bounds(const struct escaped_ships *escaped, int64_t generation)
{
    struct rect box = {0};
    for (size_t i = 0; i < escaped->group_count; i++)
        box = rect_union(box, ship_at(&escaped->groups[i], generation).box);
    for (size_t i = escaped->grouped; i < escaped->count; i++)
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
