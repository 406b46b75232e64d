/* The soup runs in an arena, less its lone ships, until the arena is asleep or seems to repeat and
 * the ships have left, or until it is full. That only chooses the moment. The proof is that of the
 * general code, that all instances are periodic and never meet, and it is tried once. */
#include "analysis/census/fast_soup.h"

#include <string.h>

#include "analysis/census/arena_clusters.h"
#include "analysis/census/lone_ships.h"
#include "analysis/census/soup_history.h"

enum {
    /* A glider goes ten cells, so reviews find it at many different places in a tile. */
    REVIEW_GENERATIONS = 5 * ARENA_GENERATIONS,
    MAX_GENERATIONS = 1 << 15,
    /* This is far below the population at which the general code gives up. So it is enough to count
     * the cells each time that reviews have looked at TILES_BETWEEN_COUNTS tiles. */
    MAX_POPULATION = 3000,
    TILES_BETWEEN_COUNTS = 256,
    DIGEST_SLOTS = 256,
    MEMORY_SHARE = 64, /* the state may take one part in this many of the memory that is left */
};

struct fast_soup {
    struct arena arena;
    struct lone_ships ships;
    struct ash *ash;
    struct soup_history *history;   /* or NULL */
    uint32_t digests[DIGEST_SLOTS]; /* of the awake tiles at earlier reviews, as a hash table */
    size_t tiles_reviewed;          /* since the population was last counted */
    uint64_t digest;                /* of the review in progress */
    struct arena_strips strips;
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
    return STATUS_OK;
}

void fast_soup_free(struct fast_soup *soup)
{
    if (!soup)
        return;
    lone_ships_release(&soup->ships);
    budget_free(soup);
}

static enum status review_tile(void *context, const struct tile_summary *tile, struct error *err)
{
    struct fast_soup *soup = context;
    soup->tiles_reviewed++;
    soup->digest += tile->digest;
    return tile->shape ? lone_ships_take(&soup->ships, tile, err) : STATUS_OK;
}

/* Now and then it reviews the tiles that are awake: it looks for ships in them, and sets `repeats`
 * if they seem to be as they were at an earlier review. */
static enum status advance(struct fast_soup *soup, bool *repeats, struct error *err)
{
    if ((soup->arena.generation + ARENA_GENERATIONS) % REVIEW_GENERATIONS != 0) {
        arena_advance(&soup->arena);
        return STATUS_OK;
    }
    soup->digest = 0;
    TRY(arena_advance_and_review(&soup->arena, review_tile, soup, err));
    uint32_t *slot = &soup->digests[soup->digest % DIGEST_SLOTS];
    *repeats = *slot == soup->digest >> 32;
    *slot = (uint32_t)(soup->digest >> 32);
    return STATUS_OK;
}

enum ending {
    ENDING_DECLINED,
    ENDING_QUIET, /* it seems to have settled, and the lone ships have left */
    ENDING_FULL,  /* often because of ships that are too large or too close together to take out */
};

static enum status run(struct fast_soup *soup, int64_t limit, enum ending *ending,
                       struct error *err)
{
    struct arena *arena = &soup->arena;
    *ending = ENDING_DECLINED;
    while (*ending == ENDING_DECLINED && arena->generation + ARENA_GENERATIONS <= limit) {
        lone_ships_put_back(&soup->ships);
        if (arena_is_full(arena) || soup->ships.count == MAX_LONE_SHIPS)
            break;
        bool repeats = false;
        TRY(advance(soup, &repeats, err));
        if (soup->history)
            TRY(soup_history_record(soup->history, &soup->ships, err));
        if (soup->tiles_reviewed >= TILES_BETWEEN_COUNTS) {
            soup->tiles_reviewed = 0;
            if (!object_cache_keep_going(&soup->ash->cache))
                return STATUS_STOPPED;
            if (arena_population(arena) > MAX_POPULATION)
                break;
        }
        if (arena_is_full(arena))
            *ending = ENDING_FULL;
        else if ((repeats || arena_is_asleep(arena)) && lone_ships_have_left(&soup->ships))
            *ending = ENDING_QUIET;
    }
    return STATUS_OK;
}

/* Whether all instances are still lifes or oscillators inside the box that the ships have left. */
static bool are_stationary(const struct fast_soup *soup)
{
    const struct rect used = arena_used_box(&soup->arena);
    for (size_t i = 0; i < soup->ash->count; i++) {
        const struct instance instance = soup->ash->instances[i];
        if (!instance_is_periodic(instance) || motion_moves(instance.type->motion) ||
            !rect_contains(used, instance_envelope(instance)))
            return false;
    }
    return true;
}

/* For stationary instances. With the few of a soup, comparing pairs is quicker than ash_group. */
static bool stay_apart(const struct ash *ash)
{
    for (size_t i = 0; i < ash->count; i++) {
        const struct instance own = ash->instances[i];
        if (own.type->motion.period == 1)
            continue;
        const struct rect near = rect_grown(instance_envelope(own), NEAR);
        for (size_t j = 0; j < ash->count; j++)
            if (rect_overlaps(near, instance_envelope(ash->instances[j])) && j != i &&
                instances_come_near(own, ash->instances[j], (struct interval){0, FOR_EVER}))
                return false;
    }
    return true;
}

static enum status add_ships(struct fast_soup *soup, struct error *err)
{
    struct ash *ash = soup->ash;
    for (size_t i = 0; i < soup->ships.count; i++) {
        const struct object_phase ship = lone_ship_cells(&soup->arena, &soup->ships.items[i]);
        ash->scratch.count = 0;
        TRY(cell_list_append(&ash->scratch, ship.cells, ship.count, ship.offset, err));
        TRY(ash_add_cluster(ash, err));
    }
    return STATUS_OK;
}

/* The cache stays at generation 0, since the ships point into it. Only the parity matters. */
static enum status prove(struct fast_soup *soup, enum ending ending, bool *settled,
                         struct error *err)
{
    struct ash *ash = soup->ash;
    ash->count = 0;
    arena_read(&soup->arena, &soup->strips);
    TRY(arena_clusters_take(&soup->strips, ash, err));
    ash->settled = false;
    if (ending == ENDING_QUIET && are_stationary(soup)) {
        if (stay_apart(ash)) {
            ash->settled = true;
        } else {
            TRY(ash_group(ash, QUICK_LIMITS, err));
            ash->settled &= are_stationary(soup);
        }
    }
    TRY(add_ships(soup, err));
    if (!ash->settled)
        TRY(ash_group(ash, ending == ENDING_QUIET ? THOROUGH_LIMITS : QUICK_LIMITS, err));
    *settled = ash->settled;
    return STATUS_OK;
}

enum status fast_soup_settle(struct fast_soup *soup, struct cells *cells, int64_t limit,
                             struct soup_history *history, bool *settled, struct error *err)
{
    soup->history = history;
    soup->arena.notes_stepped = history != NULL;
    *settled = false;
    uint128 population;
    TRY(cells_population(cells, &population, err));
    if (population > MAX_POPULATION)
        return STATUS_OK;
    object_cache_set_generation(&soup->ash->cache, 0);
    soup->ships.count = soup->tiles_reviewed = 0;
    memset(soup->digests, 0, sizeof soup->digests);
    TRY(arena_load(&soup->arena, cells, err));
    enum ending ending;
    TRY(run(soup, min64(limit, MAX_GENERATIONS), &ending, err));
    return ending == ENDING_DECLINED ? STATUS_OK : prove(soup, ending, settled, err);
}
