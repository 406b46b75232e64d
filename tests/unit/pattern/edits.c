/* Edits and unions, on blocks and on quadtrees, against the same done cell by cell. */
#include "../support/support.h"

#include "pattern/blocks.h"
#include "pattern/edit.h"
#include "pattern/pattern_edit.h"
#include "pattern/tree/tree.h"

enum { BATCH = 400, ROUNDS = 12 };

struct points {
    struct point at[BATCH * (ROUNDS + 1)];
    size_t count;
};

static struct point random_point(uint64_t *seed, int64_t reach)
{
    return (struct point){random_between(seed, -reach, reach), random_between(seed, -reach, reach)};
}

static void scatter(struct points *points, uint64_t *seed, int64_t reach)
{
    const struct point middle = random_point(seed, reach);
    for (int i = 0; i < BATCH; i++) {
        const struct point step = random_point(seed, i % 2 ? reach : min64(reach, 20));
        points->at[points->count++] = (struct point){middle.x + step.x, middle.y + step.y / 2};
    }
}

static struct cells *cells_of(const struct point *points, size_t count, bool as_tree)
{
    struct blocks *blocks;
    assert_ok(blocks_new(&blocks, &budget, &err));
    for (size_t i = 0; i < count; i++)
        assert_ok(blocks_add_run(blocks, points[i], 1, &err));
    if (!as_tree)
        return blocks_cells(blocks);
    struct tree *tree;
    assert_ok(tree_from_cells(&tree, blocks_cells(blocks), &budget, &err));
    cells_free(blocks_cells(blocks));
    return tree_cells(tree);
}

static bool holds(struct cells *cells, const struct point *points, size_t count)
{
    struct cells *expected = cells_of(points, count, false);
    const bool same = same_cells(cells, expected);
    cells_free(expected);
    return same;
}

/* Where a cell goes, counted from the corner of a box whose last cell is `last`. */
static struct point naive_turn(struct point cell, struct point last, enum orientation orientation)
{
    const int64_t x = cell.x, y = cell.y;
    const struct point images[ORIENTATIONS] = {
        [ORIENT_SAME] = {x, y},
        [ORIENT_FLIP_X] = {last.x - x, y},
        [ORIENT_FLIP_Y] = {x, last.y - y},
        [ORIENT_TURN_90] = {last.y - y, x},
        [ORIENT_TURN_180] = {last.x - x, last.y - y},
        [ORIENT_TURN_270] = {y, last.x - x},
        [ORIENT_TRANSPOSE] = {y, x},
        [ORIENT_TRANSPOSE | ORIENT_TURN_180] = {last.y - y, last.x - x},
    };
    return images[orientation];
}

static struct point naive_image(struct point cell, struct rect box, const struct pattern_edit *edit)
{
    const int64_t width = rect_width(box), height = rect_height(box);
    struct point inner = {cell.x - box.left, cell.y - box.top}, corner = {box.left, box.top};
    if (edit->kind == EDIT_ORIENT)
        inner = naive_turn(inner, (struct point){width - 1, height - 1}, edit->orientation);
    if (edit->kind == EDIT_MOVE)
        corner = (struct point){box.left + edit->offset.x, box.top + edit->offset.y};
    if (edit->kind == EDIT_MOVE_TO)
        corner = edit->corner;
    if (edit->kind == EDIT_CENTRE)
        corner = (struct point){-(width / 2), -(height / 2)};
    return (struct point){corner.x + inner.x, corner.y + inner.y};
}

static void naive_edit(struct points *points, const struct pattern_edit *edit)
{
    struct rect box = {0};
    for (size_t i = 0; i < points->count; i++)
        box = rect_union(box, rect_at(points->at[i], (struct size){1, 1}));
    size_t kept = 0;
    for (size_t i = 0; i < points->count; i++)
        if (edit->kind != EDIT_CROP || rect_has(edit->window, points->at[i]))
            points->at[kept++] = naive_image(points->at[i], box, edit);
    points->count = kept;
}

static struct pattern_edit random_edit(uint64_t *seed, int64_t reach)
{
    const struct point point = random_point(seed, reach);
    switch (random_between(seed, 0, 7)) {
    case 0:
        return (struct pattern_edit){EDIT_MOVE, .offset = point};
    case 1:
        return (struct pattern_edit){EDIT_MOVE_TO, .corner = point};
    case 2:
        return (struct pattern_edit){.kind = EDIT_CENTRE};
    case 3:
        return (struct pattern_edit){EDIT_CROP,
                                     .window = rect_at(point, (struct size){reach, 2 * reach})};
    default:
        return (struct pattern_edit){
            EDIT_ORIENT, .orientation = (enum orientation)(random_next(seed) % ORIENTATIONS)};
    }
}

static void add_scatter(struct pattern *pattern, struct points *points, uint64_t *seed,
                        int64_t reach, bool as_tree)
{
    scatter(points, seed, reach);
    struct cells *more = cells_of(&points->at[points->count - BATCH], BATCH, as_tree);
    assert_ok(cells_add(&pattern->cells, more, &budget, &err));
    cells_free(more);
}

/* A third each: blocks alone, trees alone, and both mixed. */
START_TEST(agrees_cell_by_cell)
{
    uint64_t seed = (uint64_t)_i << 32;
    const int64_t reach = INT64_C(1) << random_between(&seed, 3, _i % 8 ? 9 : 54);
    struct points points = {.count = 0};
    struct pattern pattern = {.cells = cells_of(NULL, 0, _i % 3 == 1)};
    for (int round = 0; round < ROUNDS; round++) {
        const bool as_tree = _i % 3 == 2 ? round == 4 : _i % 3 == 1;
        if (round % 4 == 0)
            add_scatter(&pattern, &points, &seed, reach, as_tree);
        const struct pattern_edit edit = random_edit(&seed, reach);
        assert_ok(pattern_apply_edit(&pattern, &edit, &budget, &err));
        naive_edit(&points, &edit);
        ck_assert_msg(holds(pattern.cells, points.at, points.count), "round %d, edit %d", round,
                      (int)edit.kind);
    }
    ck_assert((cells_tree(pattern.cells) != NULL) == (_i % 3 != 0));
    pattern_release(&pattern);
}
END_TEST

#define FAR MAX_COORDINATE

static const struct {
    const char *name;
    struct point before[2];
    struct pattern_edit edit;
    enum status status;
    struct point after[2];
} limits[] = {
    {"flip the whole plane",
     {{-FAR, -FAR}, {FAR, FAR}},
     {EDIT_ORIENT, .orientation = ORIENT_FLIP_X},
     STATUS_OK,
     {{FAR, -FAR}, {-FAR, FAR}}},
    {"turn its top row",
     {{-FAR, -FAR}, {FAR, -FAR}},
     {EDIT_ORIENT, .orientation = ORIENT_TURN_90},
     STATUS_OK,
     {{-FAR, -FAR}, {-FAR, FAR}}},
    {"turn its bottom row",
     {{-FAR, FAR}, {FAR, FAR}},
     {EDIT_ORIENT, .orientation = ORIENT_TURN_270},
     STATUS_LIMIT,
     {{0}}},
    {"turn in the last corner",
     {{FAR - 1, FAR - 1}, {FAR, FAR}},
     {EDIT_ORIENT, .orientation = ORIENT_TURN_90},
     STATUS_OK,
     {{FAR, FAR - 1}, {FAR - 1, FAR}}},
    {"turn by one too far",
     {{FAR, 0}, {FAR, 1}},
     {EDIT_ORIENT, .orientation = ORIENT_TURN_90},
     STATUS_LIMIT,
     {{0}}},
    {"cross the plane",
     {{-FAR, FAR}, {1 - FAR, FAR}},
     {EDIT_MOVE_TO, .corner = {FAR - 1, -FAR}},
     STATUS_OK,
     {{FAR - 1, -FAR}, {FAR, -FAR}}},
    {"cross it by one too far",
     {{-FAR, 0}, {1 - FAR, 0}},
     {EDIT_MOVE_TO, .corner = {FAR, 0}},
     STATUS_LIMIT,
     {{0}}},
    {"centre the widest",
     {{-FAR, 5}, {FAR, 5}},
     {.kind = EDIT_CENTRE},
     STATUS_OK,
     {{-FAR, 0}, {FAR, 0}}},
};

START_TEST(reaches_the_limit)
{
    const int row = _i / 2;
    struct pattern pattern = {.cells = cells_of(limits[row].before, 2, _i % 2)};
    const enum status status = pattern_apply_edit(&pattern, &limits[row].edit, &budget, &err);
    ck_assert_msg(status == limits[row].status &&
                      (status != STATUS_OK || holds(pattern.cells, limits[row].after, 2)),
                  "%s", limits[row].name);
    pattern_release(&pattern);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, agrees_cell_by_cell, 0, 60);
    tcase_add_loop_test(tests, reaches_the_limit, 0, 2 * (int)COUNT_OF(limits));
}
