/* Cells with many states, stored as blocks and as quadtrees, against an array of bytes. */
#include "../support/support.h"

#include <string.h>

#include "pattern/canonical_digest.h"
#include "pattern/compare.h"
#include "pattern/edit.h"
#include "pattern/planes.h"
#include "pattern/shape_digest.h"
#include "pattern/state_counts.h"
#include "pattern/torus.h"
#include "pattern/tree/tree.h"

enum { SIDE = 3 * BLOCK_SIDE, MIDDLE = BLOCK_SIDE };

/* The cell (x, y) is at [MIDDLE + y][MIDDLE + x]. */
struct state_array {
    uint8_t at[SIDE][SIDE];
};

/* Fills the box from (-20, -10) to (49, 39), whose corners are not empty. */
static struct state_array random_states(unsigned states, uint64_t seed)
{
    struct state_array array = {0};
    for (int y = -10; y < 40; y++)
        for (int x = -20; x < 50; x++)
            array.at[MIDDLE + y][MIDDLE + x] = (uint8_t)(random_next(&seed) % states);
    array.at[MIDDLE - 10][MIDDLE - 20] = 1;
    array.at[MIDDLE + 39][MIDDLE + 49] = (uint8_t)(states - 1);
    return array;
}

static struct cells *cells_of(const struct state_array *array, bool as_trees)
{
    struct planes planes = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            assert_ok(planes_add_run(&planes, (struct point){x - MIDDLE, y - MIDDLE}, 1,
                                     array->at[y][x]));
    return joined(&planes, as_trees);
}

static enum status unpack(void *context, struct point corner, const struct state_block *block,
                          struct error *error)
{
    (void)error;
    struct state_array *array = context;
    uint8_t *bytes = &array->at[MIDDLE + corner.y][MIDDLE + corner.x];
    state_block_to_bytes(block, bytes, SIDE);
    struct state_block again;
    state_block_from_bytes(&again, block->plane_count, bytes, SIDE);
    ck_assert_mem_eq(again.planes, block->planes, block->plane_count * sizeof(struct block));
    return STATUS_OK;
}

static void assert_holds(struct cells *cells, const struct state_array *expected)
{
    struct state_array found = {0};
    assert_ok(cells_visit_states(cells, WHOLE_PLANE, unpack, &found, &err));
    ck_assert(memcmp(&found, expected, sizeof found) == 0);
    uint128 population;
    assert_ok(cells_population(cells, &population, &err));
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            population -= expected->at[y][x] != 0;
    ck_assert(population == 0);
}

static const unsigned state_counts[] = {2, 3, 26, 256};

static void assert_counts(struct cells *cells, const struct state_array *array, unsigned copies)
{
    struct state_counts counts, expected = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            expected.of[array->at[y][x]] += array->at[y][x] ? copies : 0;
    assert_ok(cells_count_states(cells, &counts, &budget, &err));
    ck_assert_mem_eq(&counts, &expected, sizeof counts);
}

/* Doubling makes the quadtrees too large to be counted block by block. */
START_TEST(states_are_counted)
{
    const struct state_array array = random_states(state_counts[_i / 2], (uint64_t)_i);
    struct cells *cells = cells_of(&array, _i % 2);
    assert_counts(cells, &array, 1);
    const int doublings = _i % 2 ? 30 : 2;
    for (int i = 0; i < doublings; i++) {
        struct cells *copy;
        assert_ok(cells_copy(&copy, cells, &budget, &err));
        assert_ok(cells_move(&copy, (struct point){INT64_C(128) << i, 0}, &budget, &err));
        assert_ok(cells_add(&cells, copy, &budget, &err));
        cells_free(copy);
    }
    assert_counts(cells, &array, 1U << doublings);
    cells_free(cells);
}
END_TEST

/* Every pair of numbers of states, each as blocks and as quadtrees. */
START_TEST(cells_are_added_toggled_and_removed)
{
    const enum { ADD, TOGGLE, REMOVE } edit = _i / 64;
    struct state_array expected = random_states(state_counts[_i % 4], 1);
    const struct state_array top = random_states(state_counts[_i / 4 % 4], 2);
    struct cells *cells = cells_of(&expected, _i & 16), *more = cells_of(&top, _i & 32);
    assert_ok(cells_move(&more, (struct point){30, 0}, &budget, &err));
    if (edit == ADD)
        assert_ok(cells_add(&cells, more, &budget, &err));
    else
        assert_ok((edit == TOGGLE ? cells_toggle : cells_remove)(&cells, more, &budget, &err));
    for (int y = 0; y < SIDE; y++) {
        for (int x = 30; x < SIDE; x++) {
            const uint8_t placed = top.at[y][x - 30];
            const bool clears = edit == REMOVE || (edit == TOGGLE && placed == expected.at[y][x]);
            if (placed != 0)
                expected.at[y][x] = clears ? 0 : placed;
        }
    }
    assert_holds(cells, &expected);
    cells_free(cells);
    cells_free(more);
}
END_TEST

START_TEST(states_slide_around_a_torus)
{
    const struct state_array start = random_states(state_counts[_i / 2], (uint64_t)_i);
    const struct size size = {100, 80};
    struct cells *cells = cells_of(&start, _i % 2), *slid;
    assert_ok(torus_repeat(&slid, cells, size, (struct point){31, 17}, rect_centred(size), &budget,
                           &err));
    struct state_array expected = {0};
    for (int y = 0; y < 80; y++)
        for (int x = 0; x < 100; x++)
            expected.at[MIDDLE - 40 + (y + 17) % 80][MIDDLE - 50 + (x + 31) % 100] =
                start.at[MIDDLE - 40 + y][MIDDLE - 50 + x];
    assert_holds(slid, &expected);
    cells_free(cells);
    cells_free(slid);
}
END_TEST

START_TEST(edits_keep_states)
{
    const struct state_array start = random_states(state_counts[_i / 2], (uint64_t)_i);
    struct cells *cells = cells_of(&start, _i % 2);
    assert_holds(cells, &start);
    ck_assert(cells_have_states(cells) == (_i >= 2));

    assert_ok(cells_orient(&cells, ORIENT_FLIP_X, &budget, &err));
    assert_ok(cells_move(&cells, (struct point){7, 33}, &budget, &err));
    assert_ok(cells_crop(&cells, (struct rect){-5, 0, 100, 70}, &budget, &err));
    struct state_array expected = {0};
    for (int y = 0; y < 70; y++)
        for (int x = -5; x < 60; x++)
            expected.at[MIDDLE + y][MIDDLE + x] = start.at[MIDDLE + y - 33][MIDDLE + 29 - (x - 7)];
    assert_holds(cells, &expected);
    ck_assert(cells_are_compressed(cells) == _i % 2);
    cells_free(cells);
}
END_TEST

START_TEST(equality_and_digests_see_states)
{
    struct state_array array = random_states(state_counts[1 + _i / 2], (uint64_t)_i);
    struct cells *cells[3] = {cells_of(&array, _i % 2), cells_of(&array, true)};
    array.at[MIDDLE - 10][MIDDLE - 20] = 2;
    cells[2] = cells_of(&array, _i % 2);
    ck_assert(same_cells(cells[0], cells[1]));
    ck_assert(!same_cells(cells[0], cells[2]));
    uint64_t absolute[3], relative[3];
    for (int i = 0; i < 3; i++) {
        assert_ok(cells_digest(cells[i], &absolute[i], &err));
        assert_ok(cells_digest_from(cells[i], (struct point){0, 0}, (struct size){0, 0},
                                    &relative[i], &err));
        cells_free(cells[i]);
    }
    ck_assert(absolute[0] == absolute[1] && absolute[0] != absolute[2]);
    ck_assert(relative[0] == relative[1] && relative[0] != relative[2]);
}
END_TEST

enum form { AS_BLOCKS, AS_PLANE_TREES, AS_ONE_TREE, FORMS };

static struct cells *in_form(const struct state_array *array, unsigned states, struct point offset,
                             enum form form)
{
    struct cells *cells = cells_of(array, form == AS_PLANE_TREES);
    assert_ok(cells_move(&cells, offset, &budget, &err));
    if (form != AS_ONE_TREE)
        return cells;
    struct tree *tree;
    assert_ok(tree_new_with_planes(&tree, planes_for(states), &budget, &err));
    assert_ok(tree_add_cells(tree, cells, &err));
    cells_free(cells);
    return tree_cells(tree);
}

static uint64_t digest_and_free(struct cells *cells, struct point origin)
{
    uint64_t digest;
    assert_ok(cells_shape_digest(cells, origin, &digest, &err));
    cells_free(cells);
    return digest;
}

START_TEST(a_shape_digest_depends_on_neither_place_nor_form)
{
    const unsigned states = state_counts[_i];
    const struct point places[] = {{0, 0}, {5, -77}, {-(INT64_C(1) << 61) + 3, INT64_C(1) << 60}};
    struct state_array array = random_states(states, (uint64_t)_i);
    const uint64_t expected = digest_and_free(cells_of(&array, false), places[0]);
    for (enum form form = AS_BLOCKS; form < FORMS; form++)
        for (size_t i = 0; i < COUNT_OF(places); i++)
            ck_assert(digest_and_free(in_form(&array, states, places[i], form), places[i]) ==
                      expected);
    ck_assert(digest_and_free(cells_of(&array, false), places[1]) != expected);
    array.at[MIDDLE + 39][MIDDLE + 49]--;
    ck_assert(digest_and_free(cells_of(&array, false), places[0]) != expected);
}
END_TEST

/* The manual's definition, cell by cell, for the box that random_states fills. */
static uint64_t digest_by_definition(const struct state_array *array)
{
    enum { WIDTH = 70, HEIGHT = 50 };
    const uint64_t prime = UINT64_MAX - 1468, a = 0x243f6a8885a308d3, b = 0xb7e151628aed2a6a;
    uint64_t least = UINT64_MAX;
    for (enum orientation orientation = 0; orientation < ORIENTATIONS; orientation++) {
        const bool transposed = orientation & ORIENT_TRANSPOSE;
        uint128 sum = 0;
        for (int y = HEIGHT; y-- > 0;) {
            const int row = orientation & ORIENT_FLIP_Y ? HEIGHT - 1 - y : y;
            uint128 row_sum = 0;
            for (int x = WIDTH; x-- > 0;) {
                const int column = orientation & ORIENT_FLIP_X ? WIDTH - 1 - x : x;
                const unsigned state = array->at[MIDDLE - 10 + row][MIDDLE - 20 + column];
                row_sum = (row_sum * (transposed ? b : a) + state) % prime;
            }
            sum = (sum * (transposed ? a : b) + row_sum) % prime;
        }
        least = sum < least ? (uint64_t)sum : least;
    }
    return least;
}

START_TEST(a_canonical_digest_is_as_defined_in_any_place_orientation_and_form)
{
    const unsigned states = state_counts[_i];
    const struct point places[] = {{5, -77}, {-(INT64_C(1) << 61) + 3, INT64_C(1) << 60}};
    const struct state_array array = random_states(states, (uint64_t)_i);
    const uint64_t expected = digest_by_definition(&array);
    for (enum form form = AS_BLOCKS; form < FORMS; form++) {
        for (enum orientation orientation = 0; orientation < ORIENTATIONS; orientation++) {
            struct cells *cells = in_form(&array, states, places[orientation / 4], form);
            if (orientation != ORIENT_SAME)
                assert_ok(cells_orient(&cells, orientation, &budget, &err));
            uint64_t digest;
            assert_ok(cells_canonical_digest(cells, &digest, &budget, &err));
            ck_assert_uint_eq(digest, expected);
            cells_free(cells);
        }
    }
}
END_TEST

START_TEST(a_tree_with_states_is_copied_and_compared_as_a_tree)
{
    const unsigned states = state_counts[_i];
    struct state_array array = random_states(states, (uint64_t)_i);
    struct cells *cells = in_form(&array, states, (struct point){0, 0}, AS_ONE_TREE), *copy;
    assert_ok(cells_copy(&copy, cells, &budget, &err));
    ck_assert_ptr_nonnull(tree_of(copy));
    assert_holds(copy, &array);
    bool equal;
    assert_ok(cells_equal(cells, copy, &equal, &budget, &err));
    ck_assert(equal);
    cells_free(copy);
    /* Moving a cell keeps the population. */
    array.at[MIDDLE - 10][MIDDLE - 20] = 0;
    array.at[MIDDLE - 10][MIDDLE - 21] = 1;
    copy = in_form(&array, states, (struct point){0, 0}, AS_ONE_TREE);
    assert_ok(cells_equal(cells, copy, &equal, &budget, &err));
    ck_assert(!equal);
    cells_free(copy);
    cells_free(cells);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, states_are_counted, 0, 2 * COUNT_OF(state_counts));
    tcase_add_loop_test(tests, cells_are_added_toggled_and_removed, 0, 3 * 64);
    tcase_add_loop_test(tests, states_slide_around_a_torus, 0, 2 * COUNT_OF(state_counts));
    tcase_add_loop_test(tests, edits_keep_states, 0, 2 * COUNT_OF(state_counts));
    tcase_add_loop_test(tests, a_canonical_digest_is_as_defined_in_any_place_orientation_and_form,
                        0, COUNT_OF(state_counts));
    tcase_add_loop_test(tests, a_shape_digest_depends_on_neither_place_nor_form, 0,
                        COUNT_OF(state_counts));
    tcase_add_loop_test(tests, a_tree_with_states_is_copied_and_compared_as_a_tree, 0,
                        COUNT_OF(state_counts));
    tcase_add_loop_test(tests, equality_and_digests_see_states, 0, 2 * COUNT_OF(state_counts) - 2);
}
