#include "engine/tiles/tiling.h"

enum { STAGGER = TILE_SIDE / 2 };

static struct keyed_array corner_array(const struct tiling *tiling)
{
    return KEYED_BY_POINT(tiling->corners, tiling->count);
}

static struct point linked_corner(struct point corner, unsigned link)
{
    return (struct point){corner.x + (link & 1 ? STAGGER : -STAGGER),
                          corner.y + (link & 2 ? STAGGER : -STAGGER)};
}

/* Grows one of the arrays to `capacity`, or returns from the function with the array unchanged. */
#define ENLARGE(array)                                                                             \
    do {                                                                                           \
        void *larger = budget_enlarge(tiling->budget, array, capacity, sizeof *(array), err);      \
        if (!larger)                                                                               \
            return STATUS_LIMIT;                                                                   \
        (array) = larger;                                                                          \
    } while (0)

/* Appends a tile to the arrays and the index, and sets only its corner. */
static enum status append_tile(struct tiling *tiling, struct point corner, struct error *err)
{
    if (tiling->count == tiling->capacity) {
        const size_t affordable = budget_left(tiling->budget) / 4 / sizeof(struct bit_square);
        const size_t capacity = tiling->count + 32 + min_size(tiling->count, affordable);
        ENLARGE(tiling->squares);
        ENLARGE(tiling->links);
        ENLARGE(tiling->states);
        ENLARGE(tiling->corners);
        tiling->capacity = capacity;
    }
    tiling->corners[tiling->count] = corner;
    TRY(hash_index_add(&tiling->index, corner_array(tiling), tiling->budget, err));
    tiling->count++;
    return STATUS_OK;
}

enum status tiling_init(struct tiling *tiling, struct budget *budget, struct error *err)
{
    *tiling = (struct tiling){.budget = budget};
    TRY(append_tile(tiling, (struct point){1, 1}, err)); /* NO_TILE is on neither lattice */
    tiling->states[NO_TILE].awake = true;
    return STATUS_OK;
}

void tiling_release(struct tiling *tiling)
{
    budget_free(tiling->squares);
    budget_free(tiling->links);
    budget_free(tiling->states);
    budget_free(tiling->corners);
    hash_index_release(&tiling->index);
    budget_free(tiling->awake.tiles);
}

uint32_t tiling_find(const struct tiling *tiling, struct point corner)
{
    const size_t tile = hash_index_find(&tiling->index, corner_array(tiling), &corner);
    return tile == NOT_FOUND ? NO_TILE : (uint32_t)tile;
}

static enum status add(struct tiling *tiling, struct point corner, unsigned lattice, uint32_t *out,
                       struct error *err)
{
    TRY(append_tile(tiling, corner, err));
    const uint32_t tile = *out = (uint32_t)tiling->count - 1;
    tiling->squares[tile] = (struct bit_square){0};
    tiling->states[tile] = (struct tile_state){.lattice = (uint8_t)lattice};
    for (unsigned link = 0; link < LINKS; link++) {
        const uint32_t other = tiling_find(tiling, linked_corner(corner, link));
        tiling->links[tile].to[link] = other;
        if (other != NO_TILE)
            tiling->links[other].to[LINKS - 1 - link] = tile;
    }
    return STATUS_OK;
}

struct point tiling_corner_for(const struct tiling *tiling, struct point cell)
{
    const int64_t offset = (int64_t)tiling->current * STAGGER;
    return (struct point){cell.x - floor_mod(cell.x - offset, TILE_SIDE),
                          cell.y - floor_mod(cell.y - offset, TILE_SIDE)};
}

enum status tiling_tile_at(struct tiling *tiling, struct point cell, uint32_t *tile,
                           struct error *err)
{
    const struct point corner = tiling_corner_for(tiling, cell);
    *tile = tiling_find(tiling, corner);
    return *tile != NO_TILE ? STATUS_OK : add(tiling, corner, tiling->current, tile, err);
}

enum status tiling_follow(struct tiling *tiling, uint32_t tile, unsigned link, uint32_t *linked,
                          struct error *err)
{
    *linked = tiling->links[tile].to[link];
    if (*linked != NO_TILE)
        return STATUS_OK;
    return add(tiling, linked_corner(tiling->corners[tile], link), !tiling->states[tile].lattice,
               linked, err);
}

void tiling_recount(struct tiling *tiling, uint32_t tile)
{
    struct block block = {0};
    tile_to_block(tiling, tile, &block);
    struct tile_state *state = &tiling->states[tile];
    tiling->populations[state->lattice] -= state->population;
    state->population = (uint16_t)block_population(&block);
    tiling->populations[state->lattice] += state->population;
}

void tiling_compact(struct tiling *tiling)
{
    /* The index is rebuilt at the end, so until then its slots can map old tile numbers to new. */
    uint32_t *numbers = tiling->index.slots;
    uint32_t kept = 0;
    for (size_t tile = 0; tile < tiling->count; tile++) {
        const struct tile_state state = tiling->states[tile];
        numbers[tile] = NO_TILE;
        if (state.population == 0 && !state.awake)
            continue;
        tiling->squares[kept] = tiling->squares[tile];
        tiling->links[kept] = tiling->links[tile];
        tiling->corners[kept] = tiling->corners[tile];
        tiling->states[kept] = state;
        numbers[tile] = kept++;
    }
    tiling->count = kept;
    for (size_t tile = 0; tile < kept; tile++)
        for (unsigned link = 0; link < LINKS; link++)
            tiling->links[tile].to[link] = numbers[tiling->links[tile].to[link]];
    tiling->awake.count = 0;
    for (uint32_t tile = 1; tile < kept; tile++)
        if (tiling->states[tile].awake)
            tiling->awake.tiles[tiling->awake.count++] = tile;
    hash_index_rebuild(&tiling->index, corner_array(tiling));
}
