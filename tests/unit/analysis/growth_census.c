/* The census of soups that grow. */
#include "analysis/census/soup_census.h"

#include <string.h>

#include "../support/support.h"

/* The gun has a beehive 20 cells to its right. */
#define GUN                                                                                        \
    "........................O$......................O.O$"                                         \
    "............OO......OO............OO.....................OO$"                                 \
    "...........O...O....OO............OO....................O..O$"                                \
    "OO........O.....O...OO...................................OO$"                                 \
    "OO........O...O.OO....O.O$..........O.....O.......O$...........O...O$............OO"

static struct tally census_of(const char *rows, int64_t limit)
{
    struct tally tally = {.budget = &budget};
    struct soup_census soups;
    soup_census_init(&soups, &life_rule, (struct grid){0}, limit,
                     &(struct engine_options){.budget = &budget});
    assert_ok(
        soup_census_add(&soups, cells_from_rows(rows, (struct point){0, 0}), &tally, "s", &err));
    soup_census_release(&soups);
    return tally;
}

static uint128 count_of(const struct tally *tally, const char *prefix)
{
    uint128 count = 0;
    for (size_t i = 0; i < tally->count; i++)
        if (strncmp(tally->rows[i].apgcode, prefix, strlen(prefix)) == 0)
            count += tally->rows[i].count;
    return count;
}

START_TEST(a_gun_keeps_its_neighbour_and_not_its_gliders)
{
    struct tally tally = census_of(GUN, 10000 + 7 * _i);
    ck_assert(count_of(&tally, "yl30_1_5_") == 1);
    ck_assert(count_of(&tally, "xs6_696") == 1);
    ck_assert_uint_eq(tally.count, 2);
    tally_release(&tally);
}
END_TEST

/* The time bomb becomes a glider-producing switch engine, whose code is Catagolue's. */
START_TEST(the_census_of_a_puffer_does_not_depend_on_the_limit)
{
    static const char time_bomb[] =
        ".O...........OO$O.O....O......O$.......O....O$..O..O...O..O$..OO......O$...O";
    struct tally early = census_of(time_bomb, 15000), late = census_of(time_bomb, 100000);
    ck_assert(count_of(&late, "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326") == 1);
    ck_assert_uint_eq(early.count, late.count);
    for (size_t i = 0; i < late.count; i++)
        ck_assert(count_of(&early, late.rows[i].apgcode) == count_of(&late, late.rows[i].apgcode));
    tally_release(&early);
    tally_release(&late);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_gun_keeps_its_neighbour_and_not_its_gliders, 0, 4);
    tcase_add_test(tests, the_census_of_a_puffer_does_not_depend_on_the_limit);
}
