/* The order in which the pool runs tasks. */
#include "base/pool.h"

#include <stdatomic.h>
#include <time.h>

#include "../support/support.h"

enum { WAVES = 9, MOST_WIDTH = 12 };

static const struct {
    size_t threads, width;
} cases[] = {{1, 4}, {2, 1}, {2, 2}, {2, 8}, {3, MOST_WIDTH}, {7, 3}};

struct record {
    size_t width;
    atomic_int runs[WAVES * MOST_WIDTH];
    atomic_int too_early;
    size_t sequels;
};

/* Lets the other threads get as far ahead as they may. */
static void dawdle(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
}

static void note_task(void *context, size_t task)
{
    struct record *record = context;
    const size_t wave = task / record->width, place = task % record->width;
    for (size_t other = 0; other < wave * record->width; other++) {
        const bool awaited = other / record->width + 1 < wave || other % record->width <= place + 1;
        record->too_early += awaited && record->runs[other] == 0;
    }
    if (task % 5 == 0)
        dawdle();
    record->runs[task]++;
}

START_TEST(waves_keep_their_order)
{
    struct pool *pool;
    assert_ok(pool_new(&pool, cases[_i].threads, &budget, &err));
    struct record record = {.width = cases[_i].width};
    pool_run_waves(pool, WAVES, record.width, note_task, &record);
    for (size_t task = 0; task < WAVES * record.width; task++)
        ck_assert_int_eq(record.runs[task], 1);
    ck_assert_int_eq(record.too_early, 0);
    pool_free(pool);
}
END_TEST

static void note_sequel(void *context, size_t task)
{
    struct record *record = context;
    record->too_early += record->runs[task] == 0 || record->sequels != task;
    if (task % 7 == 0)
        dawdle();
    record->sequels++;
}

START_TEST(sequels_follow_in_order)
{
    struct pool *pool;
    assert_ok(pool_new(&pool, cases[_i].threads, &budget, &err));
    struct record record = {.width = WAVES * cases[_i].width};
    pool_run_and_finish_in_order(pool, record.width, note_task, note_sequel, &record);
    ck_assert_uint_eq(record.sequels, record.width);
    ck_assert_int_eq(record.too_early, 0);
    pool_free(pool);
}
END_TEST

START_TEST(threads_count_against_the_budget)
{
    struct budget small = {.limit = 16 << 20};
    struct pool *pool;
    assert_ok(pool_new(&pool, MAX_POOL_THREADS, &small, &err));
    ck_assert_uint_gt(pool_threads(pool), 1);
    struct record record = {.width = WAVES * MOST_WIDTH};
    const size_t idle = small.used;
    pool_run(pool, record.width, note_task, &record);
    ck_assert_uint_gt(small.used, idle);
    ck_assert_uint_lt(small.used, small.limit / 4);
    pool_free(pool);
    ck_assert_uint_eq(small.used, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, threads_count_against_the_budget);
    tcase_add_loop_test(tests, waves_keep_their_order, 0, COUNT_OF(cases));
    tcase_add_loop_test(tests, sequels_follow_in_order, 0, COUNT_OF(cases));
}
