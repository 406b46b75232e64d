/* Every engine, kernel and thread count against the naive reference, on seeded random input. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "../support/engine_support.h"
#include "engine/cycle.h"
#include "engine/ops.h"
#include "pattern/edit.h"
#include "pattern/soup.h"

static struct pattern soup_on(struct grid grid, struct rule rule, struct size size, uint64_t *seed)
{
    struct pattern pattern;
    pattern_init(&pattern);
    assert_ok(pattern_keep_rule(&pattern, &rule, &budget, &err));
    pattern.grid = grid;
    pattern.generation = random_between(seed, 0, 3);
    char name[32];
    (void)snprintf(name, sizeof name, "%" PRIu64, random_next(seed));
    const double density = (double)random_between(seed, 1, 6) / 10;
    assert_ok(soup_random(&pattern.cells, size, density, name, &budget, &err));
    return pattern;
}

/* Places a soup on part or all of the grid or, on the plane, somewhere off the axes. */
static struct pattern random_pattern(struct grid grid, uint64_t *seed)
{
    const bool fills = grid_is_finite(&grid) && random_next(seed) % 3;
    const struct size size = {random_between(seed, 1, 90), random_between(seed, 1, 70)};
    struct pattern pattern = soup_on(grid, random_rule(seed), fills ? grid.size : size, seed);
    const int64_t far = grid_has_edges(&grid) ? 20 : INT64_C(1) << random_between(seed, 0, 61);
    const struct point offset = {random_between(seed, -far, far), random_between(seed, -far, far)};
    if (!fills)
        assert_ok(cells_move(&pattern.cells, offset, &budget, &err));
    assert_ok(cells_crop(&pattern.cells, grid_rect(&grid), &budget, &err));
    return pattern;
}

START_TEST(plane)
{
    uint64_t seed = (uint64_t)_i << 40;
    compare_all(random_pattern((struct grid){0}, &seed), _i % 10 ? 45 : 100, NULL, _i);
}
END_TEST

START_TEST(grids)
{
    uint64_t seed = (uint64_t)_i << 41;
    compare_all(random_pattern(random_grid(&seed), &seed), 40, NULL, _i);
}
END_TEST

/* A table of random bits, which every kernel looks up. Half of them have B0. */
START_TEST(random_tables)
{
    uint64_t seed = (uint64_t)_i << 47;
    struct rule rule = life_rule;
    for (size_t i = 0; i < COUNT_OF(rule.table); i++)
        rule.table[i] = random_next(&seed);
    const struct grid grid =
        _i % 2 ? (struct grid){.topology = TOPOLOGY_TORUS, .size = {200, 70}} : (struct grid){0};
    compare_all(soup_on(grid, rule, (struct size){200, 70}, &seed), 20, NULL, _i);
}
END_TEST

/* Wide enough for two, four and eight subgrids side by side. Some soups are small, and lie where
 * two subgrids meet or near the right edge. */
START_TEST(wide_grids)
{
    uint64_t seed = (uint64_t)_i << 46;
    static const int64_t widths[] = {6145, 8192, 12289, 16383, 24577, 32768, 49217};
    struct grid grid = random_grid(&seed);
    if (grid.topology == TOPOLOGY_SPHERE || grid.topology == TOPOLOGY_KLEIN)
        grid = (struct grid){.topology = _i % 2 ? TOPOLOGY_KLEIN : TOPOLOGY_TORUS};
    grid.size = (struct size){widths[(size_t)_i % COUNT_OF(widths)], random_between(&seed, 1, 11)};
    const struct size size = {_i % 3 ? grid.size.width : 40, grid.size.height};
    struct pattern pattern = soup_on(grid, random_rule(&seed), size, &seed);
    if (_i % 6 == 0)
        assert_ok(
            cells_move(&pattern.cells, (struct point){grid.size.width / 2 - 24, 0}, &budget, &err));
    compare_all(pattern, 6, NULL, _i);
}
END_TEST

/* Sparse enough for tiles to fall asleep and wake each other, and for gliders to cross edges. */
START_TEST(ash)
{
    uint64_t seed = (uint64_t)_i << 42;
    const struct grid grid = {(enum topology)(_i % 5), {100, 100}, {0, 0}, _i % 2};
    compare_all(soup_on(grid, life_rule, (struct size){24, 24}, &seed), 700, NULL, _i);
}
END_TEST

/* Large enough for strips, seams and several tasks. */
static const struct {
    struct grid grid;
    size_t threads;
    int64_t generations;
} large_cases[] = {
    {{.topology = TOPOLOGY_TORUS, .size = {1030, 700}}, 3, 70},
    {{.topology = TOPOLOGY_PLANE, .size = {600, 1100}}, 2, 66},
    {{.topology = TOPOLOGY_KLEIN, .size = {1000, 1100}}, 2, 6},
    {{.topology = TOPOLOGY_TORUS, .size = {12800, 100}}, 1, 20},
    {{.topology = TOPOLOGY_PLANE}, 4, 12},
    {{.topology = TOPOLOGY_TORUS, .size = {9001, 131}}, 2, 20},
};

START_TEST(threads)
{
    uint64_t seed = (uint64_t)_i << 43;
    const struct grid grid = large_cases[_i].grid;
    struct rule rule = life_rule;
    if (_i % 2 == 0)
        rule.table[0] ^= 1 << (CELL_SE | CELL_SW);
    struct pool *pool;
    assert_ok(pool_new(&pool, large_cases[_i].threads, &budget, &err));
    const struct size size = grid_has_edges(&grid) ? grid.size : (struct size){1100, 1000};
    compare_all(soup_on(grid, rule, size, &seed), large_cases[_i].generations, pool, _i);
    pool_free(pool);
}
END_TEST

/* Tall enough for several sweeps at a time, as the bit grid slides one way and then back. */
START_TEST(waves_of_sweeps)
{
    uint64_t seed = (uint64_t)_i << 45;
    const struct grid grid = {.topology = _i % 2 ? TOPOLOGY_PLANE : TOPOLOGY_TORUS,
                              .size = {70, 4201}};
    struct rule rule = life_rule;
    rule.table[0] ^= 1 << (CELL_SE | CELL_SW);
    struct pool *pool;
    assert_ok(pool_new(&pool, (size_t)_i + 2, &budget, &err));
    struct pattern pattern = soup_on(grid, rule, grid.size, &seed);
    struct naive naive = naive_from(&pattern, 250);
    naive_advance(&naive, pattern.generation + 250);
    struct runner runner;
    start(&runner, &pattern, (struct engine_options){ENGINE_DENSE, .pool = pool});
    catch_up(&runner, &naive, _i);
    finish(&runner);
    naive_free(&naive);
    pattern_release(&pattern);
    pool_free(pool);
}
END_TEST

/* The bit grid takes 1.2 MB, and the boundary rows of the longest sweeps would not fit as well. */
START_TEST(sweeps_shorten_to_fit)
{
    uint64_t seed = 1;
    struct budget small = {.limit = 1500 << 10};
    const struct grid grid = {.topology = TOPOLOGY_TORUS, .size = {4096, 2048}};
    struct pool *pool;
    assert_ok(pool_new(&pool, 4, &budget, &err));
    struct pattern pattern = soup_on(grid, life_rule, grid.size, &seed);
    struct runner unlimited, limited;
    start(&unlimited, &pattern, (struct engine_options){.kind = ENGINE_DENSE});
    start(&limited, &pattern,
          (struct engine_options){ENGINE_DENSE, .budget = &small, .pool = pool});
    assert_ok(engine_advance(unlimited.engine, 100, &err));
    assert_ok(engine_advance(limited.engine, 100, &err));
    ck_assert(same_cells(unlimited.pattern.cells, limited.pattern.cells));
    finish(&unlimited);
    finish(&limited);
    pattern_release(&pattern);
    pool_free(pool);
}
END_TEST

/* Without a memory limit, the same run takes 4 MB or more. */
START_TEST(hash_collects_garbage)
{
    uint64_t seed = (uint64_t)_i << 44;
    struct budget small = {.limit = (size_t)(150 + 100 * _i) << 10};
    const struct rule rule = rule_from_counts(1 << 3 | 1 << 4, 1 << 3 | 1 << 4, MOORE);
    struct pattern pattern = soup_on((struct grid){0}, rule, (struct size){130, 130}, &seed);
    struct naive naive = naive_from(&pattern, 128);
    naive_advance(&naive, pattern.generation + 128);
    for (enum engine_kind kind = ENGINE_AUTO; kind < ENGINE_KINDS; kind += ENGINE_HASH) {
        struct runner runner;
        start(&runner, &pattern, (struct engine_options){kind, .budget = &small});
        catch_up(&runner, &naive, _i);
        finish(&runner);
    }
    ck_assert_uint_eq(small.used, 0);
    naive_free(&naive);
    pattern_release(&pattern);
}
END_TEST

/* Equal steps that are no power of two, in odd rows with garbage collections among them. */
START_TEST(hash_takes_steps_of_any_length)
{
    uint64_t seed = (uint64_t)_i << 48;
    struct budget small = {.limit = 400 << 10};
    struct pattern pattern = random_pattern((struct grid){0}, &seed);
    struct naive naive = naive_from(&pattern, 120);
    const int64_t step = random_between(&seed, 3, 40), last = pattern.generation + 120;
    struct runner runner;
    start(&runner, &pattern,
          (struct engine_options){ENGINE_HASH, .budget = _i % 2 ? &small : NULL});
    while (naive.generation + step <= last) {
        naive_advance(&naive, naive.generation + step);
        catch_up(&runner, &naive, _i);
    }
    finish(&runner);
    naive_free(&naive);
    pattern_release(&pattern);
}
END_TEST

static bool stop_now_and_then(void *context, int64_t generation)
{
    (void)generation;
    return random_next(context) % 4 != 0;
}

START_TEST(stopping_loses_nothing)
{
    uint64_t seed = 7;
    const struct rule rule = rule_from_counts(1 << 3 | 1 << 4, 1 << 3 | 1 << 4, MOORE);
    struct pattern pattern = soup_on((struct grid){0}, rule, (struct size){500, 400}, &seed);
    struct runner uninterrupted, interrupted;
    start(&uninterrupted, &pattern, (struct engine_options){.kind = ENGINE_DENSE});
    start(&interrupted, &pattern,
          (struct engine_options){(enum engine_kind)_i, .watch = {stop_now_and_then, NULL, &seed}});
    int stops = 0;
    for (; engine_advance(interrupted.engine, 600, &err) == STATUS_STOPPED; stops++) {
        assert_ok(engine_advance(uninterrupted.engine, interrupted.pattern.generation, &err));
        ck_assert(stops % 16 || same_cells(uninterrupted.pattern.cells, interrupted.pattern.cells));
    }
    assert_ok(engine_advance(uninterrupted.engine, 600, &err));
    ck_assert_int_gt(stops, 0);
    ck_assert(same_cells(uninterrupted.pattern.cells, interrupted.pattern.cells));
    finish(&uninterrupted);
    finish(&interrupted);
    pattern_release(&pattern);
}
END_TEST

static bool has_permission(void *context, int64_t generation)
{
    (void)generation;
    return *(const bool *)context;
}

START_TEST(loading_can_be_stopped)
{
    uint64_t seed = 8;
    struct pattern pattern = soup_on((struct grid){0}, life_rule, (struct size){1300, 1300}, &seed);
    struct naive naive = naive_from(&pattern, 1);
    bool permitted = false;
    struct runner runner;
    start(
        &runner, &pattern,
        (struct engine_options){(enum engine_kind)_i, .watch = {has_permission, NULL, &permitted}});
    ck_assert_int_eq(engine_advance(runner.engine, pattern.generation + 1, &err), STATUS_STOPPED);
    ck_assert_int_eq(runner.pattern.generation, pattern.generation);
    ck_assert(same_cells(runner.pattern.cells, pattern.cells));
    permitted = true;
    naive_advance(&naive, pattern.generation + 1);
    catch_up(&runner, &naive, _i);
    finish(&runner);
    naive_free(&naive);
    pattern_release(&pattern);
}
END_TEST

#define GLIDER ".O$..O$OOO"
#define HUGE_TORUS                                                                                 \
    {                                                                                              \
        .topology = TOPOLOGY_TORUS, .size = { 2000000000, 2000000000 }                             \
    }

static const struct {
    const char *name;
    struct grid grid;
    int64_t start, generations, end; /* the glider's corner is on the diagonal */
} flights[] = {
    {"the longest run", {0}, 0, MAX_GENERATION, MAX_GENERATION / 4},
    {"up to the limit", {0}, MAX_COORDINATE - 1002, 4000, MAX_COORDINATE - 2},
    {"small torus", {.topology = TOPOLOGY_TORUS, .size = {100, 100}}, 0, 4000000000028, 7},
    {"torus with odd sides", {.topology = TOPOLOGY_TORUS, .size = {101, 103}}, 0, 4161200000028, 7},
    {"over the corner of a huge torus", HUGE_TORUS, 999999990, 400, -999999910},
    {"round a huge torus", HUGE_TORUS, 0, 80000000400, 100},
};

static struct pattern glider_at(int64_t position, struct grid grid)
{
    struct pattern pattern;
    pattern_init(&pattern);
    pattern.grid = grid;
    pattern.cells = cells_from_rows(GLIDER, (struct point){position, position});
    return pattern;
}

START_TEST(long_flights)
{
    struct pattern before = glider_at(flights[_i].start, flights[_i].grid);
    struct pattern after = glider_at(flights[_i].end, flights[_i].grid);
    struct runner runner;
    start(&runner, &before, (struct engine_options){0});
    assert_ok(engine_advance(runner.engine, flights[_i].generations, &err));
    ck_assert_msg(same_cells(runner.pattern.cells, after.cells), "%s", flights[_i].name);
    finish(&runner);
    pattern_release(&before);
    pattern_release(&after);
}
END_TEST

/* Distances of every length, most with more significant bits than one step can have. */
START_TEST(hash_takes_long_uneven_steps)
{
    uint64_t seed = (uint64_t)_i << 49;
    struct pattern before = glider_at(0, (struct grid){0});
    struct runner runner;
    start(&runner, &before, (struct engine_options){.kind = ENGINE_HASH});
    const int64_t step = random_between(&seed, 1, INT64_C(1) << (_i + 1));
    for (int64_t frame = 1; frame <= 8; frame++) {
        assert_ok(engine_advance(runner.engine, frame * step, &err));
        struct pattern after = glider_at(frame * step / 4, (struct grid){0});
        ck_assert(frame % 4 || same_cells(runner.pattern.cells, after.cells));
        pattern_release(&after);
    }
    finish(&runner);
    pattern_release(&before);
}
END_TEST

/* The period has only a factor of 4 in common with the stride, so their least common multiple is
 * over five million. */
START_TEST(a_period_shows_soon_whatever_its_factors)
{
    struct pattern pattern =
        glider_at(0, (struct grid){.topology = TOPOLOGY_TORUS, .size = {101, 103}});
    struct runner runner;
    struct cycle cycle = {0};
    start(&runner, &pattern, (struct engine_options){.kind = ENGINE_DENSE});
    while (cycle.period == 0 && runner.pattern.generation < 300000) {
        const int64_t next = cycle_next_sample(&cycle, runner.pattern.generation, CYCLE_STRIDE);
        assert_ok(engine_advance(runner.engine, next, &err));
        assert_ok(cycle_sample(&cycle, &runner.pattern, &budget, &err));
    }
    ck_assert_int_eq(cycle.period, 41612);
    cycle_release(&cycle);
    finish(&runner);
    pattern_release(&pattern);
}
END_TEST

/* HashLife and another engine take turns, and HashLife always returns to its first tree. */
START_TEST(reloading_keeps_results_valid)
{
    uint64_t seed = (uint64_t)_i << 47;
    const struct engine_ops *ops[ENGINE_KINDS];
    engines_for(&life_rule, ops);
    const struct engine_ops *hash = ops[ENGINE_HASH], *tiles = ops[ENGINE_TILES];
    struct pattern pattern = random_pattern((struct grid){0}, &seed);
    struct naive naive = naive_from(&pattern, 120);
    struct engine_context ctx = {.pattern = &pattern,
                                 .kernel = kernel_available(0),
                                 .budget = &budget,
                                 .deadline = INFINITY,
                                 .state = budget_alloc(&budget, 1, hash->state_size, &err)};
    circuits_compile(&ctx.circuits, pattern.rule, ctx.kernel->rows->lookup_cost);
    struct cells *tree;
    assert_ok(hash->load(&tree, &ctx, &err));
    for (int turn = 0; turn < 3; turn++) {
        cells_free(pattern.cells);
        pattern.cells = tree;
        assert_ok(hash->advance(&ctx, pattern.generation + random_between(&seed, 1, 32), &err));
        naive_advance(&naive, pattern.generation);
        ck_assert(naive_agrees(&naive, pattern.cells));
        struct cells *other;
        assert_ok(tiles->load(&other, &ctx, &err));
        pattern.cells = other;
        assert_ok(tiles->advance(&ctx, pattern.generation + random_between(&seed, 1, 8), &err));
        assert_ok(hash->reload(tree, &ctx, &err));
    }
    cells_free(tree);
    budget_free(ctx.state);
    naive_free(&naive);
    pattern_release(&pattern);
}
END_TEST

START_TEST(passing_the_limit)
{
    struct pattern pattern = glider_at(MAX_COORDINATE - 1002, (struct grid){0});
    struct runner runner;
    start(&runner, &pattern, (struct engine_options){.kind = (enum engine_kind)_i});
    ck_assert_int_eq(engine_advance(runner.engine, 4004, &err), STATUS_LIMIT);
    ck_assert_str_eq(err.message, "the pattern passes coordinate 2^62");
    finish(&runner);
    pattern_release(&pattern);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, threads, 0, COUNT_OF(large_cases));
    tcase_add_loop_test(tests, waves_of_sweeps, 0, 2);
    tcase_add_test(tests, sweeps_shorten_to_fit);
#ifdef __SANITIZE_THREAD__
    return; /* the others start no thread, and would take many minutes */
#endif
    tcase_add_loop_test(tests, plane, 0, 60);
    tcase_add_loop_test(tests, grids, 0, 200);
    tcase_add_loop_test(tests, random_tables, 0, 12);
    tcase_add_loop_test(tests, wide_grids, 0, 42);
    tcase_add_loop_test(tests, ash, 0, 10);
    tcase_add_loop_test(tests, hash_collects_garbage, 0, 4);
    tcase_add_loop_test(tests, hash_takes_steps_of_any_length, 0, 10);
    tcase_add_loop_test(tests, hash_takes_long_uneven_steps, 0, 59);
    tcase_add_loop_test(tests, stopping_loses_nothing, 0, ENGINE_KINDS);
    tcase_add_loop_test(tests, loading_can_be_stopped, 0, ENGINE_KINDS);
    tcase_add_loop_test(tests, long_flights, 0, COUNT_OF(flights));
    tcase_add_test(tests, a_period_shows_soon_whatever_its_factors);
    tcase_add_loop_test(tests, reloading_keeps_results_valid, 0, 20);
    tcase_add_loop_test(tests, passing_the_limit, 0, ENGINE_KINDS);
}
