#include "engine/waking.h"

#include <string.h>

/* Makes room for `count` more calls of wake. */
static enum status expect_wakes(struct tiling *tiling, size_t count, struct error *err)
{
    struct tile_list *list = &tiling->awake;
    if (list->count + count < list->capacity)
        return STATUS_OK;
    uint32_t *larger = budget_reserve(tiling->budget, list->tiles, &list->capacity,
                                      list->count + count + 1, sizeof *larger, err);
    if (!larger)
        return STATUS_LIMIT;
    list->tiles = larger;
    return STATUS_OK;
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

/* Which links a change concerns is a toss-up, so the common path has no branch on it. */
enum status wake_after_changes(struct tiling *tiling, struct tile_list stepped,
                               const struct tile_changes *changes, struct error *err)
{
    TRY(expect_wakes(tiling, LINKS * stepped.count, err));
    uint32_t *const woken = tiling->awake.tiles;
    size_t count = tiling->awake.count;
    struct tile_state *states = tiling->states;
    for (size_t i = 0; i < stepped.count; i++) {
        const struct tile_links links = tiling->links[stepped.tiles[i]];
        const bool *concern = changes[i].concern;
#pragma GCC unroll 4
        for (unsigned link = 0; link < LINKS; link++) {
            const uint32_t other = links.to[link], wakes = concern[link];
            if (__builtin_expect(wakes > other, false)) { /* so it is NO_TILE, and wanted */
                tiling->awake.count = count;
                TRY(wake_link(tiling, stepped.tiles[i], link, err));
                count = tiling->awake.count;
                states = tiling->states;
            }
            woken[count] = other;
            count += wakes > states[other].awake;
            states[other].awake |= concern[link];
        }
    }
    tiling->awake.count = count;
    return STATUS_OK;
}

enum status wake_regardless(struct tiling *tiling, uint32_t tile, struct error *err)
{
    TRY(expect_wakes(tiling, LINKS, err));
    if (tiling->states[tile].lattice != tiling->present)
        wake(tiling, tile);
    for (unsigned link = 0; link < LINKS && tile_holds_cells(tiling, tile); link++)
        TRY(wake_link(tiling, tile, link, err));
    return STATUS_OK;
}

/* The links must be computed anew, and then wake the tile in turn even if they come out as they
 * were. So their old cells, which serve only for that comparison, are made impossible. */
enum status wake_for_edit(struct tiling *tiling, uint32_t tile, struct error *err)
{
    TRY(expect_wakes(tiling, LINKS, err));
    for (unsigned link = 0; link < LINKS; link++) {
        TRY(wake_link(tiling, tile, link, err));
        memset(&tiling->squares[tiling->links[tile].to[link]], 0xff, sizeof(struct square));
    }
    return STATUS_OK;
}
