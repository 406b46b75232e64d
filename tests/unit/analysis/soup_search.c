/* Compares a soup search that is stopped, or short of memory, with one that runs undisturbed. */
#include "analysis/census/soup_search.h"

#include "../support/support.h"

static struct soup_search soups(int64_t count)
{
    return (struct soup_search){"unit", 5, count, 100000, .rule = &life_rule};
}

static void assert_holds_first(struct tally *tally, int64_t count)
{
    struct tally expected = {.budget = &budget};
    const struct soup_search search = soups(count);
    int64_t done;
    assert_ok(soup_search_run(&expected, &done, &search,
                              &(struct engine_options){.budget = &budget}, &err));
    ck_assert_int_eq(done, count);
    tally_sort(&expected);
    tally_sort(tally);
    ck_assert_uint_eq(tally->count, expected.count);
    for (size_t i = 0; i < expected.count; i++) {
        ck_assert_str_eq(tally->rows[i].apgcode, expected.rows[i].apgcode);
        ck_assert_str_eq(tally->rows[i].sample, expected.rows[i].sample);
        ck_assert(tally->rows[i].count == expected.rows[i].count);
    }
    tally_release(&expected);
    tally_release(tally);
}

static bool wants_more(void *context, int64_t done)
{
    return done < *(const int64_t *)context;
}

START_TEST(a_stop_leaves_no_gaps)
{
    struct pool *pool;
    assert_ok(pool_new(&pool, (size_t)_i + 1, &budget, &err));
    struct tally tally = {.budget = &budget};
    const struct soup_search search = soups(1000000);
    int64_t done, enough = 40 * (int64_t)_i;
    const struct engine_options options = {
        .pool = pool, .budget = &budget, .watch = {wants_more, NULL, &enough}};
    ck_assert_int_eq(soup_search_run(&tally, &done, &search, &options, &err), STATUS_STOPPED);
    ck_assert_int_ge(done, enough);
    assert_holds_first(&tally, done);
    pool_free(pool);
}
END_TEST

/* The pool has a budget of its own, so that it offers far more threads than fit. */
START_TEST(threads_give_way_to_memory)
{
    struct pool *pool;
    assert_ok(pool_new(&pool, 32, &budget, &err));
    struct budget small = {.limit = (size_t)(600 + 50 * _i) << 10};
    struct tally tally = {.budget = &small};
    const struct soup_search search = soups(200);
    int64_t done;
    assert_ok(soup_search_run(&tally, &done, &search,
                              &(struct engine_options){.pool = pool, .budget = &small}, &err));
    assert_holds_first(&tally, search.count);
    ck_assert_uint_eq(small.used, 0);
    pool_free(pool);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_stop_leaves_no_gaps, 0, 6);
    tcase_add_loop_test(tests, threads_give_way_to_memory, 0, 4);
}
