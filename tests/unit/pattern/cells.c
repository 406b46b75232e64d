/* Digests, copies, block lists and the repetition of a torus. */
#include "../support/support.h"

#include "pattern/block_list.h"
#include "pattern/blocks.h"
#include "pattern/digest.h"
#include "pattern/torus.h"
#include "pattern/tree/tree.h"

static const char glider[] = ".O$..O$OOO";

static uint64_t digest_from(const char *rows, struct point corner, struct point origin,
                            struct size torus)
{
    struct cells *cells = cells_from_rows(rows, corner);
    uint64_t digest;
    assert_ok(cells_digest_from(cells, origin, torus, &digest, &err));
    cells_free(cells);
    return digest;
}

START_TEST(relative_digests_ignore_position_and_order)
{
    const struct point points[] = {{7, 9}, {6, 7}, {5, 9}, {7, 8}, {6, 9}}, corner = {-1, 62};
    const struct size plane = {0, 0};
    const uint64_t digest = points_digest(points, COUNT_OF(points), (struct point){5, 7});
    ck_assert(digest == digest_from(glider, corner, corner, plane));
    ck_assert(digest != digest_from(glider, corner, (struct point){0, 62}, plane));
    ck_assert(digest != digest_from(".O$O$OOO", corner, corner, plane));
    ck_assert(digest == digest_from("O$.O$OO...O", (struct point){-3, 0}, (struct point){2, 0},
                                    (struct size){6, 0}));
}
END_TEST

START_TEST(repeats_a_torus_cell_by_cell)
{
    uint64_t seed = (uint64_t)_i;
    const struct size size = {random_between(&seed, 3, 90),
                              _i % 3 ? random_between(&seed, 3, 90) : 0};
    const struct point corner = {-(size.width / 2), -(size.height / 2)};
    const struct point offset = {random_between(&seed, -99, 99), random_between(&seed, -40, 40)};
    const struct rect window = {random_between(&seed, -99, -1), -45, random_between(&seed, 1, 99),
                                45};
    struct blocks *expected;
    assert_ok(blocks_new(&expected, &budget, &err));
    for (int64_t y = window.top; y < window.bottom; y++) {
        for (int64_t x = window.left; x < window.right; x++) {
            const int64_t column = floor_mod(x - offset.x - corner.x, size.width);
            const int64_t down = y - offset.y - corner.y;
            const int64_t row = size.height ? floor_mod(down, size.height) : down;
            if (column < 3 && row >= 0 && row < 3 && ".O...OOOO"[3 * row + column] == 'O')
                assert_ok(blocks_add_run(expected, (struct point){x, y}, 1, &err));
        }
    }
    struct cells *cells = cells_from_rows(glider, corner), *repeated;
    assert_ok(torus_repeat(&repeated, cells, size, offset, window, &budget, &err));
    ck_assert(same_cells(repeated, blocks_cells(expected)));
    cells_free(cells);
    cells_free(repeated);
    cells_free(blocks_cells(expected));
}
END_TEST

START_TEST(a_copied_window_keeps_its_form)
{
    struct cells *forms[2] = {cells_from_rows(glider, (struct point){-1, -1})};
    struct cells *expected = cells_from_rows(".O$OO", (struct point){0, 0}), *copy;
    struct tree *tree;
    assert_ok(tree_from_cells(&tree, forms[0], &budget, &err));
    forms[1] = tree_cells(tree);
    for (int i = 0; i < 2; i++) {
        assert_ok(cells_copy_window(&copy, forms[i], (struct rect){0, 0, 9, 9}, &budget, &err));
        ck_assert(same_cells(copy, expected));
        ck_assert(cells_are_compressed(copy) == (i == 1));
        cells_free(copy);
        cells_free(forms[i]);
    }
    cells_free(expected);
}
END_TEST

START_TEST(a_block_list_is_refilled_in_reading_order)
{
    struct cells *cells = cells_from_rows(glider, (struct point){-1, -1});
    struct block_list list = {.budget = &budget};
    assert_ok(block_list_read(&list, cells, &err));
    assert_ok(block_list_read(&list, cells, &err));
    ck_assert_uint_eq(list.count, 3);
    ck_assert(list.items[0].corner.y == -64 && list.items[1].corner.x == -64);
    ck_assert_uint_eq(block_population(&list.items[2].block), 3);
    block_list_release(&list);
    cells_free(cells);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, relative_digests_ignore_position_and_order);
    tcase_add_loop_test(tests, repeats_a_torus_cell_by_cell, 0, 30);
    tcase_add_test(tests, a_copied_window_keeps_its_form);
    tcase_add_test(tests, a_block_list_is_refilled_in_reading_order);
}
