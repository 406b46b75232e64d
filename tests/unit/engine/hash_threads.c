/* HashLife on many more threads than there are cores. CI also runs this under ThreadSanitizer. */
#include <pthread.h>

#include "../support/engine_support.h"
#include "engine/hash/worker.h"
#include "pattern/compare.h"
#include "pattern/planes.h"
#include "rule/notation.h"

enum { THREADS = 32, MEBIBYTE = 1 << 20 };

/* Each run has steps long enough for threads, and one that is no power of two. */
static const struct scene {
    enum engine_kind kind;
    const char *rule;
    int64_t side, generations;
    size_t tight_limit; /* so low that the workers have to collect garbage */
} scenes[] = {
    {ENGINE_HASH, "B3/S23", 768, 450, 12 * MEBIBYTE},
    {ENGINE_HASH, "B017/S1", 1024, 501, 12 * MEBIBYTE},
    {ENGINE_HASH, "345/2/4", 200, 120, 12 * MEBIBYTE},
    {ENGINE_STREAM, "B3/S23", 768, 450, 12 * MEBIBYTE},
};

static struct pattern soup_for(const struct scene *scene, uint64_t seed)
{
    struct notation notation;
    struct pattern pattern;
    pattern_init(&pattern);
    assert_ok(notation_parse(&notation, scene->rule, &err));
    assert_ok(pattern_keep_rule(&pattern, &notation.rule, &budget, &err));
    struct planes planes = {0};
    for (struct point at = {0, 0}; at.y < scene->side; at.y++)
        for (at.x = 0; at.x < scene->side; at.x++)
            if (random_next(&seed) % 3 == 0)
                assert_ok(planes_add_run(&planes, at, 1, 1));
    assert_ok(planes_join(&pattern.cells, &planes, &budget, &err));
    return pattern;
}

/* The naive reference is too slow for these sizes, so they are checked against the tile engine. */
static void assert_agrees_with_tiles(const struct runner *runner, const struct pattern *soup)
{
    struct runner tiles;
    start(&tiles, soup, (struct engine_options){.kind = ENGINE_TILES});
    assert_ok(engine_advance(tiles.engine, runner->pattern.generation, &err));
    bool equal;
    assert_ok(cells_equal(runner->pattern.cells, tiles.pattern.cells, &equal, &budget, &err));
    ck_assert(equal);
    finish(&tiles);
}

struct interruption {
    pthread_t caller;
    const struct pattern *pattern;
    bool has_stopped;
};

/* Stops once, while a team is at work. Only then does the store have a pool. */
static bool stop_a_team(void *context, int64_t generation)
{
    struct interruption *it = context;
    ck_assert(pthread_equal(pthread_self(), it->caller));
    const bool stops =
        !it->has_stopped && generation > 0 && tree_of(it->pattern->cells)->nodes.pool;
    it->has_stopped |= stops;
    return !stops;
}

/* The pool has a budget of its own, because a tight one would allow it only a few threads. */
static struct hash_tally run_scene(const struct scene *scene, size_t limit, bool stops)
{
    struct pattern soup = soup_for(scene, limit);
    struct budget own = {.limit = limit};
    struct pool *pool;
    assert_ok(pool_new(&pool, THREADS, &budget, &err));
    ck_assert_uint_eq(pool_threads(pool), THREADS);
    struct runner runner;
    struct interruption interruption = {pthread_self(), &runner.pattern, false};
    const struct engine_watch watch = {stops ? stop_a_team : NULL, .context = &interruption};
    start(&runner, &soup,
          (struct engine_options){scene->kind, .pool = pool, .budget = &own, .watch = watch});
    enum status status = engine_advance(runner.engine, scene->generations, &err);
    if (stops) {
        ck_assert_int_eq(status, STATUS_STOPPED);
        assert_agrees_with_tiles(&runner, &soup);
        status = engine_advance(runner.engine, scene->generations, &err);
    }
    assert_ok(status);
    ck_assert_int_eq(runner.pattern.generation, scene->generations);
    assert_agrees_with_tiles(&runner, &soup);
    const struct hash_tally tally = tree_of(runner.pattern.cells)->tally;
    finish(&runner);
    pool_free(pool);
    pattern_release(&soup);
    ck_assert_uint_eq(own.used, 0);
    return tally;
}

START_TEST(the_store_grows_under_the_workers)
{
    ck_assert(run_scene(&scenes[_i], 1024 * MEBIBYTE, false).shared_seconds > 0);
}
END_TEST

START_TEST(workers_collect_in_the_middle_of_a_step)
{
    const struct hash_tally tally = run_scene(&scenes[_i], scenes[_i].tight_limit, false);
    ck_assert(tally.shared_seconds > 0);
    ck_assert_uint_gt(tally.shared_collections, 0);
}
END_TEST

START_TEST(a_stopped_step_resumes)
{
    /* So large that the calling thread does enough of the team's work to consult the watch. */
    const struct scene large = {ENGINE_HASH, "B3/S23", .side = 1536, .generations = 450};
    run_scene(&large, 1024 * MEBIBYTE, true);
}
END_TEST

START_TEST(short_steps_stay_on_one_thread)
{
    const struct scene small = {ENGINE_HASH, "B3/S23", .side = 32, .generations = 200};
    const struct hash_tally tally = run_scene(&small, 1024 * MEBIBYTE, false);
    ck_assert(tally.results > 0 && tally.shared_seconds == 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_store_grows_under_the_workers, 0, COUNT_OF(scenes));
    tcase_add_loop_test(tests, workers_collect_in_the_middle_of_a_step, 0, COUNT_OF(scenes));
    tcase_add_test(tests, a_stopped_step_resumes);
    tcase_add_test(tests, short_steps_stay_on_one_thread);
}
