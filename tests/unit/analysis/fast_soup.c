/* Compares the fast path for soups with the general code, and its arena with the naive stepper. */
#include "analysis/census/fast_soup.h"

#include <stdio.h>

#include "../support/naive.h"
#include "../support/support.h"
#include "analysis/census/soup_census.h"
#include "engine/arena/arena.h"
#include "pattern/blocks.h"
#include "pattern/soup.h"
#include "rule/notation.h"

/* One for each network, and rules with B0 and with ships of other periods. */
static const char *const rules[] = {
    "B3/S23",  "B36/S125",           "B3/S2-i34q", "B3678/S34678",
    "B2/S34H", "B0123478/S01234678", "B3/S23-a5",  "B026/S1",
};

static struct notation parsed(const char *text)
{
    struct notation notation;
    assert_ok(notation_parse(&notation, text, &err));
    return notation;
}

static void assert_same_census(struct soup_census both[2], struct cells *cells)
{
    struct tally tallies[2] = {{.budget = &budget}, {.budget = &budget}};
    struct cells *copies[2] = {cells};
    assert_ok(blocks_copy(&copies[1], cells, WHOLE_PLANE, (struct point){0, 0}, &budget, &err));
    for (size_t i = 0; i < 2; i++) {
        assert_ok(soup_census_add(&both[i], copies[i], &tallies[i], NULL, &err));
        tally_sort(&tallies[i]);
    }
    ck_assert_uint_eq(tallies[0].count, tallies[1].count);
    for (size_t i = 0; i < tallies[0].count; i++) {
        ck_assert_str_eq(tallies[0].rows[i].apgcode, tallies[1].rows[i].apgcode);
        ck_assert(tallies[0].rows[i].count == tallies[1].rows[i].count);
    }
    tally_release(&tallies[0]);
    tally_release(&tallies[1]);
}

/* Half of the soups are symmetric. Returns how many the fast path has settled. */
static int compare_soups(const char *rule, int64_t limit, int count)
{
    const struct notation notation = parsed(rule);
    struct soup_census both[2];
    for (size_t i = 0; i < 2; i++)
        soup_census_init(
            &both[i], &notation.rule, (struct grid){0}, limit,
            &(struct engine_options){i == 0 ? ENGINE_AUTO : ENGINE_TILES, .budget = &budget});
    int taken = 0;
    for (int number = 0; number < count; number++) {
        char seed[32];
        (void)snprintf(seed, sizeof seed, "fast%d", number);
        const struct soup_kind kind = {.symmetry = number % 2 ? (size_t)number / 2 % 20 : 0};
        struct cells *cells;
        assert_ok(soup_new(&cells, &kind, seed, &budget, &err));
        bool settled = false;
        if (both[0].fast)
            assert_ok(fast_soup_settle(both[0].fast, cells, limit, NULL, &settled, &err));
        taken += settled;
        assert_same_census(both, cells);
    }
    ck_assert_ptr_null(both[1].fast);
    soup_census_release(&both[0]);
    soup_census_release(&both[1]);
    return taken;
}

START_TEST(soups_have_the_census_of_the_general_code)
{
    const int count = _i == 0 ? 600 : 60;
    ck_assert_int_gt(compare_soups(rules[_i], 10000, count), count * 3 / 4);
}
END_TEST

START_TEST(a_low_limit_leaves_the_same_soups_unsettled)
{
    const int count = 40, taken = compare_soups("B3/S23", 50 + 150 * _i, count);
    ck_assert_int_lt(taken, count - 1);
    ck_assert(taken > 0 || _i == 0);
}
END_TEST

/* A glider flies at a block, or at another glider, from far enough to be taken out first. The
 * paths range from a clear miss on one side to one on the other. */
START_TEST(ships_that_were_taken_out_still_collide)
{
    static const char *const targets[] = {"OO$OO", "OOO$O..$.O.", ".O.$O..$OOO"};
    struct soup_census both[2];
    for (size_t i = 0; i < 2; i++)
        soup_census_init(
            &both[i], &life_rule, (struct grid){0}, 100000,
            &(struct engine_options){i == 0 ? ENGINE_AUTO : ENGINE_TILES, .budget = &budget});
    for (int64_t aside = -12; aside <= 12; aside++) {
        struct cells *cells = cells_from_rows(".O.$..O$OOO", (struct point){-150 + aside, -150});
        struct cells *target =
            cells_from_rows(targets[_i], (struct point){150, _i < 2 ? 150 : -150});
        assert_ok(
            blocks_add_cells(cells_blocks(cells), target, WHOLE_PLANE, (struct point){0, 0}, &err));
        cells_free(target);
        assert_same_census(both, cells);
    }
    soup_census_release(&both[0]);
    soup_census_release(&both[1]);
}
END_TEST

/* Empties the strips. */
static struct cells *cells_of(struct arena_strips *strips)
{
    struct blocks *blocks;
    assert_ok(blocks_new(&blocks, &budget, &err));
    for (int64_t strip = 0; strip < (int64_t)COUNT_OF(strips->rows); strip++) {
        for (int64_t y = 0; y < (int64_t)COUNT_OF(strips->rows[0]); y++) {
            for (uint32_t *row = &strips->rows[strip][y]; *row; *row &= *row - 1) {
                const struct point cell = {ARENA_FIRST_CELL + strip * TILE_SIDE +
                                               __builtin_ctz(*row),
                                           ARENA_FIRST_CELL + y};
                assert_ok(blocks_add_run(blocks, cell, 1, &err));
            }
        }
    }
    return blocks_cells(blocks);
}

START_TEST(the_arena_agrees_with_the_naive_stepper)
{
    const int64_t generations = 6 * (int64_t)ARENA_GENERATIONS;
    const struct notation notation = parsed(rules[_i]);
    struct pattern pattern = {.rule = &notation.rule};
    assert_ok(soup_random(&pattern.cells, (struct size){70, 30}, 0.4, rules[_i], &budget, &err));
    struct naive naive = naive_from(&pattern, generations);
    naive_advance(&naive, generations);
    static struct arena arena;
    static struct arena_strips strips;
    for (size_t kernel = 0; kernel_available(kernel); kernel++) {
        arena_init(&arena, pattern.rule,
                   &(struct engine_options){.kernel = kernel_available(kernel)});
        assert_ok(arena_load(&arena, pattern.cells, &err));
        while (arena.generation < generations)
            arena_advance(&arena);
        arena_read(&arena, &strips);
        struct cells *cells = cells_of(&strips);
        ck_assert(naive_agrees(&naive, cells));
        cells_free(cells);
    }
    naive_free(&naive);
    cells_free(pattern.cells);
}
END_TEST

void add_tests(TCase *tests)
{
    /* Soups explode under the last rule. */
    tcase_add_loop_test(tests, soups_have_the_census_of_the_general_code, 0, COUNT_OF(rules) - 1);
    tcase_add_loop_test(tests, a_low_limit_leaves_the_same_soups_unsettled, 0, 5);
    tcase_add_loop_test(tests, ships_that_were_taken_out_still_collide, 0, 3);
    tcase_add_loop_test(tests, the_arena_agrees_with_the_naive_stepper, 0, COUNT_OF(rules));
}
