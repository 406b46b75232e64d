#include "naive.h"

#include <stdlib.h>

static uint8_t *cell_at(const struct naive *naive, int64_t x, int64_t y)
{
    return &naive->cells[(y - naive->area.top) * rect_width(naive->area) + x - naive->area.left];
}

static uint8_t *new_cells(struct rect area)
{
    uint8_t *cells = calloc((size_t)(rect_width(area) * rect_height(area)) + 1, 1);
    ck_assert_ptr_nonnull(cells);
    return cells;
}

static uint8_t state_in(const struct state_block *block, int x, int y)
{
    unsigned state = 0;
    for (unsigned plane = 0; plane < block->plane_count; plane++)
        state |= (unsigned)(block->planes[plane].rows[y] >> x & 1) << plane;
    return (uint8_t)state;
}

static enum status flip_block(void *context, struct point corner, const struct state_block *block,
                              struct error *error)
{
    (void)error;
    for (int y = 0; y < BLOCK_SIDE; y++)
        for (int x = 0; x < BLOCK_SIDE; x++)
            if (state_in(block, x, y) != 0)
                *cell_at(context, corner.x + x, corner.y + y) ^= state_in(block, x, y);
    return STATUS_OK;
}

struct naive naive_from(const struct pattern *pattern, int64_t generations)
{
    struct naive naive = {
        .rule = *pattern->rule, .grid = pattern->grid, .generation = pattern->generation};
    const struct rect inside = grid_rect(&pattern->grid);
    assert_ok(cells_bounds(pattern->cells, &naive.area, &err));
    naive.area = rect_grown(naive.area, (generations + 1) * rule_range(pattern->rule));
    /* A pattern that cannot reach any edge needs no more than its own surroundings. */
    const bool reaches_edge = !rect_contains(inside, naive.area);
    if (reaches_edge && pattern->grid.size.width != 0) {
        naive.area.left = inside.left;
        naive.area.right = inside.right;
    }
    if (reaches_edge && pattern->grid.size.height != 0) {
        naive.area.top = inside.top;
        naive.area.bottom = inside.bottom;
    }
    naive.cells = new_cells(naive.area);
    naive.background = rule_next(&naive.rule, 0) &&
                       (rule_next(&naive.rule, ARRANGEMENTS - 1) || naive.generation % 2 == 1);
    for (int64_t i = 0; i < rect_width(naive.area) * rect_height(naive.area); i++)
        naive.cells[i] = naive.background;
    assert_ok(cells_visit_states(pattern->cells, WHOLE_PLANE, flip_block, &naive, &err));
    return naive;
}

static struct point across_sphere(int64_t i, int64_t j, int64_t side)
{
    if (j == -1)
        return (struct point){0, i};
    if (i == -1)
        return (struct point){j, 0};
    return j == side ? (struct point){side - 1, i} : (struct point){j, side - 1};
}

/* Maps a position along an edge to the opposite edge. `lower` says that the crossing is toward
 * lower indices. */
static int64_t along_edge(int64_t index, int64_t length, int64_t shift, bool mirrors, bool lower)
{
    if (mirrors)
        return length - (shift ? 2 : 1) - index;
    return lower ? index - shift : index + shift;
}

/* The cell that stands for (i, j), which lies outside the grid. Both are relative to its corner. */
static struct point across(const struct grid *grid, int64_t i, int64_t j)
{
    const int64_t w = grid->size.width, h = grid->size.height;
    const bool crosses_side = w != 0 && (i < 0 || i >= w),
               crosses_top_or_bottom = h != 0 && (j < 0 || j >= h);
    const bool cross = grid->topology == TOPOLOGY_CROSS, klein = grid->topology == TOPOLOGY_KLEIN;
    if (crosses_side && crosses_top_or_bottom && (cross || grid->topology == TOPOLOGY_SPHERE))
        return (struct point){min64(max64(i, 0), w - 1), min64(max64(j, 0), h - 1)};
    if (grid->topology == TOPOLOGY_SPHERE)
        return across_sphere(i, j, w);
    struct point to = {i, j};
    if (crosses_top_or_bottom)
        to.x = along_edge(i, w, grid->shift.x, cross || (klein && grid->twisted_width), j < 0);
    if (crosses_side)
        to.y = along_edge(j, h, grid->shift.y, cross || (klein && !grid->twisted_width), i < 0);
    return (struct point){w ? floor_mod(to.x, w) : i, h ? floor_mod(to.y, h) : j};
}

uint8_t naive_state_at(const struct naive *naive, struct point at)
{
    const struct grid *grid = &naive->grid;
    if (grid->topology != TOPOLOGY_PLANE && !rect_has(grid_rect(grid), at)) {
        const struct rect frame = rect_centred(grid->size);
        at = across(grid, at.x - frame.left, at.y - frame.top);
        at = (struct point){at.x + frame.left, at.y + frame.top};
    }
    return rect_has(naive->area, at) ? *cell_at(naive, at.x, at.y) : naive->background;
}

static uint8_t next_state(const struct naive *naive, int64_t x, int64_t y)
{
    if (naive->rule.family == FAMILY_LONG_RANGE)
        return naive_long_range_next(naive, (struct point){x, y});
    uint8_t area[9], *cell = area;
    unsigned arrangement = 0;
    const bool interior = rect_has(rect_grown(naive->area, -1), (struct point){x, y});
    for (struct point at = {0, y - 1}; at.y <= y + 1; at.y++) {
        for (at.x = x - 1; at.x <= x + 1; at.x++) {
            *cell = interior ? *cell_at(naive, at.x, at.y) : naive_state_at(naive, at);
            arrangement = arrangement << 1 | *cell++;
        }
    }
    return naive->rule.family == FAMILY_TWO_STATE ? rule_next(&naive->rule, arrangement)
                                                  : naive_next_state(&naive->rule, area);
}

static void step(struct naive *naive)
{
    const struct rect area = naive->area;
    uint8_t *cells = new_cells(area), *next = cells;
    for (int64_t y = area.top; y < area.bottom; y++)
        for (int64_t x = area.left; x < area.right; x++)
            *next++ = next_state(naive, x, y);
    free(naive->cells);
    naive->cells = cells;
    naive->background = rule_next(&naive->rule, naive->background ? ARRANGEMENTS - 1 : 0);
    naive->generation++;
}

static uint128 measure(const struct naive *naive, struct rect window, struct rect *bounds)
{
    uint128 population = 0;
    *bounds = (struct rect){0};
    for (int64_t y = window.top; y < window.bottom; y++) {
        for (int64_t x = window.left; x < window.right; x++) {
            if (*cell_at(naive, x, y) != naive->background) {
                population++;
                *bounds = rect_union(*bounds, (struct rect){x, y, x + 1, y + 1});
            }
        }
    }
    return population;
}

void naive_advance(struct naive *naive, int64_t generation)
{
    while (naive->generation < generation)
        step(naive);
    struct rect unused;
    naive->population = measure(naive, naive->area, &naive->bounds);
    naive->middle = rect_grown(naive->bounds, -rect_width(naive->bounds) / 3);
    naive->middle_population = measure(naive, naive->middle, &unused);
}

struct comparison {
    const struct naive *naive;
    struct rect window;
    struct point previous;
    uint128 cells;
};

static enum status compare_block(void *context, struct point corner, const struct block *block,
                                 struct error *error)
{
    (void)error;
    struct comparison *comparison = context;
    const struct point previous = comparison->previous;
    if (corner.x % BLOCK_SIDE || corner.y % BLOCK_SIDE || block_is_empty(block) ||
        corner.y < previous.y || (corner.y == previous.y && corner.x <= previous.x))
        return STATUS_STOPPED;
    comparison->previous = corner;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        for (uint64_t bits = block->rows[y]; bits; bits &= bits - 1, comparison->cells++) {
            const struct point at = {corner.x + __builtin_ctzll(bits), corner.y + y};
            if (!rect_has(comparison->window, at) ||
                *cell_at(comparison->naive, at.x, at.y) == comparison->naive->background)
                return STATUS_STOPPED;
        }
    }
    return STATUS_OK;
}

/* compare_block has checked that each live cell is in the reference's area. */
static enum status compare_states(void *context, struct point corner,
                                  const struct state_block *block, struct error *error)
{
    (void)error;
    struct comparison *comparison = context;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        for (int x = 0; x < BLOCK_SIDE; x++) {
            const uint8_t state = state_in(block, x, y);
            if (state != 0 && state != *cell_at(comparison->naive, corner.x + x, corner.y + y))
                return STATUS_STOPPED;
            comparison->cells -= state != 0;
        }
    }
    return STATUS_OK;
}

static bool window_agrees(const struct naive *naive, struct cells *cells, struct rect window,
                          uint128 population)
{
    struct comparison comparison = {
        naive, rect_intersection(window, naive->area), {INT64_MIN, INT64_MIN}, 0};
    if (cells_visit_occupied(cells, window, compare_block, &comparison, &err) != STATUS_OK ||
        comparison.cells != population)
        return false;
    return rule_states(&naive->rule) == 2 ||
           (cells_visit_states(cells, window, compare_states, &comparison, &err) == STATUS_OK &&
            comparison.cells == 0);
}

bool naive_agrees(const struct naive *naive, struct cells *cells)
{
    uint128 population;
    struct rect bounds;
    assert_ok(cells_population(cells, &population, &err));
    assert_ok(cells_bounds(cells, &bounds, &err));
    return population == naive->population && rect_equal(bounds, naive->bounds) &&
           window_agrees(naive, cells, WHOLE_PLANE, naive->population) &&
           window_agrees(naive, cells, naive->middle, naive->middle_population);
}

void naive_free(struct naive *naive)
{
    free(naive->cells);
}
