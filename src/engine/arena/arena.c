/* Tiles are numbered as in kernel.h. Columns and rows are half a tile apart, and the tile in the
 * middle of both is centred on the origin. */
#include "engine/arena/arena.h"

#include <string.h>

#include "pattern/digest.h"

enum {
    HALF_TILE = TILE_SIDE / 2,
    FIRST_CELL = -(ARENA_SIDE / 2 + 1) * HALF_TILE, /* the x of column 0, and the y of row 0 */
    /* Columns and rows at each side that are not to be used. An advance spreads by two, and reads
     * one further. */
    BORDER = 3,
};

static const uint64_t usable_lines = UINT64_MAX >> 2 * BORDER << BORDER;

/* Tiles of the even lattice, as a rectangle of columns and rows. */
#define FOR_EACH_TILE(tile, lines)                                                                 \
    for (int64_t row = (lines).top; row < (lines).bottom; row += 2)                                \
        for (uint32_t tile = (uint32_t)(row * ARENA_SIDE + (lines).left);                          \
             (tile) < row * ARENA_SIDE + (lines).right; (tile) += 2)

static struct point tile_corner(uint32_t tile)
{
    return (struct point){FIRST_CELL + (int64_t)(tile % ARENA_SIDE) * HALF_TILE,
                          FIRST_CELL + (int64_t)(tile / ARENA_SIDE) * HALF_TILE};
}

/* The even column or row that holds a coordinate, which must not be before FIRST_CELL. */
static int64_t line_of(int64_t coordinate)
{
    return 2 * (int64_t)((uint64_t)(coordinate - FIRST_CELL) / TILE_SIDE);
}

static const struct bit_square *square_of(const struct arena *arena, uint32_t tile)
{
    return &arena->tiles.squares[arena_square(tile)];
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
    return (struct rect){FIRST_CELL + lines.left * HALF_TILE, FIRST_CELL + lines.top * HALF_TILE,
                         FIRST_CELL + (lines.right + 1) * HALF_TILE,
                         FIRST_CELL + (lines.bottom + 1) * HALF_TILE};
}

void arena_init(struct arena *arena, const struct rule *rule, const struct engine_options *options)
{
    const struct kernel *kernel = options->kernel ? options->kernel : kernel_available(0);
    arena->kernel = kernel->squares;
    circuits_compile(&arena->circuits, rule, kernel->rows->lookup_cost);
}

static void wake(struct arena_tiles *tiles, uint32_t tile)
{
    struct arena_list *list = &tiles->awake[tile % 2];
    list->tiles[list->count] = (uint16_t)tile;
    list->count += !tiles->is_awake[tile];
    tiles->is_awake[tile] = true;
}

/* An edited tile is no longer the result of its links, so it is woken along with them. */
static void wake_for_edit(struct arena_tiles *tiles, uint32_t tile)
{
    wake(tiles, tile);
    for (unsigned link = 0; link < 4; link++)
        wake(tiles, arena_link(tile, link));
    tiles->used_columns |= UINT64_C(1) << tile % ARENA_SIDE;
    tiles->used_rows |= UINT64_C(1) << tile / ARENA_SIDE;
}

void arena_toggle(struct arena *arena, const struct point *cells, size_t count, struct point offset)
{
    const int64_t reach = (ARENA_SIDE / 2 - BORDER - 2) * (int64_t)HALF_TILE;
    uint32_t woken = 0;
    for (size_t i = 0; i < count; i++) {
        const struct point cell = {cells[i].x + offset.x, cells[i].y + offset.y};
        if (cell.x < -reach || cell.x >= reach || cell.y < -reach || cell.y >= reach) {
            arena->overflowed = true;
            return;
        }
        const uint32_t tile = (uint32_t)(line_of(cell.y) * ARENA_SIDE + line_of(cell.x));
        const uint32_t x = (uint32_t)(cell.x - FIRST_CELL) % TILE_SIDE + TILE_HALO;
        const uint32_t y = (uint32_t)(cell.y - FIRST_CELL) % TILE_SIDE + TILE_HALO;
        arena->tiles.squares[arena_square(tile)].rows[y % 4][y / 4] ^= UINT32_C(1) << x;
        if (tile != woken)
            wake_for_edit(&arena->tiles, woken = tile);
    }
}

static void clear(struct arena *arena)
{
    struct arena_tiles *tiles = &arena->tiles;
    const struct rect lines = used_lines(arena);
    for (int64_t row = lines.top; row < lines.bottom; row++)
        memset(&tiles->squares[row * ARENA_STRIDE + lines.left / 2], 0,
               (size_t)(rect_width(lines) + 1) / 2 * sizeof(struct bit_square));
    for (struct arena_list *list = tiles->awake; list < tiles->awake + 2; list++)
        while (list->count > 0)
            tiles->is_awake[list->tiles[--list->count]] = false;
    tiles->used_columns = tiles->used_rows = 0;
    arena->generation = 0;
    arena->overflowed = false;
}

static enum status load_block(void *context, struct point corner, const struct block *block,
                              struct error *err)
{
    (void)err;
    struct point cells[BLOCK_SIDE];
    for (int64_t y = 0; y < BLOCK_SIDE; y++) {
        size_t count = 0;
        for (uint64_t row = block->rows[y]; row; row &= row - 1)
            cells[count++] = (struct point){__builtin_ctzll(row), y};
        arena_toggle(context, cells, count, corner);
    }
    return STATUS_OK;
}

enum status arena_load(struct arena *arena, struct cells *cells, struct error *err)
{
    clear(arena);
    return cells_visit_occupied(cells, WHOLE_PLANE, load_block, arena, err);
}

void arena_advance(struct arena *arena)
{
    struct arena_tiles *tiles = &arena->tiles;
    arena->kernel->step_arena(&arena->circuits, tiles, 1);
    arena->stepped.count = tiles->awake[0].count;
    memcpy(arena->stepped.tiles, tiles->awake[0].tiles, arena->stepped.count * sizeof(uint16_t));
    arena->kernel->step_arena(&arena->circuits, tiles, 0);
    arena->generation += ARENA_GENERATIONS;
    arena->overflowed = (tiles->used_columns | tiles->used_rows) & ~usable_lines;
}

/* Each lane is four consecutive rows ORed together. */
struct folded_square {
    uint32_t lanes[8];
    uint32_t columns; /* all rows ORed together */
};

static struct folded_square folded(const struct bit_square *square)
{
    struct folded_square fold = {0};
    for (size_t i = 0; i < COUNT_OF(fold.lanes); i++) {
        fold.lanes[i] =
            square->rows[0][i] | square->rows[1][i] | square->rows[2][i] | square->rows[3][i];
        fold.columns |= fold.lanes[i];
    }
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
        if (!folded(square).columns)
            continue;
        const struct point corner = tile_corner(tile);
        uint32_t cells = 0;
        for (int64_t y = max64(box.top - corner.y, 0); y < min64(box.bottom - corner.y, TILE_SIDE);
             y++)
            cells |= row_of(square, (size_t)y);
        if (cells & low_bits(box.right - corner.x) & ~low_bits(box.left - corner.x))
            return false;
    }
    return true;
}

struct tile_summary arena_summarise(const struct arena *arena, uint32_t tile)
{
    const struct bit_square *square = square_of(arena, tile);
    const struct folded_square fold = folded(square);
    uint64_t pairs[3];
    memcpy(pairs, &fold.lanes[1], sizeof pairs);
    struct tile_summary summary = {
        .digest = mix64(pairs[0] + GOLDEN_RATIO_64 * pairs[1] + HASH_MULTIPLIER * pairs[2] + tile)};
    const uint32_t columns = fold.columns >> TILE_HALO;
    if (columns == 0 || columns >> __builtin_ctz(columns) >> SMALL_SHAPE_SIDE)
        return summary;
    uint32_t rows = 0;
#pragma GCC unroll 24
    for (size_t y = 0; y < TILE_SIDE; y++)
        rows |= (uint32_t)(row_of(square, y) != 0) << y;
    const int left = __builtin_ctz(columns), top = __builtin_ctz(rows);
    if (rows >> top >> SMALL_SHAPE_SIDE)
        return summary;
    for (int y = 0; rows >> (top + y); y++)
        summary.shape |= (uint64_t)(row_of(square, (size_t)(top + y)) >> left)
                         << SMALL_SHAPE_SIDE * y;
    const struct point corner = tile_corner(tile);
    summary.corner = (struct point){corner.x + left, corner.y + top};
    return summary;
}

enum status arena_visit(const struct arena *arena, block_visitor *visitor, void *context,
                        struct error *err)
{
    const struct rect lines = used_lines(arena);
    struct block block = {0};
    FOR_EACH_TILE (tile, lines) {
        const struct bit_square *square = square_of(arena, tile);
        if (!folded(square).columns)
            continue;
        for (size_t y = 0; y < TILE_SIDE; y++)
            block.rows[y] = row_of(square, y);
        TRY(visitor(context, tile_corner(tile), &block, err));
    }
    return STATUS_OK;
}
