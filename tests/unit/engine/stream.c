/* StreamLife on streams of ships that oppose, graze and cross each other. */
#include <inttypes.h>

#include "../support/engine_support.h"
#include "engine/ops.h"
#include "pattern/blocks.h"
#include "pattern/tree/tree_private.h"
#include "rule/notation.h"

/* A ship, the direction in which it moves, and one across that. */
static const struct ship {
    const char *rows;
    struct point along, across;
} ships[] = {
    {".O$..O$OOO", {1, 1}, {1, 0}},
    {".O$O$OOO", {-1, 1}, {1, 0}},
    {"O..O$....O$O...O$.OOOO", {1, 0}, {0, 1}},
    {"..OO$O....O$......O$O.....O$.OOOOOO", {1, 0}, {0, 1}},
    {"O.O$...O$...O$O..O$.OOO", {0, 1}, {1, 0}},
};

/* `sense` is 1, or -1 to turn the shape by 180 degrees. */
static void add_shape(struct blocks *blocks, const char *rows, struct point at, int sense)
{
    for (int x = 0, y = 0; *rows; rows++, x++) {
        if (*rows == 'O')
            assert_ok(blocks_add_run(blocks, (struct point){at.x + sense * x, at.y + sense * y}, 1,
                                     &err));
        if (*rows == '$') {
            x = -1;
            y++;
        }
    }
}

/* Ships at uneven intervals, over `length` cells. The first is `distance` short of a point. */
static void add_stream(struct blocks *blocks, const struct ship *ship, struct point at, int sense,
                       int64_t length, int64_t distance, uint64_t *seed)
{
    for (int64_t i = -distance; i > -distance - length; i -= random_between(seed, 12, 30))
        add_shape(
            blocks, ship->rows,
            (struct point){at.x + sense * i * ship->along.x, at.y + sense * i * ship->along.y},
            sense);
}

/* Two streams head for each other, `gap` cells apart, and meet soon after the generation `meeting`.
 * Some scenes also have a third, which may cross them, or a block that they may hit. */
static struct pattern scene(int64_t length, int64_t gap, int64_t meeting, bool has_more,
                            uint64_t *seed)
{
    struct blocks *blocks;
    assert_ok(blocks_new(&blocks, &budget, &err));
    const struct ship *ship = &ships[random_next(seed) % COUNT_OF(ships)];
    const struct point at = {random_between(seed, -999, 999), random_between(seed, -999, 999)};
    const struct point beside = {at.x + gap * ship->across.x, at.y + gap * ship->across.y};
    const int64_t distance = meeting / (ship->along.x && ship->along.y ? 4 : 2);
    add_stream(blocks, ship, at, 1, length, distance + random_between(seed, 0, 12), seed);
    add_stream(blocks, ship, beside, -1, length, distance + random_between(seed, 0, 12), seed);
    const struct point near = {at.x + random_between(seed, -40, 40),
                               at.y + random_between(seed, -40, 40)};
    if (has_more && random_next(seed) % 2)
        add_shape(blocks, "OO$OO", near, 1);
    else if (has_more)
        add_stream(blocks, &ships[random_next(seed) % COUNT_OF(ships)], near,
                   random_next(seed) % 2 ? 1 : -1, length / 2, length / 2, seed);
    struct pattern pattern;
    pattern_init(&pattern);
    pattern.cells = blocks_cells(blocks);
    return pattern;
}

static void use_rule(struct pattern *pattern, const char *text)
{
    struct notation notation;
    assert_ok(notation_parse(&notation, text, &err));
    assert_ok(pattern_keep_rule(pattern, &notation.rule, &budget, &err));
}

/* Steps double from 16 generations. The first in which the layers can pass each other is the fifth,
 * and only in its second half. The streams meet there. */
START_TEST(short_streams_match_the_reference)
{
    enum { FIFTH_STEP = 240, END = 496, MEETING = 440, MARGIN = 32 };
    static const char *const rules[] = {"B3/S23", "B36/S23", "B38/S238"};
    uint64_t seed = (uint64_t)_i << 36;
    struct pattern pattern = scene(30, random_between(&seed, -30, 30), MEETING, false, &seed);
    use_rule(&pattern, rules[(size_t)_i % COUNT_OF(rules)]);
    struct runner runner;
    start(&runner, &pattern, (struct engine_options){.kind = ENGINE_STREAM});
    for (int64_t step = 16; runner.pattern.generation < FIFTH_STEP; step *= 2)
        assert_ok(engine_advance(runner.engine, runner.pattern.generation + step, &err));
    struct naive naive = naive_from(&runner.pattern, MARGIN);
    naive_advance(&naive, END);
    catch_up(&runner, &naive, _i);
    finish(&runner);
    naive_free(&naive);
    pattern_release(&pattern);
}
END_TEST

/* Advances by random steps. Releases the pattern. */
static void compare_with_hash(struct pattern pattern, int64_t generations,
                              struct engine_options options, uint64_t *seed)
{
    struct runner stream, hash;
    options.kind = ENGINE_STREAM;
    start(&stream, &pattern, options);
    start(&hash, &pattern, (struct engine_options){.kind = ENGINE_HASH});
    for (int64_t at = 0; at < generations;) {
        at = min64(generations, at + random_between(seed, 1, 3 * generations));
        assert_ok(engine_advance(stream.engine, at, &err));
        assert_ok(engine_advance(hash.engine, at, &err));
        ck_assert_msg(same_cells(stream.pattern.cells, hash.pattern.cells), "generation %" PRId64,
                      at);
    }
    finish(&stream);
    finish(&hash);
    pattern_release(&pattern);
}

/* Every gap from a collision to a clear pass, at random places among the lanes. */
START_TEST(grazing_streams_match_hashlife)
{
    uint64_t seed = (uint64_t)_i << 37;
    static const char *const rules[] = {"B3/S23", "B36/S23", "B38/S238", "B3/S2-i34q"};
    for (int64_t gap = -36; gap <= 36; gap++) {
        struct pattern pattern = scene(30, gap, random_between(&seed, 1700, 2000), false, &seed);
        use_rule(&pattern, rules[(size_t)_i % COUNT_OF(rules)]);
        compare_with_hash(pattern, 2032, (struct engine_options){0}, &seed);
    }
}
END_TEST

/* Odd rows have so little memory that garbage is collected in the middle of steps. */
START_TEST(long_streams_match_hashlife)
{
    static const size_t thread_counts[] = {1, 2, 7};
    uint64_t seed = (uint64_t)_i << 38;
    struct pool *pool;
    assert_ok(pool_new(&pool, thread_counts[(size_t)_i % COUNT_OF(thread_counts)], &budget, &err));
    struct budget small = {.limit = 1 << 20};
    compare_with_hash(scene(1000, random_between(&seed, -30, 30), 800, _i % 4 > 1, &seed), 2500,
                      (struct engine_options){.pool = pool, .budget = _i % 2 ? &small : NULL},
                      &seed);
    ck_assert_uint_eq(small.used, 0);
    pool_free(pool);
}
END_TEST

static size_t node_count(const struct runner *runner)
{
    return tree_id_limit(tree_of(runner->pattern.cells));
}

START_TEST(passing_streams_need_few_nodes)
{
    uint64_t seed = (uint64_t)_i << 39;
    struct pattern pattern = scene(8000, 40, 40, false, &seed);
    struct runner runners[2];
    for (int i = 0; i < 2; i++) {
        start(&runners[i], &pattern,
              (struct engine_options){.kind = i ? ENGINE_STREAM : ENGINE_HASH});
        assert_ok(engine_advance(runners[i].engine, 1 << 15, &err));
    }
    ck_assert(same_cells(runners[0].pattern.cells, runners[1].pattern.cells));
    ck_assert_uint_lt(2 * node_count(&runners[1]), node_count(&runners[0]));
    finish(&runners[0]);
    finish(&runners[1]);
    pattern_release(&pattern);
}
END_TEST

static size_t result_count(const struct tree *tree)
{
    size_t count = 0;
    for (node_id id = 1; id < tree_id_limit(tree); id++)
        count += node_at(&tree->nodes, id)->cached.tag != 0;
    return count;
}

START_TEST(results_last_until_the_rule_changes)
{
    uint64_t seed = 1;
    struct pattern pattern = scene(300, 40, 40, false, &seed);
    struct runner runner;
    start(&runner, &pattern, (struct engine_options){.kind = ENGINE_HASH});
    assert_ok(engine_advance(runner.engine, 1000, &err));
    const struct tree *tree = tree_of(runner.pattern.cells);
    const size_t before = result_count(tree);
    change_engine(&runner, ENGINE_STREAM);
    assert_ok(engine_advance(runner.engine, 1001, &err));
    ck_assert_ptr_eq(tree_of(runner.pattern.cells), tree);
    ck_assert_uint_ge(result_count(tree), before);

    use_rule(&runner.pattern, "B3/S2");
    change_engine(&runner, ENGINE_STREAM);
    assert_ok(engine_advance(runner.engine, 1002, &err));
    ck_assert_uint_lt(result_count(tree), before);
    finish(&runner);
    pattern_release(&pattern);
}
END_TEST

START_TEST(other_rules_are_refused)
{
    static const char *const rules[] = {"B03/S23", "B03/S238", "345/2/4", "LifeSuper"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        uint64_t seed = i;
        struct pattern pattern = scene(30, 40, 40, false, &seed);
        use_rule(&pattern, rules[i]);
        struct engine *engine;
        ck_assert(engine_new(&engine, &pattern,
                             &(struct engine_options){ENGINE_STREAM, .budget = &budget},
                             &err) == STATUS_USAGE);
        pattern_release(&pattern);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, short_streams_match_the_reference, 0, 4);
    tcase_add_loop_test(tests, grazing_streams_match_hashlife, 0, 8);
    tcase_add_loop_test(tests, long_streams_match_hashlife, 0, 12);
    tcase_add_loop_test(tests, passing_streams_need_few_nodes, 0, 3);
    tcase_add_test(tests, results_last_until_the_rule_changes);
    tcase_add_test(tests, other_rules_are_refused);
}
