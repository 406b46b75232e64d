/* Searches random patterns, and compares with a search that reads one cell at a time. */
#include "../support/support.h"

#include "analysis/find/find.h"
#include "rule/notation.h"

enum { MAX_SIDE = 150, TRIES = 12 };

/* With the number of distinct shapes of each. The last two need larger nodes than the others. */
static const struct {
    const char *rows;
    size_t shapes;
} targets[] = {
    {"O", 1},
    {"OO$OO", 1},
    {"OOO", 2},
    {".O$..O$OOO", 16},
    {"OO$O.O$..O$..OO", 8},
    {".OO$OO$.O", 8},
    {"O..............................O$O", 8},
    {"O...............................O$O", 8},
    {"OO...................................................................O", 4},
};

static const char *const universes[] = {
    "B3/S23",          "B3/S23:P70,41",  "B3/S23:T70,41",    "B3/S23:T128,64", "B3/S23:T9,7",
    "B3/S23:T40+7,75", "B3/S23:T5,40-9", "B3/S23:T0,30",     "B3/S23:T35,0",   "B3/S23:K40*,71",
    "B3/S23:K12,9*",   "B3/S23:C37,20",  "B3/S23:K20*+1,14", "B3/S23:S36",
};

struct board {
    struct grid grid;
    struct rect area;
    bool cells[MAX_SIDE][MAX_SIDE];
};

/* NULL if the cell is always dead. */
static bool *cell_at(struct board *board, struct point at)
{
    if (!grid_wrap(&board->grid, &at) || !rect_has(board->area, at))
        return NULL;
    return &board->cells[at.y - board->area.top][at.x - board->area.left];
}

static bool is_alive(struct board *board, struct point at)
{
    const bool *cell = cell_at(board, at);
    return cell && *cell;
}

/* Live cell `index` of a shape whose box has its corner at `corner`. */
static struct point shape_cell(const struct shape *shape, size_t index, struct point corner)
{
    return (struct point){corner.x + shape->offsets[index].x - shape->box.left,
                          corner.y + shape->offsets[index].y};
}

static bool occurs_at(struct board *board, const struct shape *shape, struct point corner)
{
    for (size_t i = 0; i < shape->live_count; i++) {
        const struct point cell = shape_cell(shape, i, corner);
        if (!is_alive(board, cell))
            return false;
        for (int area = 0; area < 9; area++) {
            const struct point near = {cell.x + area % 3 - 1, cell.y + area / 3 - 1};
            bool is_own = false;
            for (size_t j = 0; j < shape->live_count; j++)
                is_own |=
                    rect_has(rect_at(near, (struct size){1, 1}), shape_cell(shape, j, corner));
            if (is_alive(board, near) != is_own)
                return false;
        }
    }
    return true;
}

static bool fits(const struct board *board, const struct shape *shape)
{
    const struct rect inside = grid_rect(&board->grid);
    return rect_width(shape->box) <= rect_width(inside) &&
           rect_height(shape->box) <= rect_height(inside);
}

/* A hash of the cells of the grid that a shape covers, whatever their order. */
static uint64_t covered(struct board *board, const struct shape *shape, struct point corner)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < shape->live_count; i++) {
        uint64_t state = (uintptr_t)cell_at(board, shape_cell(shape, i, corner));
        sum += random_next(&state);
    }
    return sum;
}

static void scatter(struct board *board, const struct shapes *shapes, uint64_t *seed)
{
    const struct rect area = board->area;
    const int64_t count = 2 + rect_width(area) * rect_height(area) / random_between(seed, 30, 300);
    for (int64_t n = 0; n < count; n++) {
        const struct shape *shape = &shapes->list[random_next(seed) % shapes->count];
        const struct point corner = {random_between(seed, area.left, area.right - 1),
                                     random_between(seed, area.top, area.bottom - 1)};
        for (size_t i = n % 4 == 3; fits(board, shape) && i < shape->live_count; i++) {
            bool *cell = cell_at(board, shape_cell(shape, i, corner));
            if (cell)
                *cell = true;
        }
    }
}

static struct cells *cells_of(struct board *board)
{
    struct cell_list list = {.budget = &budget};
    for (struct point at = rect_corner(board->area); at.y < board->area.bottom; at.y++)
        for (at.x = board->area.left; at.x < board->area.right; at.x++)
            if (is_alive(board, at))
                assert_ok(cell_list_append(&list, &at, 1, (struct point){0, 0}, &err));
    struct cells *cells;
    assert_ok(cell_list_to_cells(&cells, &list, &err));
    cell_list_release(&list);
    return cells;
}

/* On a plane or torus the rows must be those of the reference, in its order. Across other edges a
 * place has several descriptions, and exactly one must be given. */
static void compare(struct board *board, const struct shapes *shapes, const struct matches *found)
{
    const bool is_twisted = board->grid.topology > TOPOLOGY_TORUS;
    const struct rect area = board->area;
    size_t next = 0;
    for (struct point at = rect_corner(area); at.y < area.bottom; at.y++) {
        for (at.x = area.left; at.x < area.right; at.x++) {
            for (const struct shape *shape = shapes->list; shape < shapes->list + shapes->count;
                 shape++) {
                if (!fits(board, shape) || !occurs_at(board, shape, at))
                    continue;
                size_t rows = 0;
                for (size_t i = 0; is_twisted && i < found->count; i++)
                    rows += covered(board, found->list[i].shape, found->list[i].at) ==
                            covered(board, shape, at);
                if (is_twisted) {
                    ck_assert_uint_eq(rows, 1);
                    continue;
                }
                ck_assert_uint_lt(next, found->count);
                const struct match match = found->list[next++];
                ck_assert(match.at.x == at.x && match.at.y == at.y && match.shape == shape);
            }
        }
    }
    ck_assert(is_twisted || next == found->count);
    for (size_t i = 0; i < found->count; i++)
        ck_assert(occurs_at(board, found->list[i].shape, found->list[i].at));
}

static size_t search_random_board(const struct pattern *like, const struct shapes *shapes,
                                  uint64_t *seed)
{
    struct board board = {.grid = like->grid, .area = grid_rect(&like->grid)};
    if (board.grid.size.width == 0) {
        board.area.left = random_between(seed, -200, 100);
        board.area.right = board.area.left + random_between(seed, 1, MAX_SIDE);
    }
    if (board.grid.size.height == 0) {
        board.area.top = random_between(seed, -200, 100);
        board.area.bottom = board.area.top + random_between(seed, 1, MAX_SIDE);
    }
    scatter(&board, shapes, seed);
    struct pattern pattern = *like;
    pattern.cells = cells_of(&board);
    struct matches found = {0};
    assert_ok(
        find_matches(&found, &pattern, shapes, &(struct engine_options){.budget = &budget}, &err));
    compare(&board, shapes, &found);
    cells_free(pattern.cells);
    budget_free(found.list);
    return found.count;
}

START_TEST(matches_agree_with_the_reference)
{
    uint64_t seed = (uint64_t)_i + 1;
    struct notation notation;
    assert_ok(notation_parse(&notation, universes[_i], &err));
    struct pattern pattern = {.rule = &notation.rule, .grid = notation.grid};
    size_t total = 0;
    for (size_t t = 0; t < COUNT_OF(targets); t++) {
        struct target target;
        pattern.cells = cells_from_rows(targets[t].rows, (struct point){-3, 62});
        assert_ok(target_read(&target, &pattern, &budget, &err));
        cells_free(pattern.cells);
        struct shapes shapes;
        assert_ok(shapes_make(&shapes, &target, pattern.rule, 0,
                              &(struct engine_options){.budget = &budget}, &err));
        ck_assert_uint_eq(shapes.count, targets[t].shapes);
        for (int i = 0; i < TRIES; i++)
            total += search_random_board(&pattern, &shapes, &seed);
        shapes_release(&shapes);
        cell_list_release(&target.cells);
    }
    ck_assert_uint_gt(total, TRIES);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, matches_agree_with_the_reference, 0, COUNT_OF(universes));
}
