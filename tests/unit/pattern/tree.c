/* A tree must hold, move, crop and count the same cells as plain blocks. */
#include "../support/support.h"

#include "pattern/blocks.h"
#include "pattern/edit.h"
#include "pattern/tree/tree_private.h"

static struct point random_point(uint64_t *seed, int64_t reach)
{
    return (struct point){random_between(seed, -reach, reach), random_between(seed, -reach, reach)};
}

static struct cells *random_cells(uint64_t *seed, int64_t reach)
{
    struct blocks *blocks;
    assert_ok(blocks_new(&blocks, &budget, &err));
    for (int i = 0; i < 300; i++)
        assert_ok(
            blocks_add_run(blocks, random_point(seed, reach), random_between(seed, 1, 200), &err));
    return blocks_cells(blocks);
}

/* Weighs each square by its position, so that parts may come in any order. */
static void weigh_square(void *context, struct point corner, uint128 population)
{
    *(uint64_t *)context +=
        mix64(mix64((uint64_t)corner.x) + (uint64_t)corner.y) * (uint64_t)population;
}

static uint64_t weigh(struct cells *cells, struct rect window, int level)
{
    uint64_t weight = 0;
    assert_ok(cells_visit_squares(cells, window, level, weigh_square, &weight, &err));
    return weight;
}

START_TEST(agrees_with_blocks)
{
    uint64_t seed = (uint64_t)_i << 32;
    const int64_t reach = INT64_C(1) << (_i % 2 ? 8 : random_between(&seed, 3, 60));
    struct cells *forms[2] = {random_cells(&seed, reach), NULL};
    struct tree *tree;
    assert_ok(tree_from_cells(&tree, forms[0], &budget, &err));
    assert_ok(cells_copy(&forms[1], tree_cells(tree), &budget, &err));
    cells_free(tree_cells(tree));
    ck_assert(cells_tree(forms[1]) && same_cells(forms[0], forms[1]));

    struct point offset = random_point(&seed, reach);
    offset.x &= _i % 3 ? -1 : -BLOCK_SIDE;
    for (int i = 0; i < 2; i++)
        assert_ok(cells_move(&forms[i], offset, &budget, &err));
    ck_assert(same_cells(forms[0], forms[1]));

    const struct rect window = rect_at(random_point(&seed, reach / 2), (struct size){reach, reach});
    const int level = (int)random_between(&seed, BLOCK_LEVEL, _i % 2 ? 10 : 62);
    ck_assert_uint_eq(weigh(forms[0], window, level), weigh(forms[1], window, level));
    for (int i = 0; i < 2; i++)
        assert_ok(cells_crop(&forms[i], window, &budget, &err));
    ck_assert(same_cells(forms[0], forms[1]));
    cells_free(forms[0]);
    cells_free(forms[1]);
}
END_TEST

START_TEST(never_expands)
{
    struct tree *tree;
    assert_ok(tree_new(&tree, &budget, &err));
    struct block full;
    for (int y = 0; y < BLOCK_SIDE; y++)
        full.rows[y] = UINT64_MAX;
    struct root root = {.level = BLOCK_LEVEL};
    assert_ok(tree_add_block(tree, &full, &root.node, &err));
    for (; root.level < 62; root.level++)
        assert_ok(tree_join(tree, (struct quad){{root.node, root.node, root.node, root.node}},
                            &root.node, &err));
    assert_ok(tree_set_root(tree, root, (struct point){12345, -67}, &err));
    const struct rect window = {-1234567890123456, -7, 99, INT64_C(1) << 60};
    assert_ok(tree_crop(tree, window, &err));
    uint128 population;
    struct rect bounds;
    assert_ok(cells_population(tree_cells(tree), &population, &err));
    assert_ok(cells_bounds(tree_cells(tree), &bounds, &err));
    ck_assert(population == (uint128)rect_width(window) * (uint128)rect_height(window));
    ck_assert(rect_equal(bounds, window));
    ck_assert_int_eq(tree_set_root(tree, tree_root(tree), (struct point){0, MAX_COORDINATE}, &err),
                     STATUS_LIMIT);
    cells_free(tree_cells(tree));
}
END_TEST

/* Else the hash engine would try a step again that it has already taken. */
START_TEST(keeps_its_root_without_memory)
{
    struct cells *far = cells_from_rows("O", (struct point){MAX_COORDINATE, 0});
    struct tree *tree;
    assert_ok(tree_from_cells(&tree, far, &budget, &err));
    const struct root full = tree_root(tree), empty = {EMPTY_NODE, BLOCK_LEVEL + 1};
    assert_ok(tree_set_root(tree, empty, (struct point){0, 0}, &err));
    memo_clear(&tree->measures); /* so that finding the bounds needs memory */
    const size_t limit = budget.limit;
    budget.limit = 0;
    ck_assert_int_eq(tree_set_root(tree, full, (struct point){0, 0}, &err), STATUS_LIMIT);
    budget.limit = limit;
    ck_assert_uint_eq(tree_root(tree).node, EMPTY_NODE);
    cells_free(tree_cells(tree));
    cells_free(far);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, agrees_with_blocks, 0, 40);
    tcase_add_test(tests, never_expands);
    tcase_add_test(tests, keeps_its_root_without_memory);
}
