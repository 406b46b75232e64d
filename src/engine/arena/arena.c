#include "engine/arena/arena.h"

#include <string.h>

#include "pattern/digest.h"

enum {
    HALF_TILE = TILE_SIDE / 2,
    /* The arena is full once a tile in this many columns or rows at a side has been used. An
     * advance spreads by two, which leaves the outermost even tiles empty. */
    BORDER = 4,
};

static const uint64_t inner_lines = UINT64_MAX >> 2 * BORDER << BORDER;
static const uint64_t even_lines = UINT64_MAX / 3;

/* A tile is given by a point: its column and row. This visits the even ones in a rectangle. */
#define FOR_EACH_TILE(tile, lines)                                                                 \
    for (struct point tile = {0, (lines).top}; (tile).y < (lines).bottom; (tile).y += 2)           \
        for ((tile).x = (lines).left; (tile).x < (lines).right; (tile).x += 2)

static struct point tile_corner(struct point tile)
{
    return (struct point){ARENA_FIRST_CELL + tile.x * HALF_TILE,
                          ARENA_FIRST_CELL + tile.y * HALF_TILE};
}

/* The even column or row that holds a coordinate, which must not be before ARENA_FIRST_CELL. */
static int64_t line_of(int64_t coordinate)
{
    return 2 * (int64_t)((uint64_t)(coordinate - ARENA_FIRST_CELL) / TILE_SIDE);
}

static const struct bit_square *square_of(const struct arena *arena, struct point tile)
{
    return &arena->tiles.squares[arena_square((size_t)tile.x, (size_t)tile.y)];
}

static uint32_t row_of(const struct bit_square *square, size_t y)
{
    return square->rows[y % 4][(y + TILE_HALO) / 4] >> TILE_HALO;
}

/* The columns and rows that have been used, from an even one on. */
static struct rect used_lines(const struct arena *arena)
{
    const uint64_t columns = arena->tiles.used_columns, rows = arena->tiles.used_rows;
    if (columns == 0)
        return (struct rect){0};
    return (struct rect){__builtin_ctzll(columns) & ~1, __builtin_ctzll(rows) & ~1,
                         ARENA_SIDE - __builtin_clzll(columns), ARENA_SIDE - __builtin_clzll(rows)};
}

struct rect arena_used_box(const struct arena *arena)
{
    const struct rect lines = used_lines(arena);
    return (struct rect){ARENA_FIRST_CELL + lines.left * HALF_TILE,
                         ARENA_FIRST_CELL + lines.top * HALF_TILE,
                         ARENA_FIRST_CELL + (lines.right + 1) * HALF_TILE,
                         ARENA_FIRST_CELL + (lines.bottom + 1) * HALF_TILE};
}

void arena_init(struct arena *arena, const struct rule *rule, const struct engine_options *options)
{
    const struct kernel *kernel = options->kernel ? options->kernel : kernel_available(0);
    arena->kernel = kernel->squares;
    circuits_compile(&arena->circuits, rule, kernel->rows->lookup_cost);
}

/* An edited tile is no longer the result of its links, so it is woken along with them. */
static void wake_for_edit(struct arena_tiles *tiles, size_t column, size_t row)
{
    const uint64_t own = UINT64_C(1) << column, links = own >> 1 | own << 1;
    tiles->awake[row - 1] |= links;
    tiles->awake[row] |= own;
    tiles->awake[row + 1] |= links;
    tiles->awake_rows |= UINT64_C(7) << (row - 1);
    tiles->used_columns |= own;
    tiles->used_rows |= UINT64_C(1) << row;
}

/* Inverts the cells from `start` rightward whose bits are set. */
static void toggle_row(struct arena *arena, struct point start, uint64_t cells)
{
    /* All but the outermost even tiles, so every tile that an advance can write. */
    const int64_t first = ARENA_FIRST_CELL + TILE_SIDE;
    const int64_t end = ARENA_FIRST_CELL + (ARENA_SIDE / 2 - 1) * TILE_SIDE;
    while (cells) {
        start.x += __builtin_ctzll(cells);
        cells >>= __builtin_ctzll(cells);
        if (!rect_has((struct rect){first, first, end, end}, start)) {
            arena->tiles.used_columns |= 1;
            arena->tiles.used_rows |= 1;
            return;
        }
        const size_t column = (size_t)line_of(start.x), row = (size_t)line_of(start.y);
        const uint32_t x = (uint32_t)(start.x - ARENA_FIRST_CELL) % TILE_SIDE;
        const uint32_t y = (uint32_t)(start.y - ARENA_FIRST_CELL) % TILE_SIDE + TILE_HALO;
        const uint64_t inside = cells & low_bits(TILE_SIDE - x);
        arena->tiles.squares[arena_square(column, row)].rows[y % 4][y / 4] ^= (uint32_t)inside
                                                                              << (x + TILE_HALO);
        wake_for_edit(&arena->tiles, column, row);
        cells ^= inside;
    }
}

void arena_toggle(struct arena *arena, const struct point *cells, size_t count, struct point offset)
{
    for (size_t i = 0; i < count; i++)
        toggle_row(arena, (struct point){cells[i].x + offset.x, cells[i].y + offset.y}, 1);
}

static void clear(struct arena *arena)
{
    struct arena_tiles *tiles = &arena->tiles;
    const struct rect lines = used_lines(arena);
    for (int64_t row = lines.top; row < lines.bottom; row++)
        memset(&tiles->squares[arena_square((size_t)lines.left, (size_t)row)], 0,
               (size_t)(rect_width(lines) + 1) / 2 * sizeof(struct bit_square));
    memset(tiles->awake, 0, sizeof tiles->awake);
    tiles->awake_rows = tiles->used_columns = tiles->used_rows = 0;
    arena->generation = 0;
}

static enum status load_block(void *context, struct point corner, const struct block *block,
                              struct error *err)
{
    (void)err;
    for (int64_t y = 0; y < BLOCK_SIDE; y++)
        if (block->rows[y])
            toggle_row(context, (struct point){corner.x, corner.y + y}, block->rows[y]);
    return STATUS_OK;
}

enum status arena_load(struct arena *arena, struct cells *cells, struct error *err)
{
    clear(arena);
    return cells_visit_occupied(cells, WHOLE_PLANE, load_block, arena, err);
}

bool arena_is_full(const struct arena *arena)
{
    return (arena->tiles.used_columns | arena->tiles.used_rows) & ~inner_lines;
}

static void step(struct arena *arena, uint64_t rows)
{
    if (arena->notes_stepped)
        memcpy(arena->stepped, arena->tiles.awake, sizeof arena->stepped);
    arena->kernel->step_arena(&arena->circuits, &arena->tiles, rows);
    arena->generation += TILE_HALO;
}

void arena_advance(struct arena *arena)
{
    step(arena, ~even_lines);
    step(arena, even_lines);
}

/* Each word has two lanes, and a lane is four consecutive rows of a tile ORed together. */
struct folded_tile {
    uint64_t words[TILE_SIDE / 8];
    uint32_t columns; /* all rows ORed together */
};

static inline struct folded_tile folded(const struct bit_square *square)
{
    struct folded_tile fold = {0};
#pragma GCC unroll 12
    for (size_t i = 0; i < 4 * COUNT_OF(fold.words); i++) {
        uint64_t word;
        memcpy(&word, &square->rows[i % 4][1 + i / 4 * 2], sizeof word);
        fold.words[i / 4] |= word;
    }
    const uint64_t all = fold.words[0] | fold.words[1] | fold.words[2];
    fold.columns = (uint32_t)(all | all >> 32) >> TILE_HALO;
    return fold;
}

uint64_t arena_population(const struct arena *arena)
{
    const struct rect lines = used_lines(arena);
    uint64_t population = 0;
    FOR_EACH_TILE (tile, lines) {
        uint64_t words[sizeof(struct bit_square) / sizeof(uint64_t)];
        if (!folded(square_of(arena, tile)).columns)
            continue;
        memcpy(words, square_of(arena, tile), sizeof words);
        for (size_t i = 0; i < COUNT_OF(words); i++)
            population += (uint64_t)__builtin_popcountll(words[i]);
    }
    return population;
}

bool arena_is_empty(const struct arena *arena, struct rect box)
{
    box = rect_intersection(box, arena_used_box(arena));
    if (rect_is_empty(box))
        return true;
    const struct rect lines = {line_of(box.left), line_of(box.top),
                               min64(line_of(box.right - 1) + 1, ARENA_SIDE),
                               min64(line_of(box.bottom - 1) + 1, ARENA_SIDE)};
    FOR_EACH_TILE (tile, lines) {
        const struct bit_square *square = square_of(arena, tile);
        const struct point corner = tile_corner(tile);
        const uint64_t columns = low_bits(box.right - corner.x) & ~low_bits(box.left - corner.x);
        if (!(folded(square).columns & columns))
            continue;
        uint32_t cells = 0;
        for (int64_t y = max64(box.top - corner.y, 0); y < min64(box.bottom - corner.y, TILE_SIDE);
             y++)
            cells |= row_of(square, (size_t)y);
        if (cells & columns)
            return false;
    }
    return true;
}

static struct tile_summary summarise(const struct arena *arena, struct point tile)
{
    const struct bit_square *square = square_of(arena, tile);
    const struct folded_tile fold = folded(square);
    struct tile_summary summary = {.digest = mix64(fold.words[0] + GOLDEN_RATIO_64 * fold.words[1] +
                                                   HASH_MULTIPLIER * fold.words[2] +
                                                   (uint64_t)(tile.y * ARENA_SIDE + tile.x))};
    const uint32_t columns = fold.columns;
    if (columns == 0 || columns >> __builtin_ctz(columns) >> SMALL_SHAPE_SIDE)
        return summary;
    /* Four rows of the shape fit into a word, so the lanes can be packed all at once. */
    const int left = __builtin_ctz(columns), shift = left + TILE_HALO;
    uint32_t packed[COUNT_OF(square->rows[0])], lanes = 0;
    for (size_t i = 0; i < COUNT_OF(packed); i++)
        packed[i] = square->rows[0][i] >> shift | square->rows[1][i] >> shift << 8 |
                    square->rows[2][i] >> shift << 16 | square->rows[3][i] >> shift << 24;
#pragma GCC unroll 8
    for (size_t i = 0; i < COUNT_OF(packed); i++)
        lanes |= (uint32_t)(packed[i] != 0) << i;
    const int first = __builtin_ctz(lanes), blank_rows = __builtin_ctz(packed[first]) / 8;
    const uint128 shape = (packed[first] | (uint128)packed[first + 1] << 32 |
                           (uint128)packed[(first + 2) % 8] << 64) >>
                          8 * blank_rows;
    if (lanes >> first >> 3 || shape >> 64)
        return summary;
    summary.shape = (uint64_t)shape;
    const int top = 4 * first + blank_rows - TILE_HALO;
    const struct point corner = tile_corner(tile);
    summary.corner = (struct point){corner.x + left, corner.y + top};
    return summary;
}

enum status arena_advance_and_review(struct arena *arena, summary_visitor *visitor, void *context,
                                     struct error *err)
{
    step(arena, ~even_lines);
    uint64_t rows = arena->tiles.awake_rows & even_lines, stepped[ARENA_SIDE];
    memcpy(stepped, arena->tiles.awake, sizeof stepped);
    step(arena, even_lines);
    for (; rows; rows &= rows - 1) {
        const int row = __builtin_ctzll(rows);
        for (uint64_t columns = stepped[row]; columns; columns &= columns - 1) {
            const struct tile_summary summary =
                summarise(arena, (struct point){__builtin_ctzll(columns), row});
            TRY(visitor(context, &summary, err));
        }
    }
    return STATUS_OK;
}

void arena_read(const struct arena *arena, struct arena_strips *strips)
{
    const struct rect lines = used_lines(arena);
    FOR_EACH_TILE (tile, lines) {
        const struct bit_square *square = square_of(arena, tile);
        if (!folded(square).columns)
            continue;
        strips->occupied[tile.x / 2] |= UINT32_C(1) << tile.y / 2;
#pragma GCC unroll 24
        for (size_t y = 0; y < TILE_SIDE; y++)
            strips->rows[tile.x / 2][(size_t)tile.y * HALF_TILE + y] = row_of(square, y);
    }
}

enum status arena_add_square(struct blocks *blocks, struct point tile,
                             const struct bit_square *square, struct error *err)
{
    if (!folded(square).columns)
        return STATUS_OK;
    struct block block = {0};
    for (size_t y = 0; y < TILE_SIDE; y++)
        block.rows[y] = row_of(square, y);
    return blocks_add_block(blocks, tile_corner(tile), &block, err);
}
