/* Spaceships that the tile engine removes from its tiles, among things that may catch up with
 * them. */
#include <inttypes.h>

#include "../support/naive.h"
#include "engine/engine.h"
#include "pattern/blocks.h"

enum object { GLIDER, LWSS, HWSS, BLOCK, BLINKER, R_PENTOMINO, TEN_IN_A_ROW, OBJECTS };

/* The glider flies right and down, and the other ships fly right. */
static const char *const drawings[OBJECTS] = {
    ".O$..O$OOO",
    "O..O$....O$O...O$.OOOO",
    "..OO$O....O$......O$O.....O$.OOOOOO",
    "OO$OO",
    "OOO",
    ".OO$OO$.O",
    "OOOOOOOOOO",
};

static struct pattern empty_pattern(int64_t generation)
{
    struct blocks *blocks;
    assert_ok(blocks_new(&blocks, &budget, &err));
    struct pattern pattern;
    pattern_init(&pattern);
    pattern.cells = blocks_cells(blocks);
    pattern.generation = generation;
    return pattern;
}

/* A negative coordinate of `facing` mirrors the object. */
static void add(struct pattern *pattern, enum object object, struct point at, struct point facing)
{
    struct point cell = at;
    for (const char *mark = drawings[object]; *mark; mark++) {
        if (*mark == 'O')
            assert_ok(blocks_add_run(cells_blocks(pattern->cells), cell, 1, &err));
        cell.x += facing.x < 0 ? -1 : 1;
        if (*mark == '$')
            cell = (struct point){at.x, cell.y + (facing.y < 0 ? -1 : 1)};
    }
}

static struct point random_point(int64_t reach, uint64_t *seed)
{
    const int64_t x = random_between(seed, -reach, reach - 1);
    return (struct point){x, random_between(seed, -reach, reach - 1)};
}

static struct engine *engine_for(struct pattern *pattern, enum engine_kind kind)
{
    struct engine *engine;
    assert_ok(
        engine_new(&engine, pattern, &(struct engine_options){kind, .budget = &budget}, &err));
    return engine;
}

START_TEST(agrees_with_the_reference)
{
    enum { GENERATIONS = 100 };
    uint64_t seed = 5;
    struct pattern pattern = empty_pattern(1);
    /* All fly away from the axes or along them, so all count as escaped. */
    for (int64_t x = -105; x <= 105; x += 30) {
        for (int64_t y = -60; y <= 60; y += 30) {
            const struct point at = {x + random_between(&seed, 0, 9), y};
            add(&pattern, y == 0 ? (enum object)random_between(&seed, LWSS, HWSS) : GLIDER, at, at);
        }
    }
    struct naive naive =
        naive_from(&pattern, GENERATIONS / 2 + 9); /* Life spreads at most at c/2 */
    struct engine *engine = engine_for(&pattern, ENGINE_TILES);
    while (naive.generation < GENERATIONS) {
        naive_advance(&naive, naive.generation + random_between(&seed, 1, 9));
        assert_ok(engine_advance(engine, naive.generation, &err));
        ck_assert_msg(naive_agrees(&naive, pattern.cells), "generation %" PRId64, naive.generation);
    }
    engine_free(engine);
    naive_free(&naive);
    pattern_release(&pattern);
}
END_TEST

/* The remaining tests need more room and time than the naive reference can afford. */
static void compare_with_hash(struct pattern pattern, int64_t last, int row)
{
    uint64_t seed = (uint64_t)row;
    struct pattern twins[] = {pattern, pattern};
    assert_ok(cells_copy(&twins[1].cells, pattern.cells, &budget, &err));
    struct engine *engines[] = {engine_for(&twins[0], ENGINE_TILES),
                                engine_for(&twins[1], ENGINE_HASH)};
    for (int64_t generation = pattern.generation; generation < last;) {
        generation += random_between(&seed, 1, random_next(&seed) % 2 ? 3 : last / 4);
        uint128 populations[2];
        struct rect bounds[2];
        for (size_t i = 0; i < 2; i++) {
            assert_ok(engine_advance(engines[i], generation, &err));
            assert_ok(cells_population(twins[i].cells, &populations[i], &err));
            assert_ok(cells_bounds(twins[i].cells, &bounds[i], &err));
        }
        ck_assert_msg(populations[0] == populations[1] && rect_equal(bounds[0], bounds[1]) &&
                          same_cells(twins[0].cells, twins[1].cells),
                      "row %d, generation %" PRId64, row, generation);
    }
    for (size_t i = 0; i < 2; i++) {
        engine_free(engines[i]);
        pattern_release(&twins[i]);
    }
}

START_TEST(scattered)
{
    uint64_t seed = (uint64_t)_i << 45;
    struct pattern pattern = empty_pattern(_i % 4);
    const struct rule rule = rule_from_counts(1 << 3 | 1 << 8, 1 << 2 | 1 << 3 | 1 << 8, MOORE);
    if (_i % 3 == 0)
        pattern.rule = &rule;
    const int64_t reach = random_between(&seed, 100, 400);
    for (int64_t count = random_between(&seed, 2, 40); count > 0; count--) {
        const enum object object =
            (enum object)random_between(&seed, 0, count > 3 ? HWSS : OBJECTS - 1);
        const struct point at = random_point(object <= HWSS ? reach : reach / 4, &seed);
        add(&pattern, object, at, random_point(1, &seed));
    }
    /* The sides of a long line set out at the speed of light. */
    const bool has_line = _i % 5 == 0;
    if (has_line)
        assert_ok(blocks_add_run(cells_blocks(pattern.cells), (struct point){-2 * reach, 0},
                                 4 * reach, &err));
    compare_with_hash(pattern, has_line ? reach : 8 * reach, _i);
}
END_TEST

/* A ship comes from afar, and hits, grazes or misses another object. */
START_TEST(passing)
{
    const enum object ship = _i % 2 ? LWSS : GLIDER, other = _i / 2 % 2 ? ship : BLOCK;
    struct pattern pattern = empty_pattern(_i % 3);
    add(&pattern, other, (struct point){0, _i / 4 - 8}, (struct point){-1, -1});
    add(&pattern, ship, (struct point){-2001, ship == GLIDER ? -2001 : 0}, (struct point){1, 1});
    compare_with_hash(pattern, 9000, _i);
}
END_TEST

/* A stream of gliders, as from a gun, flies away from a block. Behind that another ship may be on
 * its way, to hit the block or to overtake the stream. */
START_TEST(stream)
{
    uint64_t seed = (uint64_t)_i;
    struct pattern pattern = empty_pattern(_i % 4);
    const struct point forwards = {1, 1};
    add(&pattern, BLOCK, (struct point){0, 0}, forwards);
    for (int64_t at = 20; at < 3000; at += 5 + _i / 4)
        add(&pattern, GLIDER, (struct point){at, at + random_between(&seed, 0, _i % 2)}, forwards);
    if (_i % 3 != 0)
        add(&pattern, LWSS, (struct point){-500, _i % 3 == 1 ? 0 : 1000}, forwards);
    compare_with_hash(pattern, 4000, _i);
}
END_TEST

/* This would take years, were the six gliders stepped. */
START_TEST(escaped_gliders_cost_nothing)
{
    struct pattern pattern = empty_pattern(0);
    add(&pattern, R_PENTOMINO, (struct point){0, 0}, (struct point){1, 1});
    compare_with_hash(pattern, INT64_C(1) << 58, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, agrees_with_the_reference);
    tcase_add_loop_test(tests, scattered, 0, 40);
    tcase_add_loop_test(tests, passing, 0, 4 * 22);
    tcase_add_loop_test(tests, stream, 0, 16);
    tcase_add_test(tests, escaped_gliders_cost_nothing);
}
