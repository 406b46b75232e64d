/* Decision trees, and the engine that walks them, against the naive reference. */
#include "../support/engine_support.h"

#include "rule/notation.h"
#include "rule/rule_file.h"

static struct rule random_family_rule(uint64_t *seed)
{
    static const int64_t state_counts[] = {2, 3, 4, 17, 64, 65, 200, 256};
    struct rule rule = random_rule(seed);
    rule.table[0] &= ~UINT64_C(1);
    rule.family = (enum rule_family)random_between(seed, FAMILY_GENERATIONS, FAMILY_SUPER);
    rule.states = rule.family == FAMILY_HISTORY ? HISTORY_STATES : SUPER_STATES;
    if (rule.family == FAMILY_GENERATIONS)
        rule.states = (unsigned)pick(seed, state_counts, COUNT_OF(state_counts));
    return rule;
}

static void free_file(struct rule_data *data)
{
    budget_free(((struct rule_file *)data)->tree);
    budget_free(data);
}

/* Each level has up to `width` nodes. Its first is the one that empty space reaches. */
static struct rule random_file_rule(uint64_t *seed)
{
    enum { MAX_WIDTH = 40 };
    static const int64_t state_counts[] = {2, 3, 6, 17, 34, 70, 256};
    static const int64_t widths[] = {1, 2, 3, 7, MAX_WIDTH};
    const unsigned states = (unsigned)pick(seed, state_counts, COUNT_OF(state_counts));
    const uint64_t width = (uint64_t)pick(seed, widths, COUNT_OF(widths));
    struct decision_tree_builder builder = {
        .states = states, .has_corners = random_next(seed) % 2, .budget = &budget};
    uint32_t nodes[9][MAX_WIDTH], entries[MAX_STATES];
    const int root = builder.has_corners ? 8 : 4;
    for (int level = 0; level <= root; level++)
        for (size_t i = 0; i < width; i++) {
            for (unsigned state = 0; state < states; state++) {
                const uint64_t choice = i == 0 && state == 0 ? 0 : random_next(seed);
                entries[state] =
                    level == 0 ? (uint32_t)(choice % states) : nodes[level - 1][choice % width];
            }
            assert_ok(decision_tree_intern(&builder, entries, &nodes[level][i], &err));
        }
    struct rule_file *file = budget_alloc(&budget, 1, sizeof *file, &err);
    ck_assert_ptr_nonnull(file);
    file->data = (struct rule_data){1, "Random", free_file};
    assert_ok(decision_tree_finish(&file->tree, &builder, nodes[root][0], STATUS_OK));
    return (struct rule){
        .neighbourhood = MOORE, .family = FAMILY_FILE, .states = states, .data = &file->data};
}

static struct rule parsed(const char *text)
{
    struct notation notation;
    assert_ok(notation_parse(&notation, text, &err));
    return notation.rule;
}

START_TEST(equal_nodes_are_stored_once)
{
    struct decision_tree *tree;
    assert_ok(decision_tree_for_rule(&tree, &life_rule, &budget, &err));
    /* A node of Life stands for a count so far: 0 to 3, or more. At the last levels, counts that
     * are too low to reach 2 act like those that are too high. Levels may share nodes too. */
    ck_assert_uint_le(tree->length / 2, 1 + 2 + 3 + 4 + 5 + 5 + 5 + 4 + 3);
    budget_free(tree);
}
END_TEST

START_TEST(tree_agrees_with_the_definition)
{
    uint64_t seed = (uint64_t)_i;
    const struct rule rule = _i == 0 ? parsed("LifeSuper") : random_family_rule(&seed);
    struct decision_tree *tree;
    assert_ok(decision_tree_for_rule(&tree, &rule, &budget, &err));
    for (int trial = 0; trial < (_i == 0 ? 500000 : 20000); trial++) {
        /* Most cases of Super need an area of few different states. */
        int64_t palette[5] = {0};
        for (size_t i = 1; i < COUNT_OF(palette); i++)
            palette[i] = random_between(&seed, 0, rule.states - 1);
        uint8_t area[9];
        for (size_t i = 0; i < sizeof area; i++)
            area[i] = (uint8_t)pick(&seed, palette, COUNT_OF(palette));
        if (decision_tree_next(tree, &area[4], 3) != naive_next_state(&rule, area))
            ck_abort_msg("seed %d, trial %d", _i, trial);
    }
    budget_free(tree);
}
END_TEST

START_TEST(engines_agree_with_the_reference)
{
    uint64_t seed = (uint64_t)_i;
    const struct grid grid = _i % 4 == 0 ? (struct grid){0} : random_grid(&seed);
    struct rule rule = _i % 3 == 0 ? random_family_rule(&seed) : random_file_rule(&seed);
    compare_all(random_states(grid, &rule, &seed), 12, NULL, _i);
    rule_release(&rule);
}
END_TEST

static void compare_tiles(struct pattern pattern, int64_t generations, struct pool *pool, int row)
{
    struct runner runner;
    start(&runner, &pattern, (struct engine_options){ENGINE_TILES, .pool = pool});
    struct naive naive = naive_from(&pattern, generations);
    for (int64_t part = 1; part <= 7; part++) {
        naive_advance(&naive, pattern.generation + generations * part / 7);
        catch_up(&runner, &naive, row);
    }
    finish(&runner);
    naive_free(&naive);
    pattern_release(&pattern);
}

/* Here most cells fall asleep, and what still moves must wake them across tiles and edges. */
START_TEST(sparse_activity_crosses_every_edge)
{
    uint64_t seed = (uint64_t)_i;
    struct grid grid;
    do
        grid = random_grid(&seed);
    while (!grid_is_finite(&grid) || grid.size.width > 130 || grid.size.height < 25);
    const struct rule rule = parsed(_i % 2 ? "23/3/2" : "/2/3");
    compare_tiles(random_states(grid, &rule, &seed), 200, NULL, _i);
}
END_TEST

START_TEST(threads_agree_with_the_reference)
{
    uint64_t seed = 1;
    struct pool *pool;
    assert_ok(pool_new(&pool, 3, &budget, &err));
    const struct rule rule = parsed("345/2/4");
    const struct grid grid = {.topology = TOPOLOGY_CROSS, .size = {700, 520}};
    struct pattern pattern = random_states(grid, &rule, &seed);
    uint128 population;
    assert_ok(cells_population(pattern.cells, &population, &err));
    ck_assert(population > 30000); /* it fills the grid, and so makes several tasks */
    compare_tiles(pattern, 7, pool, 0);
    pool_free(pool);
}
END_TEST

START_TEST(a_spaceship_leaves_no_tiles_behind)
{
    const struct rule rule = parsed("23/3/2");
    struct pattern pattern;
    pattern_init(&pattern);
    pattern.rule = &rule;
    pattern.cells = cells_from_rows(".O.$..O$OOO", (struct point){0, 0});
    struct budget small = {.limit = 2 << 20};
    struct runner runner;
    start(&runner, &pattern, (struct engine_options){ENGINE_TILES, .budget = &small});
    assert_ok(engine_advance(runner.engine, 100000, &err));
    struct cells *expected = cells_from_rows(".O.$..O$OOO", (struct point){25000, 25000});
    ck_assert(same_cells(runner.pattern.cells, expected));
    cells_free(expected);
    finish(&runner);
    pattern_release(&pattern);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, equal_nodes_are_stored_once);
    tcase_add_loop_test(tests, tree_agrees_with_the_definition, 0, 20);
    tcase_add_loop_test(tests, engines_agree_with_the_reference, 0, 100);
    tcase_add_loop_test(tests, sparse_activity_crosses_every_edge, 0, 24);
    tcase_add_test(tests, threads_agree_with_the_reference);
    tcase_add_test(tests, a_spaceship_leaves_no_tiles_behind);
}
