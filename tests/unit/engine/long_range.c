/* The engine for Larger than Life, against the naive reference. */
#include "rule/long_range.h"

#include <stdio.h>
#include <string.h>

#include "../support/engine_support.h"
#include "rule/notation.h"

static const char shapes[] = "MMMNC2+X*#BDHA3LG@W";

static struct notation parsed(const char *text)
{
    struct notation notation;
    assert_ok(notation_parse_long_range(&notation, span_of(text), &budget, &err));
    return notation;
}

/* The digits are below `limit`, and the first is not 0. */
static char *add_digits(char *at, int count, int limit, uint64_t *seed)
{
    for (int i = 0; i < count; i++)
        at += sprintf(at, "%X", (unsigned)random_between(seed, i == 0, i == 0 ? 7 : limit - 1));
    return at;
}

/* Under B0 the reference runs the true cells, which is the same only if no weight is negative. */
static void write_shape(char *at, char shape, int range, int states, bool has_b0, uint64_t *seed)
{
    const int area = (2 * range + 1) * (2 * range + 1);
    *at++ = shape;
    if (shape == '@')
        at = add_digits(at, area / 4, 16, seed);
    if (shape == 'W')
        at = add_digits(at, area * (int)random_between(seed, 1, 2), has_b0 ? 8 : 10, seed);
    if (shape == 'W' && !has_b0 && random_next(seed) % 2)
        at = add_digits(stpcpy(at, ",0"), states - 1, 16, seed);
    at[0] = (shape == '@' || shape == 'W') && random_next(seed) % 2 ? 'L' : 0;
    at[1] = 0;
}

/* Spans among the sums that a soup has. */
static char *add_spans(char *at, int count, int largest, const char *dash, uint64_t *seed)
{
    for (int i = 0; i < count; i++) {
        const int low = (int)random_between(seed, 1, largest / 3 + 1);
        const int high = (int)min64(largest, low + random_between(seed, 0, largest / 3 / count));
        at += sprintf(at, "%d%s%d,", low, dash, high);
    }
    return at;
}

static struct rule random_long_range(char shape, int range, uint64_t *seed)
{
    const bool has_b0 = random_next(seed) % 4 == 0, is_hrot = has_b0 || random_next(seed) % 2;
    const int states = has_b0 ? 2 : (int)pick(seed, (const int64_t[]){2, 2, 3, 9, 256}, 5);
    char neighbourhood[1024], text[2048];
    write_shape(neighbourhood, shape, range, states, has_b0, seed);
    sprintf(text, "R%d,C%d,S,B,N%s", range, states, neighbourhood);
    struct rule rule = parsed(text).rule;
    const int largest = long_range_of(&rule)->largest_sum;
    rule_release(&rule);

    const int spans = is_hrot ? (int)random_between(seed, 1, 3) : 1;
    char *at = text + sprintf(text, "R%d,C%d,", range, states);
    at = stpcpy(at, is_hrot ? "S" : random_next(seed) % 2 ? "M0,S" : "M1,S");
    if (has_b0 && random_next(seed) % 2)
        at += sprintf(at, "%d,", largest);
    at = add_spans(at, spans, largest, is_hrot ? "-" : "..", seed);
    at = add_spans(stpcpy(at, has_b0 ? "B0," : "B"), spans, largest, is_hrot ? "-" : "..", seed);
    sprintf(at, "N%s", neighbourhood);
    return parsed(text).rule;
}

static void compare(struct rule rule, struct grid grid, int64_t generations, struct pool *pool,
                    uint64_t *seed)
{
    const int row = (int)*seed;
    compare_all(random_states(grid, &rule, seed), generations, pool, row);
    rule_release(&rule);
}

START_TEST(every_shape_on_every_grid)
{
    uint64_t seed = (uint64_t)_i;
    const char shape = shapes[(size_t)_i % strlen(shapes)];
    const struct rule rule = random_long_range(shape, (int)random_between(&seed, 1, 3), &seed);
    const int64_t sides[] = {2 * rule_range(&rule), 13, 32, 67};
    struct grid grid = {.topology = _i % 3 == 0 ? TOPOLOGY_TORUS : TOPOLOGY_PLANE};
    if (_i % 3 < 2)
        grid.size = (struct size){pick(&seed, sides, 4), pick(&seed, sides, 4)};
    compare(rule, grid, grid_has_edges(&grid) ? 5 : 3, NULL, &seed);
}
END_TEST

/* The Gaussian's sums need 32 bits at this range. */
START_TEST(longer_ranges)
{
    uint64_t seed = (uint64_t)_i;
    const struct rule rule = random_long_range("GGMNC*H"[_i], 16, &seed);
    compare(rule, (struct grid){.topology = TOPOLOGY_TORUS, .size = {45, 33}}, 2, NULL, &seed);
}
END_TEST

START_TEST(threads)
{
    uint64_t seed = 1;
    struct pool *pool;
    assert_ok(pool_new(&pool, (size_t)_i, &budget, &err));
    struct notation notation =
        parsed(_i == 2 ? "R1,C3,S2-4,B3-4,NW123405678L:T1101,300" : "R2,C2,S4-9,B6-8:T1101,500");
    struct pattern pattern = random_states(notation.grid, &notation.rule, &seed);
    uint128 population;
    assert_ok(cells_population(pattern.cells, &population, &err));
    ck_assert(population > 30000); /* the soup fills the grid */
    compare_all(pattern, 2, pool, _i);
    rule_release(&notation.rule);
    pool_free(pool);
}
END_TEST

static struct pattern run(const char *rule, struct cells *cells, int64_t generations)
{
    struct notation notation = parsed(rule);
    struct pattern pattern;
    pattern_init(&pattern);
    pattern.cells = cells;
    assert_ok(pattern_keep_rule(&pattern, &notation.rule, &budget, &err));
    rule_release(&notation.rule);
    struct engine *engine;
    assert_ok(engine_new(&engine, &pattern, &(struct engine_options){.budget = &budget}, &err));
    assert_ok(engine_advance(engine, generations, &err));
    engine_free(engine);
    return pattern;
}

static const struct {
    const char *rule;
    uint64_t population;
    struct rect bounds;
} from_one_cell[] = {
    {"R500,C2,S,B1", 1001 * 1001 - 1, {-500, -500, 501, 501}},
    {"R127,C2,S,B1", 255 * 255 - 1, {-127, -127, 128, 128}},
    {"R500,C2,S0,B1,NN", 2 * 500 * 501 + 1, {-500, -500, 501, 501}},
    /* Cells that see only state 0 are born, but only near the pattern. */
    {"R1,C2,S1,B1,NW100000000,10", 8, {-1, -1, 2, 2}},
};

START_TEST(one_cell_grows)
{
    struct pattern pattern =
        run(from_one_cell[_i].rule, cells_from_rows("O", (struct point){0}), 1);
    uint128 population;
    struct rect bounds;
    assert_ok(cells_population(pattern.cells, &population, &err));
    assert_ok(cells_bounds(pattern.cells, &bounds, &err));
    ck_assert_uint_eq((uint64_t)population, from_one_cell[_i].population);
    ck_assert(rect_equal(bounds, from_one_cell[_i].bounds));
    pattern_release(&pattern);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, threads, 2, 4);
    tcase_add_loop_test(tests, every_shape_on_every_grid, 0, 6 * (int)strlen(shapes));
    tcase_add_loop_test(tests, longer_ranges, 0, 7);
    tcase_add_loop_test(tests, one_cell_grows, 0, COUNT_OF(from_one_cell));
}
