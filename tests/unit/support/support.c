#include "support.h"

#include <stdlib.h>

#include "pattern/blocks.h"
#include "pattern/compare.h"
#include "pattern/planes.h"
#include "pattern/tree/tree.h"

enum { SECONDS_PER_TEST = 300 };

struct budget budget;
struct error err;

uint64_t random_next(uint64_t *state)
{
    return mix64(++*state * UINT64_C(0x9e3779b97f4a7c15));
}

int64_t random_between(uint64_t *state, int64_t low, int64_t high)
{
    return low + (int64_t)(random_next(state) % (uint64_t)(high - low + 1));
}

struct cells *cells_from_rows(const char *rows, struct point corner)
{
    struct blocks *blocks;
    assert_ok(blocks_new(&blocks, &budget, &err));
    for (struct point at = corner; *rows; rows++) {
        if (*rows == 'O')
            assert_ok(blocks_add_run(blocks, at, 1, &err));
        at = *rows == '$' ? (struct point){corner.x, at.y + 1} : (struct point){at.x + 1, at.y};
    }
    return blocks_cells(blocks);
}

enum status planes_add_run(struct planes *planes, struct point start, int64_t length,
                           unsigned state)
{
    TRY(planes_extend(planes, planes_for(state + 1), &budget, &err));
    for (unsigned i = 0; i < planes->count; i++)
        if (state >> i & 1)
            TRY(blocks_add_run(cells_blocks(planes->at[i]), start, length, &err));
    return STATUS_OK;
}

struct cells *joined(struct planes *planes, bool as_trees)
{
    for (unsigned i = 0; as_trees && i < planes->count; i++) {
        struct tree *tree;
        assert_ok(tree_from_cells(&tree, planes->at[i], &budget, &err));
        cells_free(planes->at[i]);
        planes->at[i] = tree_cells(tree);
    }
    struct cells *cells;
    assert_ok(planes_join(&cells, planes, &budget, &err));
    return cells;
}

bool same_cells(struct cells *a, struct cells *b)
{
    struct rect bounds_a, bounds_b;
    bool a_is_b, b_is_a;
    assert_ok(cells_bounds(a, &bounds_a, &err));
    assert_ok(cells_bounds(b, &bounds_b, &err));
    assert_ok(cells_equal(a, b, &a_is_b, &budget, &err));
    assert_ok(cells_equal(b, a, &b_is_a, &budget, &err));
    return a_is_b && b_is_a && rect_equal(bounds_a, bounds_b);
}

static void set_up(void)
{
    budget.limit = (size_t)1 << 30;
    budget.used = 0;
    err = (struct error){0};
}

static void tear_down(void)
{
    ck_assert_msg(budget.used == 0, "%zu bytes were never freed", (size_t)budget.used);
}

int main(int argc, char **argv)
{
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, SECONDS_PER_TEST);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    add_tests(tests);
    Suite *suite = suite_create(argc > 0 ? argv[0] : "unit");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
