/* Checks objects against Catagolue's apgcodes, and lifespans against running step by step. */
#include "../support/support.h"

#include <stdio.h>

#include "analysis/census/census.h"
#include "analysis/lookahead.h"
#include "analysis/settle/settle.h"
#include "pattern/blocks.h"
#include "pattern/edit.h"
#include "pattern/soup.h"
#include "rule/notation.h"

static const struct {
    const char *apgcode, *name;
    int64_t period;
} objects[] = {
    {"xs4_33", "block", 1},
    {"xp2_7", "blinker", 2},
    {"xs6_696", "beehive", 1},
    {"xq4_153", "glider", 4},
    {"xs7_2596", "loaf", 1},
    {"xs5_253", "boat", 1},
    {"xs6_356", "ship", 1},
    {"xs4_252", "tub", 1},
    {"xs8_6996", "pond", 1},
    {"xs7_25ac", "long boat", 1},
    {"xp2_7e", "toad", 2},
    {"xs12_g8o653z11", "ship-tie", 1},
    {"xp2_318c", "beacon", 2},
    {"xs6_25a4", "barge", 1},
    {"xs14_g88m952z121", "half-bakery", 1},
    {"xs8_69ic", "mango", 1},
    {"xs7_178c", "eater 1", 1},
    {"xq4_6frc", "LWSS", 4},
    {"xs8_25ak8", "long barge", 1},
    {"xs6_39c", "aircraft carrier", 1},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar", 3},
    {"xs14_69bqic", "paperclip", 1},
    {"xq4_27dee6", "MWSS", 4},
    {"xs8_35ac", "long ship", 1},
    {"xs9_31ego", "integral sign", 1},
    {"xs8_3pm", "shillelagh", 1},
    {"xs10_g8o652z01", "boat-tie", 1},
    {"xs6_bd", "snake", 1},
    {"xs14_g88b96z123", "big S", 1},
    {"xs16_g88m996z1221", "bi-pond", 1},
    {"xs9_178ko", "trans-boat with tail", 1},
    {"xs11_g8o652z11", "boat tie ship", 1},
    {"xs9_4aar", "hat", 1},
    {"xs10_35ako", "very long ship", 1},
    {"xq4_27deee6", "HWSS", 4},
    {"xs9_25ako", "very long boat", 1},
    {"xs8_178k8", "tub with tail", 1},
    {"xs12_raar", "table on table", 1},
    {"xs18_rhe0ehr", "dead spark coil", 1},
    {"xs8_312ko", "canoe", 1},
    {"xp15_4r4z4r4", "pentadecathlon", 15},
    {"xp2_2a54", "clock", 2},
    {"xp8_gk2gb3z11", "figure eight", 8},
};

static const struct engine_options options = {.kind = ENGINE_TILES, .budget = &budget};

static struct tally census_of(const struct pattern *pattern)
{
    struct ash ash;
    ash_init(&ash, pattern->rule, &options);
    struct tally tally = {.budget = &budget};
    assert_ok(census_take(&tally, &ash, pattern, NULL, &err));
    ash_release(&ash);
    return tally;
}

static void assert_is_object(const struct pattern *pattern, const char *apgcode, int64_t period)
{
    char *code;
    assert_ok(apgcode_encode(&code, pattern, period, apgcode[1] == 'q', &options, &err));
    ck_assert_str_eq(code, apgcode);
    budget_free(code);
    struct tally tally = census_of(pattern);
    ck_assert_msg(tally.count == 1 && tally.rows[0].count == 1, "%s comes apart", apgcode);
    ck_assert_str_eq(tally.rows[0].apgcode, apgcode);
    tally_release(&tally);
}

START_TEST(an_object_keeps_its_code_in_any_orientation_and_phase)
{
    ck_assert_str_eq(apgcode_name(objects[_i].apgcode), objects[_i].name);
    struct pattern pattern;
    pattern_init(&pattern);
    assert_ok(apgcode_decode(&pattern.cells, objects[_i].apgcode, &budget, &err));
    for (int turn = 0; turn < 8; turn++) {
        assert_ok(cells_orient(&pattern.cells, turn == 4 ? ORIENT_FLIP_X : ORIENT_TURN_90, &budget,
                               &err));
        struct lookahead lookahead = {0};
        assert_ok(lookahead_restart(&lookahead, &pattern, &options, &err));
        for (int64_t phase = 0; phase < objects[_i].period; phase++) {
            assert_is_object(&lookahead.pattern, objects[_i].apgcode, objects[_i].period);
            assert_ok(lookahead_advance(&lookahead, 1, &err));
        }
        lookahead_release(&lookahead);
    }
    pattern_release(&pattern);
}

static const char *const rules[] = {
    "B3/S23",         "B36/S125",           "B2-a/S12",
    "B2/S34H",        "B3/S23:T20,20",      "B3/S23:P18,18",
    "B3/S23:K20*,20", "B0123478/S01234678", "B01245678/S0145678:T16,16",
    "B01234567/S4678"};

enum {
    SOUPS = 12,
    LIMIT = 20000,
    AFTERMATH = 840,         /* generations: a multiple of most periods */
    FLIGHT = 10 * AFTERMATH, /* likewise, and enough for ships to leave the ash */
};

static uint128 population_after(const struct pattern *start, int64_t generations)
{
    struct lookahead lookahead = {0};
    assert_ok(lookahead_restart(&lookahead, start, &options, &err));
    assert_ok(lookahead_advance(&lookahead, generations, &err));
    lookahead_release(&lookahead);
    return lookahead.population;
}

/* Where no ship escapes, a pattern has settled exactly when it is part of a cycle. */
static bool comes_back(const struct pattern *start, int64_t generation)
{
    struct lookahead first = {0};
    struct lookahead later = {0};
    assert_ok(lookahead_restart(&first, start, &options, &err));
    assert_ok(lookahead_advance(&first, generation, &err));
    assert_ok(lookahead_restart(&later, &first.pattern, &options, &err));
    assert_ok(lookahead_advance(&later, AFTERMATH, &err));
    const bool same = same_cells(first.pattern.cells, later.pattern.cells);
    lookahead_release(&first);
    lookahead_release(&later);
    return same;
}

START_TEST(a_lifespan_is_where_the_cycle_begins)
{
    struct notation notation;
    assert_ok(notation_parse(&notation, rules[_i], &err));
    int cycles = 0;
    for (int soup = 0; soup < SOUPS; soup++) {
        char seed[16];
        (void)snprintf(seed, sizeof seed, "%d", soup);
        struct pattern start = {.rule = &notation.rule, .grid = notation.grid};
        assert_ok(soup_random(&start.cells, (struct size){8, 8}, 0.5, seed, &budget, &err));
        struct settling settling;
        assert_ok(settle(&settling, &start, LIMIT, &options, &err));
        if (comes_back(&start, LIMIT)) {
            cycles++;
            ck_assert_msg(
                settling.settled && comes_back(&start, settling.generation) &&
                    (settling.generation == 0 || !comes_back(&start, settling.generation - 1)),
                "%s, seed %s", rules[_i], seed);
        }
        ck_assert_msg(!settling.settled ||
                          settling.population == population_after(&start, settling.generation),
                      "%s, seed %s", rules[_i], seed);
        pattern_release(&start);
    }
    ck_assert_msg(cycles > 0, "%s", rules[_i]);
}

/* Whether every cell is alive again after FLIGHT generations: in place, or moved at the speed of a
 * glider or of an orthogonal c/2 spaceship. */
static bool is_common_ash(const struct pattern *start, int64_t generation)
{
    struct lookahead lookahead = {0};
    struct cell_list cells = {.budget = &budget};
    assert_ok(lookahead_restart(&lookahead, start, &options, &err));
    assert_ok(lookahead_advance(&lookahead, generation, &err));
    assert_ok(cell_list_read(&cells, lookahead.pattern.cells, &err));
    assert_ok(lookahead_advance(&lookahead, FLIGHT, &err));
    struct cells *later;
    assert_ok(blocks_copy(&later, lookahead.pattern.cells, WHOLE_PLANE, (struct point){0, 0},
                          &budget, &err));
    size_t found = 0;
    for (size_t i = 0; i < 9 * cells.count; i++) {
        const struct point way = {(int64_t)(i % 3) - 1, (int64_t)(i / 3 % 3) - 1};
        const int64_t distance = way.x && way.y ? FLIGHT / 4 : FLIGHT / 2;
        const struct point cell = {cells.points[i / 9].x + way.x * distance,
                                   cells.points[i / 9].y + way.y * distance};
        const struct point corner = block_corner(cell);
        const struct block *block = blocks_find(cells_blocks(later), corner);
        found += block && block->rows[cell.y - corner.y] >> (cell.x - corner.x) & 1;
    }
    const bool all = found == cells.count && found == lookahead.population;
    cells_free(later);
    cell_list_release(&cells);
    lookahead_release(&lookahead);
    return all;
}

START_TEST(a_soup_settles_when_only_ash_and_ships_are_left)
{
    for (int soup = 0; soup < 200; soup++) {
        char seed[32];
        (void)snprintf(seed, sizeof seed, "k_test%d", soup);
        struct pattern start = {.rule = &life_rule};
        assert_ok(soup_new(&start.cells, &(struct soup_kind){0}, seed, &budget, &err));
        struct settling settling;
        assert_ok(settle(&settling, &start, LIMIT, &options, &err));
        ck_assert_msg(settling.settled && is_common_ash(&start, settling.generation) &&
                          !is_common_ash(&start, settling.generation - 1),
                      "%s", seed);
        pattern_release(&start);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_object_keeps_its_code_in_any_orientation_and_phase, 0,
                        COUNT_OF(objects));
    tcase_add_loop_test(tests, a_lifespan_is_where_the_cycle_begins, 0, COUNT_OF(rules));
    tcase_add_test(tests, a_soup_settles_when_only_ash_and_ships_are_left);
}
