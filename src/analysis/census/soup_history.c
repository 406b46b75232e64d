#include "analysis/census/soup_history.h"

#include <string.h>

#include "base/array.h"

enum { MAX_LOGGED_TILES = 1 << 16 };

struct logged_tile {
    struct bit_square square;
    uint32_t tile;     /* row * ARENA_SIDE + column */
    uint32_t previous; /* as in `latest`, before this entry */
};

/* Where the entries of an advance end. */
struct logged_advance {
    size_t tiles, ship_cells;
};

struct soup_history {
    struct logged_tile *tiles;
    size_t tile_count, tile_capacity;
    struct logged_advance *advances;
    size_t advance_count, advance_capacity;
    struct cell_list ship_cells;
    uint32_t latest[ARENA_SIDE * ARENA_SIDE]; /* for each tile, its last entry plus 1; or 0 */
};

enum status soup_history_new(struct soup_history **out, struct budget *budget, struct error *err)
{
    *out = budget_alloc(budget, 1, sizeof **out, err);
    if (!*out)
        return STATUS_LIMIT;
    (*out)->ship_cells.budget = budget;
    return STATUS_OK;
}

void soup_history_free(struct soup_history *history)
{
    if (!history)
        return;
    budget_free(history->tiles);
    budget_free(history->advances);
    cell_list_release(&history->ship_cells);
    budget_free(history);
}

void soup_history_clear(struct soup_history *history)
{
    memset(history->latest, 0, sizeof history->latest);
    history->tile_count = history->advance_count = history->ship_cells.count = 0;
}

static enum status record_tile(struct soup_history *history, const struct arena *arena,
                               size_t column, size_t row, struct error *err)
{
    TRY(ARRAY_RESERVE(history->ship_cells.budget, history->tiles, history->tile_capacity,
                      history->tile_count + 1, err));
    struct logged_tile *entry = &history->tiles[history->tile_count++];
    entry->square = arena->tiles.squares[arena_square(column, row)];
    entry->tile = (uint32_t)(row * ARENA_SIDE + column);
    entry->previous = history->latest[entry->tile];
    history->latest[entry->tile] = (uint32_t)history->tile_count;
    return STATUS_OK;
}

/* No change is missed: a tile that gets a ship back is stepped in the next advance, and a ship is
 * taken only from a tile that has just been stepped. */
enum status soup_history_record(struct soup_history *history, const struct lone_ships *ships,
                                struct error *err)
{
    if (history->tile_count > MAX_LOGGED_TILES) {
        history->advance_count = 0;
        return STATUS_OK;
    }
    const struct arena *arena = ships->arena;
    for (size_t row = 0; row < ARENA_SIDE; row += 2)
        for (uint64_t columns = arena->stepped[row]; columns; columns &= columns - 1)
            TRY(record_tile(history, arena, (size_t)__builtin_ctzll(columns), row, err));
    for (size_t i = 0; i < ships->count; i++) {
        const struct object_phase ship = lone_ship_cells(arena, &ships->items[i]);
        TRY(cell_list_append(&history->ship_cells, ship.cells, ship.count, ship.offset, err));
    }
    TRY(ARRAY_RESERVE(history->ship_cells.budget, history->advances, history->advance_capacity,
                      history->advance_count + 1, err));
    history->advances[history->advance_count++] =
        (struct logged_advance){history->tile_count, history->ship_cells.count};
    return STATUS_OK;
}

int64_t soup_history_generation(const struct soup_history *history)
{
    return (int64_t)history->advance_count * ARENA_GENERATIONS;
}

/* `back` is 0 for the latest advance. Before the first, the result is all zeros. */
static struct logged_advance advance_before(const struct soup_history *history, size_t back)
{
    return back < history->advance_count ? history->advances[history->advance_count - 1 - back]
                                         : (struct logged_advance){0};
}

static int64_t ship_population(const struct soup_history *history)
{
    return (int64_t)(advance_before(history, 0).ship_cells - advance_before(history, 1).ship_cells);
}

static int64_t square_population(const struct bit_square *square)
{
    uint64_t words[sizeof *square / sizeof(uint64_t)];
    memcpy(words, square, sizeof words);
    int64_t population = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        population += __builtin_popcountll(words[i]);
    return population;
}

int64_t soup_history_undo(struct soup_history *history)
{
    int64_t change = -ship_population(history);
    history->advance_count--;
    while (history->tile_count > advance_before(history, 0).tiles) {
        const struct logged_tile *entry = &history->tiles[--history->tile_count];
        history->latest[entry->tile] = entry->previous;
        change -= square_population(&entry->square);
        if (entry->previous)
            change += square_population(&history->tiles[entry->previous - 1].square);
    }
    return change + ship_population(history);
}

static enum status add_cells(struct blocks *blocks, const struct soup_history *history,
                             struct error *err)
{
    for (size_t i = advance_before(history, 1).ship_cells;
         i < advance_before(history, 0).ship_cells; i++)
        TRY(blocks_add_run(blocks, history->ship_cells.points[i], 1, err));
    for (int64_t row = 0; row < ARENA_SIDE; row += 2)
        for (int64_t column = 0; column < ARENA_SIDE; column += 2) {
            const uint32_t entry = history->latest[row * ARENA_SIDE + column];
            if (entry)
                TRY(arena_add_square(blocks, (struct point){column, row},
                                     &history->tiles[entry - 1].square, err));
        }
    return STATUS_OK;
}

enum status soup_history_cells(struct cells **out, const struct soup_history *history,
                               struct error *err)
{
    *out = NULL;
    struct blocks *blocks;
    TRY(blocks_new(&blocks, history->ship_cells.budget, err));
    return cells_hand_over(out, blocks_cells(blocks), add_cells(blocks, history, err));
}
