/* The soup runs in an arena, less its lone ships, until the arena is asleep or seems to repeat and
 * the ships have left. That only chooses the moment. The proof is that of the general code,
 * ash_classify on the whole pattern, and it is tried once. */
#include "analysis/census/fast_soup.h"

#include <string.h>

#include "analysis/census/lone_ships.h"
#include "pattern/blocks.h"

enum {
    REVIEW_GENERATIONS = 2 * ARENA_GENERATIONS,
    MAX_GENERATIONS = 1 << 15,
    /* Far below the populations at which the general code gives up, so that it need only be checked
     * now and then: after this many of the tiles that reviews look at. */
    MAX_POPULATION = 3000,
    TILES_BETWEEN_COUNTS = 256,
    DIGEST_SLOTS = 256,
    MEMORY_SHARE = 64, /* the state may take one part in this many of the memory that is left */
};

struct fast_soup {
    struct arena arena;
    struct lone_ships ships;
    struct ash *ash;
    uint32_t digests[DIGEST_SLOTS]; /* of the awake tiles at earlier reviews, as a hash table */
    size_t tiles_reviewed;          /* since the population was last counted */
    struct cell_list ship_cells;
};

enum status fast_soup_new(struct fast_soup **out, struct ash *ash, struct error *err)
{
    const struct engine_options *options = &ash->cache.options;
    *out = NULL;
    if (budget_left(options->budget) / MEMORY_SHARE < sizeof **out)
        return STATUS_OK;
    struct fast_soup *soup = *out = budget_alloc(options->budget, 1, sizeof *soup, err);
    if (!soup)
        return STATUS_LIMIT;
    arena_init(&soup->arena, ash->cache.rule, options);
    soup->ships.arena = &soup->arena;
    soup->ships.cache = &ash->cache;
    soup->ash = ash;
    soup->ship_cells.budget = options->budget;
    return STATUS_OK;
}

void fast_soup_free(struct fast_soup *soup)
{
    if (!soup)
        return;
    lone_ships_release(&soup->ships);
    cell_list_release(&soup->ship_cells);
    budget_free(soup);
}

/* Looks for ships in the tiles that are awake, and sets `repeats` if those seem to be as they were
 * at an earlier review. */
static enum status review(struct fast_soup *soup, bool *repeats, struct error *err)
{
    const struct arena_list *stepped = &soup->arena.stepped;
    uint64_t digest = 0;
    for (size_t i = 0; i < stepped->count; i++) {
        const struct tile_summary tile = arena_summarise(&soup->arena, stepped->tiles[i]);
        digest += tile.digest;
        if (tile.shape)
            TRY(lone_ships_take(&soup->ships, &tile, err));
    }
    soup->tiles_reviewed += stepped->count;
    uint32_t *slot = &soup->digests[digest % DIGEST_SLOTS];
    *repeats = stepped->count > 0 && *slot == digest >> 32;
    *slot = (uint32_t)(digest >> 32);
    return STATUS_OK;
}

/* Sets `promising` if it stops because the soup seems to have settled. */
static enum status run(struct fast_soup *soup, int64_t limit, bool *promising, struct error *err)
{
    struct arena *arena = &soup->arena;
    while (!*promising && arena->generation + ARENA_GENERATIONS <= limit) {
        lone_ships_put_back(&soup->ships);
        if (arena->overflowed || soup->ships.count == MAX_LONE_SHIPS)
            break;
        arena_advance(arena);
        bool repeats = arena_is_asleep(arena);
        if (!repeats && !arena->overflowed && arena->generation % REVIEW_GENERATIONS == 0)
            TRY(review(soup, &repeats, err));
        if (soup->tiles_reviewed >= TILES_BETWEEN_COUNTS) {
            soup->tiles_reviewed = 0;
            if (!object_cache_keep_going(&soup->ash->cache))
                return STATUS_STOPPED;
            if (arena_population(arena) > MAX_POPULATION)
                break;
        }
        *promising = repeats && !arena->overflowed && lone_ships_have_left(&soup->ships);
    }
    return STATUS_OK;
}

static enum status add_tile(void *context, struct point corner, const struct block *block,
                            struct error *err)
{
    return blocks_add_block(context, corner, block, err);
}

static enum status classify(struct fast_soup *soup, struct error *err)
{
    soup->ship_cells.count = 0;
    TRY(lone_ships_append(&soup->ships, &soup->ship_cells, err));
    struct blocks *blocks;
    TRY(blocks_new(&blocks, soup->ship_cells.budget, err));
    enum status status = arena_visit(&soup->arena, add_tile, blocks, err);
    for (size_t i = 0; i < soup->ship_cells.count && status == STATUS_OK; i++)
        status = blocks_add_run(blocks, soup->ship_cells.points[i], 1, err);
    if (status == STATUS_OK)
        status = ash_classify(soup->ash, blocks_cells(blocks), soup->arena.generation,
                              THOROUGH_LIMITS, err);
    cells_free(blocks_cells(blocks));
    return status;
}

enum status fast_soup_settle(struct fast_soup *soup, struct cells *cells, int64_t limit,
                             bool *settled, struct error *err)
{
    *settled = false;
    uint128 population;
    TRY(cells_population(cells, &population, err));
    if (population > MAX_POPULATION)
        return STATUS_OK;
    object_cache_set_generation(&soup->ash->cache, 0);
    soup->ships.count = soup->tiles_reviewed = 0;
    memset(soup->digests, 0, sizeof soup->digests);
    TRY(arena_load(&soup->arena, cells, err));
    bool promising = false;
    TRY(run(soup, min64(limit, MAX_GENERATIONS), &promising, err));
    if (promising)
        TRY(classify(soup, err));
    *settled = promising && soup->ash->settled;
    return STATUS_OK;
}
