#include "engine/tiles/waking.h"

#include <string.h>

#include "base/array.h"

/* Reserves one extra entry, because waking stores a tile before it knows whether to count it. */
static enum status reserve(struct tile_list *list, size_t count, struct budget *budget,
                           struct error *err)
{
    return ARRAY_RESERVE(budget, list->tiles, list->capacity, count + 1, err);
}

/* Makes room for waking the links of one tile. */
static enum status reserve_for_links(struct tiling *tiling, struct error *err)
{
    return reserve(&tiling->awake, tiling->awake.count + LINKS, tiling->budget, err);
}

static void wake(struct tiling *tiling, uint32_t tile)
{
    struct tile_state *state = &tiling->states[tile];
    tiling->awake.tiles[tiling->awake.count] = tile;
    tiling->awake.count += !state->awake;
    state->awake = true;
}

static enum status wake_link(struct tiling *tiling, uint32_t tile, unsigned link, struct error *err)
{
    uint32_t linked;
    TRY(tiling_follow(tiling, tile, link, &linked, err));
    wake(tiling, linked);
    return STATUS_OK;
}

enum status worklist_begin(struct tile_worklist *worklist, struct tiling *tiling, struct error *err)
{
    const struct tile_list awake = tiling->awake;
    TRY(ARRAY_RESERVE(tiling->budget, worklist->changes, worklist->change_capacity, awake.count,
                      err));
    const size_t max_woken = min_size(LINKS * awake.count, tiling->count);
    TRY(reserve(&worklist->list, max_woken, tiling->budget, err));
    tiling->awake = worklist->list;
    tiling->awake.count = 0;
    worklist->list = awake;
    return STATUS_OK;
}

void worklist_release(struct tile_worklist *worklist)
{
    budget_free(worklist->list.tiles);
    budget_free(worklist->changes);
}

/* Which links a change affects is unpredictable, so the loop does not branch on it. */
void wake_existing_links(struct tiling *tiling, const struct tile_batch *batch)
{
    uint32_t *const woken = tiling->awake.tiles;
    size_t count = tiling->awake.count;
    const struct tile_batch own = *batch; /* a copy, which the stores below cannot alias */
    for (size_t i = 0; i < own.count; i++) {
        const struct tile_links links = own.links[own.tiles[i]];
        const struct tile_changes changes = own.changes[i];
        own.changes[i] = (struct tile_changes){0};
#pragma GCC unroll 4
        for (unsigned link = 0; link < LINKS; link++) {
            const uint32_t other = links.to[link], wakes = changes.affects_link[link];
            if (__builtin_expect(wakes > other, false)) /* affected, but does not exist yet */
                own.changes[i].affects_link[link] = true;
            woken[count] = other;
            count += wakes > own.states[other].awake;
            own.states[other].awake |= changes.affects_link[link];
        }
    }
    tiling->awake.count = count;
}

enum status wake_missing_links(struct tiling *tiling, const struct tile_worklist *worklist,
                               struct error *err)
{
    static const struct tile_changes none;
    for (size_t i = 0; i < worklist->list.count; i++) {
        if (memcmp(&worklist->changes[i], &none, sizeof none) == 0)
            continue;
        TRY(reserve_for_links(tiling, err));
        for (unsigned link = 0; link < LINKS; link++)
            if (worklist->changes[i].affects_link[link])
                TRY(wake_link(tiling, worklist->list.tiles[i], link, err));
    }
    return STATUS_OK;
}

enum status wake_unconditionally(struct tiling *tiling, uint32_t tile, struct error *err)
{
    TRY(reserve_for_links(tiling, err));
    if (tiling->states[tile].lattice != tiling->current)
        wake(tiling, tile);
    for (unsigned link = 0; link < LINKS && tile_holds_cells(tiling, tile); link++)
        TRY(wake_link(tiling, tile, link, err));
    return STATUS_OK;
}

/* The links must be recomputed, and must then wake this tile even if they come out as before. So
 * their old cells, which serve only for that comparison, are set to a value that no step
 * produces. */
enum status wake_for_edit(struct tiling *tiling, uint32_t tile, struct error *err)
{
    TRY(reserve_for_links(tiling, err));
    for (unsigned link = 0; link < LINKS; link++) {
        TRY(wake_link(tiling, tile, link, err));
        memset(&tiling->squares[tiling->links[tile].to[link]], 0xff, sizeof(struct bit_square));
    }
    return STATUS_OK;
}
