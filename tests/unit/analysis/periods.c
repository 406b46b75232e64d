#include "../support/naive.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/cell_list.h"
#include "analysis/identify/identify.h"
#include "analysis/objects/apgcode.h"
#include "pattern/compare.h"
#include "pattern/edit.h"
#include "pattern/tree/tree.h"
#include "rule/notation.h"

enum { MAX_PERIOD = 150, SETTLING = 300, TRIES = 60 };

static const char *const universes[] = {
    "B3/S23:T6,7",  "B3/S23:T8,8",   "B3/S23:T7+2,6", "B3/S23:T6,7+1", "B3/S23:P7,7",
    "B3/S23:K6*,7", "B2/S:T9,5",     "B1/S1:P9,3",    "B2/S34H:C6,6",  "B36/S125:S7",
    "B013/S2:T5,6", "B0123/S8:P6,5", "B13/S02V:P8,5",
};

/* Whether `now` is `then` moved by `by`. Each cell is moved one step at a time, because grid_wrap
 * handles only cells just outside the grid. */
static bool is_moved(const struct naive *now, const uint8_t *then, struct point by)
{
    const struct rect area = now->area;
    for (int64_t i = 0; i < rect_width(area) * rect_height(area); i++) {
        struct point to = {area.left + i % rect_width(area), area.top + i / rect_width(area)};
        for (int64_t step = 0; step < max64(llabs(by.x), llabs(by.y)); step++) {
            to.x += step < llabs(by.x) ? by.x / llabs(by.x) : 0;
            to.y += step < llabs(by.y) ? by.y / llabs(by.y) : 0;
            ck_assert(grid_wrap(&now->grid, &to));
        }
        if (now->cells[(to.y - area.top) * rect_width(area) + to.x - area.left] != then[i])
            return false;
    }
    return true;
}

/* Whether the naive reference repeats with the motion found, and never sooner in place. */
static bool reference_agrees(const struct pattern *pattern, struct motion found)
{
    struct naive naive = naive_from(pattern, MAX_PERIOD), start = naive_from(pattern, MAX_PERIOD);
    bool agrees = true;
    for (int64_t age = 1; age <= (found.period ? found.period : MAX_PERIOD); age++) {
        naive_advance(&naive, pattern->generation + age);
        const bool is_due = age == found.period;
        const bool is_back =
            naive.background == start.background &&
            is_moved(&naive, start.cells, is_due ? found.displacement : (struct point){0, 0});
        agrees = agrees && is_back == is_due;
    }
    naive_free(&naive);
    naive_free(&start);
    return agrees;
}

static struct pattern settled_soup(const char *universe, uint64_t *seed)
{
    struct notation notation;
    assert_ok(notation_parse(&notation, universe, &err));
    struct pattern pattern = {.grid = notation.grid};
    assert_ok(pattern_keep_rule(&pattern, &notation.rule, &budget, &err));
    char rows[] = "....$....$....$....";
    for (char *cell = strchr(rows, '.'); cell; cell = strchr(cell + 1, '.'))
        *cell = random_next(seed) % 2 ? 'O' : '.';
    pattern.cells = cells_from_rows(rows, (struct point){-2, -2});
    assert_ok(cells_crop(&pattern.cells, grid_rect(&pattern.grid), &budget, &err));
    struct engine *engine;
    assert_ok(engine_new(&engine, &pattern, &(struct engine_options){.budget = &budget}, &err));
    assert_ok(engine_advance(engine, random_between(seed, 1, SETTLING), &err));
    engine_free(engine);
    return pattern;
}

START_TEST(periods_agree_with_the_reference)
{
    uint64_t seed = (uint64_t)_i;
    int periodic = 0;
    for (int try = 0; try < TRIES; try++) {
        struct pattern pattern = settled_soup(universes[_i], &seed);
        struct motion found;
        assert_ok(period_find(&found, &pattern, MAX_PERIOD,
                              &(struct engine_options){.budget = &budget}, &err));
        ck_assert_msg(reference_agrees(&pattern, found), "%s, try %d", universes[_i], try);
        periodic += found.period != 0;
        pattern_release(&pattern);
    }
    ck_assert_msg(periodic > 0, "%s: nothing came back", universes[_i]);
}
END_TEST

static void assert_is_on_plane(const char *code, const struct rule *rule, struct motion motion)
{
    const struct engine_options options = {.budget = &budget};
    struct pattern pattern = {.rule = rule};
    assert_ok(apgcode_decode(&pattern.cells, code, &budget, &err));
    struct motion found;
    assert_ok(period_find(&found, &pattern, motion.period, &options, &err));
    ck_assert_msg(found.period == motion.period && motion_moves(found) == motion_moves(motion),
                  "%s is something else on the plane", code);
    pattern_release(&pattern);
}

START_TEST(apgcodes_from_grids_hold_on_the_plane)
{
    const struct engine_options options = {.budget = &budget};
    uint64_t seed = 1;
    int coded = 0, uncoded = 0;
    for (size_t try = 0; try < TRIES * COUNT_OF(universes); try++) {
        struct pattern pattern = settled_soup(universes[try % COUNT_OF(universes)], &seed);
        struct verdict verdict;
        assert_ok(identify(&verdict, &pattern, (struct identify_limits){MAX_PERIOD, false},
                           &options, &err));
        if (verdict.motion.period != 0) {
            char *code;
            assert_ok(identify_apgcode(&code, &pattern, &verdict, &options, &err));
            if (code)
                assert_is_on_plane(code, pattern.rule, verdict.motion);
            ++*(code ? &coded : &uncoded);
            budget_free(code);
        }
        pattern_release(&pattern);
    }
    ck_assert(coded > 0 && uncoded > 0);
}
END_TEST

/* Blocks far along a glider's path. At c/4, it would reach them around generation 2^63 or later. */
static const struct {
    struct point block;
    enum kind kind;
} far_blocks[] = {
    {{(INT64_C(1) << 61) - 9, (INT64_C(1) << 61) - 9}, KIND_UNKNOWN},
    {{INT64_C(1) << 61, INT64_C(1) << 61}, KIND_UNKNOWN},
    {{(INT64_C(1) << 61) + 4, (INT64_C(1) << 61) + 4}, KIND_UNKNOWN},
    {{INT64_C(3) << 60, INT64_C(3) << 60}, KIND_UNKNOWN},
    {{INT64_C(3) << 60, (INT64_C(3) << 60) + 20}, KIND_SETTLES},
};

START_TEST(no_collision_is_too_far_ahead)
{
    static const struct point glider[] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    static const struct point block[] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    struct cell_list list = {.budget = &budget};
    assert_ok(cell_list_append(&list, glider, COUNT_OF(glider), (struct point){0, 0}, &err));
    assert_ok(cell_list_append(&list, block, COUNT_OF(block), far_blocks[_i].block, &err));
    struct pattern pattern = {.rule = &life_rule};
    assert_ok(cell_list_to_cells(&pattern.cells, &list, &err));
    cell_list_release(&list);
    struct verdict verdict;
    assert_ok(identify(&verdict, &pattern, (struct identify_limits){MAX_PERIOD, false},
                       &(struct engine_options){.budget = &budget}, &err));
    ck_assert_int_eq(verdict.kind, far_blocks[_i].kind);
    pattern_release(&pattern);
}
END_TEST

static bool count_down(void *context, int64_t generation)
{
    (void)generation;
    return --*(int *)context >= 0;
}

/* A block has one phase, and eight orientations to try. */
START_TEST(encoding_stops_between_orientations)
{
    int questions_left = _i;
    const struct engine_options options = {
        .budget = &budget, .watch = {.keep_going = count_down, .context = &questions_left}};
    struct notation notation;
    assert_ok(notation_parse(&notation, "B3/S23", &err));
    struct pattern block = {.rule = &notation.rule};
    block.cells = cells_from_rows("OO$OO", (struct point){0, 0});
    char *code;
    ck_assert_int_eq(apgcode_encode(&code, &block, 1, false, &options, &err), STATUS_STOPPED);
    ck_assert_ptr_null(code);
    pattern_release(&block);
}
END_TEST

static const struct {
    const char *name, *a, *b;
    struct point offset;
    bool equal;
} tree_pairs[] = {
    {"the same", "OO.O$O", "OO.O$O", {0, 0}, true},
    {"another cell", "OO.O$O", "OO.O$.O", {0, 0}, false},
    {"another quadrant", "OO.O$O", "OO.O$O", {-64, 0}, false},
    {"another level", "OO.O$O", "OO.O$O", {1 << 20, 0}, false},
    {"empty", ".", ".", {0, 0}, true},
};

static struct cells *tree_from_rows(const char *rows, struct point corner)
{
    struct cells *cells = cells_from_rows(rows, corner);
    struct tree *tree;
    assert_ok(tree_from_cells(&tree, cells, &budget, &err));
    cells_free(cells);
    return tree_cells(tree);
}

START_TEST(trees_are_compared)
{
    struct cells *a = tree_from_rows(tree_pairs[_i].a, (struct point){0, 0});
    struct cells *b = tree_from_rows(tree_pairs[_i].b, tree_pairs[_i].offset);
    bool equal;
    assert_ok(cells_equal(a, b, &equal, &budget, &err));
    ck_assert_msg(equal == tree_pairs[_i].equal, "%s", tree_pairs[_i].name);
    cells_free(a);
    cells_free(b);
}
END_TEST

static const struct {
    struct motion motion;
    const char *text;
} speeds[] = {
    {{4, {1, -1}}, "c/4 diagonal"},    {{4, {-2, 0}}, "c/2 orthogonal"},
    {{5, {0, 2}}, "2c/5 orthogonal"},  {{6, {-1, -2}}, "(2,1)c/6"},
    {{12, {4, -2}}, "(2,1)c/6"},       {{2, {2, 0}}, "c orthogonal"},
    {{14, {-6, -6}}, "3c/7 diagonal"}, {{79, {5, 23}}, "(23,5)c/79"},
};

START_TEST(speeds_are_in_lowest_terms)
{
    char text[SPEED_TEXT_SIZE];
    ck_assert_str_eq(speed_text(speeds[_i].motion, text), speeds[_i].text);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, periods_agree_with_the_reference, 0, COUNT_OF(universes));
    tcase_add_test(tests, apgcodes_from_grids_hold_on_the_plane);
    tcase_add_loop_test(tests, no_collision_is_too_far_ahead, 0, COUNT_OF(far_blocks));
    tcase_add_loop_test(tests, encoding_stops_between_orientations, 0, 8);
    tcase_add_loop_test(tests, trees_are_compared, 0, COUNT_OF(tree_pairs));
    tcase_add_loop_test(tests, speeds_are_in_lowest_terms, 0, COUNT_OF(speeds));
}
