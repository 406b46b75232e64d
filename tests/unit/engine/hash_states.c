/* HashLife and the quadtree under rules with states, against the naive reference. */
#include <stdlib.h>
#include <string.h>

#include "../support/engine_support.h"
#include "../support/format_support.h"
#include "pattern/compare.h"
#include "pattern/edit.h"
#include "rule/notation.h"

static const char *const rules[] = {"345/2/4",  "/2/3",    "23/3/2",    "23/34/256",   "3-i/2ce/5",
                                    "34/2/17H", "1/13/4V", "LifeSuper", "B2/S34HSuper"};

static struct pattern random_pattern(int row, uint64_t *seed)
{
    struct notation notation;
    assert_ok(notation_parse(&notation, rules[(size_t)row % COUNT_OF(rules)], &err));
    return random_states((struct grid){0}, &notation.rule, seed);
}

/* Odd rows have so little memory that garbage is collected. */
START_TEST(steps_of_any_length)
{
    uint64_t seed = (uint64_t)_i << 40;
    struct pattern pattern = random_pattern(_i, &seed);
    struct budget small = {.limit = 1 << 20};
    struct naive naive = naive_from(&pattern, 60);
    struct runner runner;
    start(&runner, &pattern,
          (struct engine_options){ENGINE_HASH, .budget = _i % 2 ? &small : &budget});
    for (const int64_t last = pattern.generation + 60; naive.generation < last;) {
        const int64_t step = random_between(&seed, 1, random_next(&seed) % 2 ? 3 : 40);
        naive_advance(&naive, min64(last, naive.generation + step));
        catch_up(&runner, &naive, _i);
    }
    finish(&runner);
    ck_assert_uint_eq(small.used, 0);
    naive_free(&naive);
    pattern_release(&pattern);
}
END_TEST

static void assert_equal(struct cells *a, struct cells *b)
{
    bool equal;
    assert_ok(cells_equal(a, b, &equal, &budget, &err));
    ck_assert(equal);
}

/* An edit turns the tree into bit planes, and writing turns those into a tree again. */
START_TEST(macrocell_round_trip)
{
    uint64_t seed = (uint64_t)_i << 41;
    struct pattern pattern = random_pattern(_i, &seed), read;
    char *text = written("mc", &pattern);
    assert_ok(read_text(text, 1000, &read));
    free(text);
    ck_assert(cells_are_compressed(read.cells));
    assert_equal(read.cells, pattern.cells);

    struct rect window;
    assert_ok(cells_bounds(pattern.cells, &window, &err));
    window.left += rect_width(window) / 3;
    window.bottom -= rect_height(window) / 4;
    const struct point offset = {random_between(&seed, -99, 99), random_between(&seed, -99, 99)};
    struct pattern *const both[] = {&pattern, &read};
    char *texts[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(cells_crop(&both[i]->cells, window, &budget, &err));
        assert_ok(cells_move(&both[i]->cells, offset, &budget, &err));
        texts[i] = written("mc", both[i]);
        pattern_release(both[i]);
    }
    ck_assert(strcmp(texts[0], texts[1]) == 0);
    free(texts[0]);
    free(texts[1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, steps_of_any_length, 0, 2 * COUNT_OF(rules));
    tcase_add_loop_test(tests, macrocell_round_trip, 0, 3 * COUNT_OF(rules));
}
