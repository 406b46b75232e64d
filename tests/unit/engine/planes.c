/* Generations and History, which the dense engine runs as bit planes, against the naive reference
 * on seeded random input. */
#include "../support/engine_support.h"

/* A third are History. The others have numbers of states on both sides of each power of two. */
static struct rule random_plane_rule(uint64_t *seed)
{
    static const int64_t states[] = {2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 16, 17, 43, 128, 129, 255, 256};
    struct rule rule = random_rule(seed);
    while (rule_next(&rule, 0)) /* neither family has B0 */
        rule = random_rule(seed);
    rule.family = random_next(seed) % 3 ? FAMILY_GENERATIONS : FAMILY_HISTORY;
    rule.states = rule.family == FAMILY_HISTORY ? HISTORY_STATES
                                                : (unsigned)pick(seed, states, COUNT_OF(states));
    return rule;
}

/* History takes a shorter path if no cell is in state 6, so half of its patterns have none. */
static struct pattern random_pattern(struct grid grid, struct rule rule, uint64_t *seed)
{
    struct rule drawn = rule;
    if (rule.family == FAMILY_HISTORY && random_next(seed) % 2)
        drawn.states = HISTORY_STATES - 1;
    struct pattern pattern = random_states(grid, &drawn, seed);
    assert_ok(pattern_keep_rule(&pattern, &rule, &budget, &err));
    return pattern;
}

/* Long enough for the bit grid to grow. */
START_TEST(plane)
{
    uint64_t seed = (uint64_t)_i << 40;
    const struct rule rule = random_plane_rule(&seed);
    compare_all(random_pattern((struct grid){0}, rule, &seed), 45, NULL, _i);
}
END_TEST

START_TEST(grids)
{
    uint64_t seed = (uint64_t)_i << 41;
    const struct rule rule = random_plane_rule(&seed);
    const struct grid grid = random_grid(&seed);
    compare_all(random_pattern(grid, rule, &seed), 12, NULL, _i);
}
END_TEST

static const struct {
    struct grid grid;
    size_t threads;
    int64_t generations;
} large_cases[] = {
    {{.topology = TOPOLOGY_TORUS, .size = {70, 4201}}, 3, 40},
    {{.topology = TOPOLOGY_PLANE, .size = {600, 1100}}, 2, 16},
    {{.topology = TOPOLOGY_KLEIN, .size = {1000, 1100}}, 4, 3},
    {{.topology = TOPOLOGY_TORUS, .size = {12800, 100}}, 1, 6},
    {{.topology = TOPOLOGY_TORUS, .size = {9001, 131}}, 2, 8},
};

/* Each case runs under both families, with a rule that tells north from south. */
START_TEST(threads)
{
    uint64_t seed = (uint64_t)_i << 42;
    const struct grid grid = large_cases[_i / 2].grid;
    struct rule rule = life_rule;
    rule.table[0] ^= 1 << (CELL_SE | CELL_SW);
    rule.family = _i % 2 ? FAMILY_HISTORY : FAMILY_GENERATIONS;
    rule.states = _i % 2 ? HISTORY_STATES : 3 + (unsigned)_i;
    struct pattern pattern = random_states(grid, &rule, &seed);
    for (uint128 population = 0;; pattern = random_states(grid, &rule, &seed)) {
        assert_ok(cells_population(pattern.cells, &population, &err));
        if (population > (uint128)(grid.size.width * grid.size.height / 5))
            break;
        pattern_release(&pattern);
    }
    struct pool *pool;
    assert_ok(pool_new(&pool, large_cases[_i / 2].threads, &budget, &err));
    struct naive naive = naive_from(&pattern, large_cases[_i / 2].generations);
    naive_advance(&naive, pattern.generation + large_cases[_i / 2].generations);
    const struct kernel *kernels[MAX_KERNELS];
    for (size_t k = list_kernels(kernels); k-- > 0;) {
        struct runner runner;
        start(&runner, &pattern, (struct engine_options){ENGINE_DENSE, kernels[k], .pool = pool});
        catch_up(&runner, &naive, _i);
        finish(&runner);
    }
    naive_free(&naive);
    pattern_release(&pattern);
    pool_free(pool);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, threads, 0, 2 * COUNT_OF(large_cases));
#ifdef __SANITIZE_THREAD__
    return; /* the others start no thread */
#endif
    tcase_add_loop_test(tests, plane, 0, 20);
    tcase_add_loop_test(tests, grids, 0, 150);
}
