#include "render/heat.h"

#include <string.h>

#include "base/array.h"

/* SPREAD_n lists the first 2^n entries of bits_as_bytes, each with `bytes` added. */
#define SPREAD_1(bytes) (bytes), (bytes) + 1
#define SPREAD_2(bytes) SPREAD_1(bytes), SPREAD_1((bytes) + (UINT64_C(1) << 8))
#define SPREAD_3(bytes) SPREAD_2(bytes), SPREAD_2((bytes) + (UINT64_C(1) << 16))
#define SPREAD_4(bytes) SPREAD_3(bytes), SPREAD_3((bytes) + (UINT64_C(1) << 24))
#define SPREAD_5(bytes) SPREAD_4(bytes), SPREAD_4((bytes) + (UINT64_C(1) << 32))
#define SPREAD_6(bytes) SPREAD_5(bytes), SPREAD_5((bytes) + (UINT64_C(1) << 40))
#define SPREAD_7(bytes) SPREAD_6(bytes), SPREAD_6((bytes) + (UINT64_C(1) << 48))

/* Eight bits as eight bytes of 0 or 1, the lowest bit in the lowest byte. */
static const uint64_t bits_as_bytes[256] = {SPREAD_7(0), SPREAD_7(UINT64_C(1) << 56)};

/* Recording a generation merges two sorted lists: its live blocks, and the map's previous
 * blocks. */
struct heat_merge {
    struct heat_map *map;
    size_t next; /* the first of the previous blocks that is not yet merged */
};

/* Marks in `has_heat` the cells whose heat is not 0, and returns whether there are any. */
static bool find_heat(const struct block *heat, int bits, struct block *restrict has_heat)
{
    *has_heat = heat[0];
    for (int bit = 1; bit < bits; bit++)
        for (int y = 0; y < BLOCK_SIDE; y++)
            has_heat->rows[y] |= heat[bit].rows[y];
    return !block_is_empty(has_heat);
}

/* Updates a block's heat for the next generation, whose live cells are `now`. Each heat above 0 is
 * decremented, by a subtraction whose borrow passes from plane to plane. A cell that changed then
 * gets full heat, or none if the theme has no colour ramp for that change. Returns whether any cell
 * was alive or had heat before. */
static bool update_planes(const struct theme *theme, struct block *restrict planes,
                          const struct block *restrict now)
{
    const uint64_t if_born = theme->born.count ? UINT64_MAX : 0;
    const uint64_t if_died = theme->died.count ? UINT64_MAX : 0;
    struct block borrow, changed, full_heat;
    const bool in_use = find_heat(planes + 1, theme->heat_bits, &borrow) || !block_is_empty(planes);
    for (int y = 0; y < BLOCK_SIDE; y++) {
        changed.rows[y] = planes[0].rows[y] ^ now->rows[y];
        full_heat.rows[y] =
            changed.rows[y] & ((now->rows[y] & if_born) | (~now->rows[y] & if_died));
    }
    planes[0] = *now;
    for (int bit = 1; bit <= theme->heat_bits; bit++) {
        for (int y = 0; y < BLOCK_SIDE; y++) {
            const uint64_t heat = planes[bit].rows[y];
            planes[bit].rows[y] = ((heat ^ borrow.rows[y]) & ~changed.rows[y]) | full_heat.rows[y];
            borrow.rows[y] &= ~heat;
        }
    }
    return in_use;
}

/* Takes over the planes, and frees them if it fails. */
static enum status append_block(struct heat_map *map, struct heat_block heat, struct error *err)
{
    struct heat_blocks *blocks = &map->blocks;
    if (ARRAY_RESERVE(map->budget, blocks->items, blocks->capacity, blocks->count + 1, err) !=
        STATUS_OK) {
        budget_free(heat.planes);
        return STATUS_LIMIT;
    }
    blocks->items[blocks->count++] = heat;
    return STATUS_OK;
}

/* Advances the previous blocks that come before `corner`, and so have no live cells now. Those with
 * no heat left are dropped. */
static enum status merge_dead_blocks(struct heat_merge *merge, struct point corner,
                                     struct error *err)
{
    static const struct block empty;
    struct heat_map *map = merge->map;
    while (merge->next < map->previous.count &&
           point_precedes(map->previous.items[merge->next].corner, corner)) {
        const struct heat_block heat = map->previous.items[merge->next++];
        if (update_planes(map->theme, heat.planes, &empty))
            TRY(append_block(map, heat, err));
        else
            budget_free(heat.planes);
    }
    return STATUS_OK;
}

static enum status record_block(void *context, struct point corner, const struct block *block,
                                struct error *err)
{
    struct heat_merge *merge = context;
    struct heat_map *map = merge->map;
    const struct theme *theme = map->theme;
    TRY(merge_dead_blocks(merge, corner, err));
    struct heat_block heat = {corner, NULL};
    if (merge->next < map->previous.count &&
        !point_precedes(corner, map->previous.items[merge->next].corner))
        heat = map->previous.items[merge->next++];
    else
        heat.planes = budget_alloc(map->budget, (size_t)theme->heat_bits + 1, sizeof *block, err);
    if (!heat.planes)
        return STATUS_LIMIT;
    if (map->valid || theme->starts_as_born)
        update_planes(theme, heat.planes, block);
    else
        heat.planes[0] = *block;
    return append_block(map, heat, err);
}

static void free_blocks(struct heat_blocks *blocks, size_t first)
{
    for (size_t i = first; i < blocks->count; i++)
        budget_free(blocks->items[i].planes);
    blocks->count = 0;
}

static bool is_large(struct rect rect)
{
    return (int128)rect_width(rect) * rect_height(rect) > MAX_HEAT_MAP_AREA;
}

enum status heat_map_record(struct heat_map *map, struct cells *cells, int64_t generation,
                            struct rect window, struct error *err)
{
    uint128 population = 0;
    struct rect bounds = {0};
    if (is_large(window)) {
        TRY(cells_bounds(cells, &bounds, err));
        TRY(cells_population(cells, &population, err));
    }
    const bool too_large =
        population > MAX_HEAT_MAP_POPULATION && is_large(rect_intersection(bounds, window));
    if (too_large || generation - 1 != map->generation)
        heat_map_release(map);
    if (too_large)
        return STATUS_OK;
    const struct heat_blocks old = map->blocks;
    map->blocks = map->previous;
    map->previous = old;
    struct heat_merge merge = {map, 0};
    enum status status = cells_visit_occupied(cells, window, record_block, &merge, err);
    if (status == STATUS_OK)
        status = merge_dead_blocks(&merge, (struct point){INT64_MAX, INT64_MAX}, err);
    free_blocks(&map->previous, merge.next);
    map->valid = true;
    map->generation = generation;
    return status;
}

void planes_row_indices(const struct block *planes, int count, int64_t y,
                        uint8_t indices[BLOCK_SIDE])
{
    uint64_t words[BLOCK_SIDE / 8] = {0};
    for (int plane = count - 1; plane >= 0; plane--) {
        const uint64_t row = planes[plane].rows[y];
#pragma GCC unroll 8
        for (size_t i = 0; i < COUNT_OF(words); i++)
            words[i] = 2 * words[i] + bits_as_bytes[row >> 8 * i & 0xff];
    }
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = little_endian64(words[i]);
    memcpy(indices, words, sizeof words);
}

void heat_map_release(struct heat_map *map)
{
    free_blocks(&map->blocks, 0);
    budget_free(map->blocks.items);
    budget_free(map->previous.items);
    *map = (struct heat_map){.theme = map->theme, .budget = map->budget};
}
