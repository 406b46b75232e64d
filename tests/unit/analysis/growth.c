/* What --identify says of guns and puffers, checked by running far ahead. */
#include "../support/format_support.h"

#include "analysis/identify/identify.h"
#include "analysis/lookahead.h"
#include "format/builtin.h"
#include "pattern/edit.h"

enum {
    LIMIT = 65536,
    FAR_AHEAD = 1 << 18,
    /* A multiple of the periods of the objects below and of everything they emit. */
    COMMON_PERIOD = 32 * 9 * 5 * 7 * 23,
};

static const struct engine_options options = {.budget = &budget};

static const struct object {
    const char *name;
    struct point mirror; /* the offset of a second, upside-down copy; 0,0 for none */
    int64_t age;
} objects[] = {
    {.name = "glider_gun"},
    {.name = "simkin_gun"},
    {.name = "space_rake"},
    {.name = "sir_robin"},
    {.name = "twin_bees_shuttle"},
    /* The rakes' gliders destroy each other, which makes a wide ship of many pieces. */
    {"space_rake", {2, -40}, 0},
    {"space_rake", {1, -100}, 300},
};

static void run(struct pattern *pattern, int64_t generations)
{
    struct engine *engine;
    assert_ok(engine_new(&engine, pattern, &options, &err));
    assert_ok(engine_advance(engine, pattern->generation + generations, &err));
    engine_free(engine);
}

static struct pattern built_in(const char *name)
{
    struct builtin_entry entry;
    struct pattern pattern;
    assert_ok(builtin_find(&entry, name, &err));
    assert_ok(read_text(entry.text, 4096, &pattern));
    return pattern;
}

/* Adds `part` to `whole`, and releases it. */
static void add(struct pattern *whole, struct pattern part, enum orientation orientation,
                struct point offset)
{
    assert_ok(cells_orient(&part.cells, orientation, &budget, &err));
    assert_ok(cells_move(&part.cells, offset, &budget, &err));
    assert_ok(cells_add(&whole->cells, part.cells, &budget, &err));
    pattern_release(&part);
}

static struct pattern in_random_phase(const struct object *object, uint64_t *seed)
{
    struct pattern pattern = built_in(object->name);
    if (object->mirror.y != 0)
        add(&pattern, built_in(object->name), ORIENT_FLIP_Y, object->mirror);
    run(&pattern, object->age + random_between(seed, 0, 19));
    return pattern;
}

static struct pattern random_pair(const struct object *a, const struct object *b, uint64_t *seed)
{
    struct pattern pattern = in_random_phase(a, seed);
    const struct pattern other = in_random_phase(b, seed);
    const enum orientation turn = (enum orientation)random_between(seed, 0, ORIENTATIONS - 1);
    const int64_t x = random_between(seed, -300, 300);
    add(&pattern, other, turn, (struct point){x, random_between(seed, -300, 300)});
    return pattern;
}

static void assert_grows_evenly(const struct pattern *start, int64_t period, int pair)
{
    const int64_t common_period = COMMON_PERIOD / gcd64(COMMON_PERIOD, period) * period;
    const struct engine_options hash = {.kind = ENGINE_HASH, .budget = &budget};
    struct lookahead lookahead = {0};
    uint128 populations[3];
    assert_ok(lookahead_restart(&lookahead, start, &hash, &err));
    for (size_t i = 0; i < COUNT_OF(populations); i++) {
        assert_ok(lookahead_advance(&lookahead, i == 0 ? FAR_AHEAD : common_period, &err));
        populations[i] = lookahead.population;
    }
    lookahead_release(&lookahead);
    ck_assert_msg(populations[1] > populations[0], "pair %d does not grow", pair);
    ck_assert_msg(populations[2] - populations[1] == populations[1] - populations[0],
                  "pair %d grows unevenly", pair);
}

START_TEST(guns_and_puffers_grow_for_ever)
{
    uint64_t seed = 1;
    int claims = 0, pair = 0;
    for (size_t a = 0; a < COUNT_OF(objects); a++)
        for (size_t b = a + 1; b < COUNT_OF(objects); b++, pair++) {
            struct pattern pattern = random_pair(&objects[a], &objects[b], &seed);
            struct verdict verdict;
            assert_ok(identify(&verdict, &pattern, (struct identify_limits){LIMIT, false}, &options,
                               &err));
            if (verdict.kind == KIND_GUN || verdict.kind == KIND_PUFFER) {
                assert_grows_evenly(&pattern, verdict.motion.period, pair);
                claims++;
            }
            pattern_release(&pattern);
        }
    ck_assert_int_gt(claims, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, guns_and_puffers_grow_for_ever);
}
