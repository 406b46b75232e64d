/* The chooser, with made-up engines and a simulated clock: given these costs, it makes these
 * choices. No cell is ever stepped. */
#include "engine/choice.h"

#include <math.h>

#include "../support/support.h"

/* The made-up engines take the places of the real ones in the list. */
#define FIRST ((enum engine_kind)1)
#define SECOND ((enum engine_kind)2)
#define THIRD ((enum engine_kind)3)
#define FOURTH ((enum engine_kind)4)

#define LOAD_SECONDS 1e-5

struct model {
    double seconds;          /* what a generation really takes */
    struct engine_cost cost; /* what a predictable engine claims */
    double sampled_units;
    int stalled_exponent; /* what a memoizing engine claims */
};

static struct simulation {
    struct model models[ENGINE_KINDS];
    struct engine_ops ops[ENGINE_KINDS];
    const struct engine_ops *list[ENGINE_KINDS];
    bool is_native;
    const char *rows;         /* the cells that a review sees */
    double seconds_to_learn;  /* that THIRD must run in all before it reaches its speed */
    double seconds_to_settle; /* for which FIRST is slow when it returns after a trial */
    struct pattern pattern;
    struct engine_context ctx;
    struct choice choice;
    double clock, seconds_in[ENGINE_KINDS];
    int loads[ENGINE_KINDS], samples;
} sim;

static double read_clock(void)
{
    return sim.clock;
}

static struct engine_cost first_cost(const struct engine_context *ctx,
                                     const struct pattern_summary *summary, bool running)
{
    (void)ctx;
    (void)summary;
    (void)running;
    return sim.models[FIRST].cost;
}

static struct engine_cost second_cost(const struct engine_context *ctx,
                                      const struct pattern_summary *summary, bool running)
{
    (void)ctx;
    (void)summary;
    (void)running;
    return sim.models[SECOND].cost;
}

static enum status sample_first(const struct engine_context *ctx,
                                const struct pattern_summary *summary, double *units,
                                struct error *error)
{
    (void)ctx;
    (void)summary;
    (void)error;
    sim.samples++;
    *units = sim.models[FIRST].sampled_units;
    return STATUS_OK;
}

static bool is_native(struct cells *cells)
{
    (void)cells;
    return sim.is_native;
}

static double seconds_each(enum engine_kind kind)
{
    if (kind == FIRST && sim.loads[THIRD] > 0 &&
        sim.choice.now - sim.choice.switched_at < sim.seconds_to_settle)
        return 20 * sim.models[FIRST].seconds;
    const bool is_learning = kind == THIRD && sim.seconds_in[THIRD] < sim.seconds_to_learn;
    return is_learning ? 10 * sim.models[FIRST].seconds : sim.models[kind].seconds;
}

static struct engine_pace pace(const struct engine_context *ctx)
{
    (void)ctx;
    const enum engine_kind kind = sim.choice.kind;
    return (struct engine_pace){1 / seconds_each(kind), 20, sim.models[kind].stalled_exponent};
}

static bool supports_nothing(const struct pattern *pattern)
{
    (void)pattern;
    return false;
}

/* Two predictable engines, whose claims are true, and a memoizing one. The arguments are the
 * microseconds that each takes for a generation. */
static void set_up(double first, double second, double third)
{
    sim = (struct simulation){
        .models = {[FIRST] = {first * 1e-6, .cost = {first * 1e5, 1, 0}},
                   [SECOND] = {second * 1e-6, .cost = {second * 1e5, 1, 0}},
                   [THIRD] = {.seconds = third * 1e-6}},
        .ops = {[FIRST] = {.cost = first_cost},
                [SECOND] = {.cost = second_cost},
                [THIRD] = {.edge_margin = 100, .is_native = is_native, .pace = pace}},
        .rows = "OO$OO",
        .ctx = {.pattern = &sim.pattern, .budget = &budget},
        .choice = {sim.list, read_clock, .last_generation = 1000000, .advance_length = 1000000,
                   .seconds_to_deadline = INFINITY},
    };
    for (size_t kind = FIRST; kind < ENGINE_KINDS; kind++) {
        if (kind > THIRD)
            sim.ops[kind].supports = supports_nothing;
        sim.list[kind] = &sim.ops[kind];
    }
    pattern_init(&sim.pattern);
}

static enum engine_kind review(void)
{
    enum engine_kind kind;
    sim.pattern.cells = cells_from_rows(sim.rows, (struct point){0, 0});
    assert_ok(choice_review(&sim.choice, &sim.ctx, &kind, &err));
    cells_free(sim.pattern.cells);
    return kind;
}

/* Does what engine.c does until `generation`, and returns the engine that is running then. */
static enum engine_kind run_to(int64_t generation)
{
    struct choice *choice = &sim.choice;
    while (sim.pattern.generation < generation) {
        const enum engine_kind kind = choice_review_is_due(choice) ? review() : choice->kind;
        if (kind != choice->kind) {
            sim.clock += LOAD_SECONDS;
            sim.loads[kind]++;
            choice_switched(choice, &sim.pattern, kind, LOAD_SECONDS);
        }
        const double each = seconds_each(kind);
        const int64_t count = min64(1 + (int64_t)((choice->next_review - choice->now) / each),
                                    generation - sim.pattern.generation);
        const double seconds = (double)count * each;
        sim.pattern.generation += count;
        sim.seconds_in[kind] += seconds;
        sim.clock += seconds;
        choice->now += seconds;
    }
    return choice->kind;
}

static enum engine_kind run_to_end(void)
{
    return run_to(sim.choice.last_generation);
}

START_TEST(the_cheapest_starts)
{
    set_up(10, 11, 1);
    ck_assert_int_eq(review(), FIRST);
    set_up(11, 10, 1);
    ck_assert_int_eq(review(), SECOND);
}
END_TEST

START_TEST(an_engine_must_fit_and_support_the_pattern)
{
    set_up(100, 1, 1);
    sim.models[SECOND].cost.bytes = 2 * (double)budget.limit;
    ck_assert_int_eq(review(), FIRST);
    set_up(1, 100, 1);
    sim.ops[FIRST].supports = sim.ops[THIRD].supports = supports_nothing;
    ck_assert_int_eq(run_to_end(), SECOND);
    ck_assert_int_eq(sim.loads[FIRST] + sim.loads[THIRD], 0);
}
END_TEST

START_TEST(cells_are_sampled_only_if_the_bound_loses)
{
    set_up(5, 10, 1);
    sim.ops[FIRST].sample_units = sample_first;
    ck_assert_int_eq(review(), FIRST);
    ck_assert_int_eq(sim.samples, 0);
    sim.models[FIRST].cost.units = 50e5;
    sim.models[FIRST].sampled_units = 9e5;
    ck_assert_int_eq(review(), FIRST);
    sim.models[FIRST].sampled_units = 11e5;
    ck_assert_int_eq(review(), SECOND);
}
END_TEST

START_TEST(a_small_gain_is_no_reason_to_switch)
{
    set_up(10, 20, 1);
    sim.ops[THIRD].supports = supports_nothing;
    ck_assert_int_eq(run_to(1000), FIRST);
    sim.models[SECOND] = (struct model){9e-6, .cost = {9e5, 1, 0}};
    ck_assert_int_eq(run_to(10000), FIRST);
    sim.models[SECOND] = (struct model){8e-6, .cost = {8e5, 1, 0}};
    ck_assert_int_eq(run_to(20000), SECOND);
}
END_TEST

START_TEST(timing_corrects_a_false_claim)
{
    set_up(10, 20, 1);
    sim.ops[THIRD].supports = supports_nothing;
    ck_assert_int_eq(run_to(1000), FIRST);
    sim.models[SECOND].cost.unit_cost = 0.1;
    ck_assert_int_eq(run_to_end(), FIRST);
    ck_assert_int_eq(sim.loads[SECOND], 1);
}
END_TEST

START_TEST(a_trial_that_wins_goes_on)
{
    set_up(10, 20, 1);
    ck_assert_int_eq(run_to_end(), THIRD);
    ck_assert_int_eq(sim.loads[THIRD], 1);
    ck_assert_double_lt(sim.seconds_in[FIRST], 0.001);
}
END_TEST

/* The population is steady, so trials may take up to 35% of the 10 seconds. */
START_TEST(trials_that_lose_take_a_bounded_share)
{
    set_up(10, 20, 1000);
    ck_assert_int_eq(run_to_end(), FIRST);
    ck_assert_int_gt(sim.loads[THIRD], 1);
    ck_assert_int_lt(sim.loads[THIRD], 16);
    ck_assert_double_lt(sim.seconds_in[THIRD], 3.5);
}
END_TEST

START_TEST(a_slow_restart_does_not_let_a_trial_win)
{
    set_up(10, 1000, 100);
    sim.seconds_to_settle = 0.0015;
    sim.choice.last_generation = 20000;
    ck_assert_int_eq(run_to_end(), FIRST);
    ck_assert_int_gt(sim.loads[THIRD], 0);
    ck_assert_double_lt(sim.seconds_in[THIRD], 0.03);
}
END_TEST

START_TEST(a_short_run_has_no_trial)
{
    set_up(10, 20, 1);
    sim.choice.last_generation = 500;
    run_to_end();
    ck_assert_int_eq(sim.loads[THIRD], 0);
}
END_TEST

START_TEST(native_cells_start_with_a_trial)
{
    set_up(10, 20, 1000);
    sim.is_native = true;
    ck_assert_int_eq(run_to(1), THIRD);
    ck_assert_int_eq(run_to_end(), FIRST);
}
END_TEST

START_TEST(native_cells_have_time_to_learn_in_a_long_run)
{
    set_up(10, 20, 1);
    sim.is_native = true;
    sim.seconds_to_learn = 2;
    ck_assert_int_eq(run_to_end(), THIRD);
    ck_assert_int_eq(sim.loads[FIRST], 0);
}
END_TEST

/* The first trial takes 3.5% of what FIRST would need, and ends because FIRST claims too much. */
START_TEST(a_trial_that_lost_to_a_false_claim_is_resumed)
{
    set_up(100, 200, 40);
    sim.is_native = true;
    sim.models[FIRST].cost.unit_cost = 0.1;
    ck_assert_int_eq(run_to_end(), THIRD);
    ck_assert_int_eq(sim.loads[FIRST], 1);
    ck_assert_double_lt(sim.seconds_in[FIRST], 0.01);
}
END_TEST

/* Learning takes a quarter of the time that the whole run would take without it. */
START_TEST(a_steady_pattern_has_time_to_learn)
{
    set_up(10, 20, 0.01);
    sim.seconds_to_learn = 2.5;
    ck_assert_int_eq(run_to_end(), THIRD);
    ck_assert_double_lt(sim.clock, 4);
}
END_TEST

START_TEST(a_run_of_unknown_length_has_trials)
{
    set_up(10, 20, 1);
    sim.choice.last_generation = 0;
    ck_assert_int_eq(run_to(500), FIRST);
    ck_assert_int_eq(run_to(10000), THIRD);
}
END_TEST

START_TEST(a_growing_pattern_is_tried_sooner)
{
    set_up(10, 20, 1);
    sim.choice.last_generation = 0;
    sim.rows = "O";
    ck_assert_int_eq(run_to(10), FIRST);
    sim.rows = "OOOOOOOO$OOOOOOOO";
    ck_assert_int_eq(run_to(500), THIRD);
}
END_TEST

START_TEST(trials_take_a_share_of_the_time_limit)
{
    set_up(10, 20, 1000);
    sim.choice.last_generation = 1000000000;
    while (sim.clock < 2) {
        sim.choice.seconds_to_deadline = 2 - sim.clock;
        run_to(sim.pattern.generation + 1);
    }
    ck_assert_double_gt(sim.seconds_in[THIRD], 0);
    ck_assert_double_lt(sim.seconds_in[THIRD], 0.35 * 2);
}
END_TEST

/* An engine's claim may rise, as near an edge, after it has been timed. */
START_TEST(timing_does_not_hide_a_change_in_the_claim)
{
    set_up(30, 20, 1);
    sim.ops[THIRD].supports = supports_nothing;
    ck_assert_int_eq(run_to(1000), SECOND);
    sim.models[FIRST] = (struct model){10e-6, .cost = {10e5, 1, 0}};
    ck_assert_int_eq(run_to(5000), FIRST);
    sim.models[SECOND] = (struct model){5e-6, .cost = {20e5, 0.25, 0}};
    ck_assert_int_eq(run_to(10000), SECOND);
}
END_TEST

START_TEST(memoizing_engines_take_turns)
{
    set_up(10, 1000, 1);
    sim.ops[SECOND] = sim.ops[THIRD];
    ck_assert_int_eq(run_to_end(), THIRD);
    ck_assert_int_eq(sim.loads[SECOND], 1);
}
END_TEST

START_TEST(an_engine_that_ignores_edges_keeps_its_margin)
{
    set_up(10, 20, 1);
    sim.pattern.grid = (struct grid){.topology = TOPOLOGY_TORUS, .size = {1000, 1000}};
    ck_assert_int_eq(run_to(10000), THIRD);
    sim.pattern.grid.size.width = 300; /* far enough to stay, but not to start */
    ck_assert_int_eq(run_to(20000), THIRD);
    sim.pattern.grid.size.width = 100;
    ck_assert_int_eq(run_to(40000), FIRST);
    sim.pattern.grid.size.width = 300;
    ck_assert_int_eq(run_to_end(), FIRST);
    ck_assert_int_eq(sim.loads[THIRD], 1);
}
END_TEST

START_TEST(falling_back_when_memory_runs_out)
{
    set_up(20, 10, 1);
    ck_assert_int_eq(choice_fall_back(&sim.choice, &sim.pattern, SECOND), FIRST);
    ck_assert_int_eq(review(), FIRST);
    ck_assert_int_eq(choice_fall_back(&sim.choice, &sim.pattern, FIRST), THIRD);
    ck_assert_int_eq(choice_fall_back(&sim.choice, &sim.pattern, THIRD), ENGINE_AUTO);
    set_up(10, 20, 1);
    sim.pattern.grid = (struct grid){.topology = TOPOLOGY_TORUS, .size = {1000, 1000}};
    ck_assert_int_eq(choice_fall_back(&sim.choice, &sim.pattern, FIRST), SECOND);
    ck_assert_int_eq(choice_fall_back(&sim.choice, &sim.pattern, SECOND), ENGINE_AUTO);
}
END_TEST

START_TEST(time_spent_in_other_programs_does_not_count)
{
    set_up(10, 20, 1);
    choice_switched(&sim.choice, &sim.pattern, FIRST, LOAD_SECONDS);
    sim.choice.now += 1;
    ck_assert(!choice_review_is_due(&sim.choice));
    sim.choice.now += 1;
    sim.clock += 1;
    ck_assert(choice_review_is_due(&sim.choice));
}
END_TEST

/* THIRD starts, has stalled, and would take 10 seconds. FOURTH is its variant. */
static void set_up_variants(double fourth)
{
    set_up(1000, 2000, 10);
    sim.is_native = true;
    sim.ops[FOURTH] = sim.ops[THIRD];
    sim.ops[THIRD].variant = FOURTH;
    sim.ops[FOURTH].variant = THIRD;
    sim.ops[FOURTH].only_after_stall = true;
    sim.models[THIRD].stalled_exponent = 10;
    sim.models[FOURTH].seconds = fourth * 1e-6;
}

START_TEST(a_variant_takes_over_from_a_stalled_engine)
{
    set_up_variants(2);
    ck_assert_int_eq(run_to_end(), FOURTH);
    ck_assert_int_eq(sim.loads[FOURTH], 1);
    ck_assert_double_lt(sim.seconds_in[THIRD], 0.2);
}
END_TEST

START_TEST(a_variant_is_not_tried_without_a_stall)
{
    set_up_variants(2);
    sim.models[THIRD].stalled_exponent = 0;
    ck_assert_int_eq(run_to_end(), THIRD);
    ck_assert_int_eq(sim.loads[FOURTH], 0);
    set_up_variants(2);
    sim.is_native = false;
    sim.models[THIRD] = (struct model){.seconds = 2e-3};
    run_to_end();
    ck_assert_int_gt(sim.loads[THIRD], 1);
    ck_assert_int_eq(sim.loads[FOURTH], 0);
}
END_TEST

START_TEST(a_variant_is_not_tried_without_time_for_a_long_step)
{
    set_up_variants(2);
    sim.models[THIRD].stalled_exponent = 16;
    run_to_end();
    ck_assert_int_eq(sim.loads[FOURTH], 0);
}
END_TEST

START_TEST(a_variant_that_loses_takes_a_bounded_share)
{
    set_up_variants(100);
    ck_assert_int_eq(run_to_end(), THIRD);
    ck_assert_int_gt(sim.loads[FOURTH], 0);
    ck_assert_int_eq(sim.loads[FIRST], 0);
    ck_assert_double_lt(sim.seconds_in[FOURTH], 0.07 * sim.clock);
}
END_TEST

START_TEST(the_loser_is_not_tried_again_soon)
{
    set_up_variants(2);
    sim.models[FOURTH].stalled_exponent = 10;
    ck_assert_int_eq(run_to_end(), FOURTH);
    ck_assert_int_eq(sim.loads[THIRD], 1);
}
END_TEST

START_TEST(short_advances_make_the_first_trial_short)
{
    set_up(10, 20, 100);
    sim.is_native = true;
    sim.choice.advance_length = 1;
    ck_assert_int_eq(run_to(1000), FIRST);
    ck_assert_double_lt(sim.seconds_in[THIRD], 0.01);
}
END_TEST

START_TEST(a_variant_that_stops_paying_is_left)
{
    set_up_variants(2);
    ck_assert_int_eq(run_to(200000), FOURTH);
    sim.models[FOURTH].seconds = 20e-6;
    ck_assert_int_eq(run_to(300000), THIRD);
    /* In a long run, one that stalls is left even if it beats the other's earlier speed. */
    set_up_variants(2);
    sim.choice.last_generation *= 20;
    ck_assert_int_eq(run_to(200000), FOURTH);
    sim.models[FOURTH].stalled_exponent = 10;
    sim.models[THIRD] = (struct model){.seconds = 1e-6};
    ck_assert_int_eq(run_to_end(), THIRD);
}
END_TEST

START_TEST(a_variant_without_memory_falls_back_on_its_variant)
{
    set_up_variants(2);
    ck_assert_int_eq(run_to(200000), FOURTH);
    ck_assert_int_eq(choice_fall_back(&sim.choice, &sim.pattern, FOURTH), THIRD);
    choice_switched(&sim.choice, &sim.pattern, THIRD, 0);
    ck_assert_int_eq(run_to_end(), THIRD);
    ck_assert_int_eq(sim.loads[FOURTH], 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_cheapest_starts);
    tcase_add_test(tests, an_engine_must_fit_and_support_the_pattern);
    tcase_add_test(tests, cells_are_sampled_only_if_the_bound_loses);
    tcase_add_test(tests, a_small_gain_is_no_reason_to_switch);
    tcase_add_test(tests, timing_corrects_a_false_claim);
    tcase_add_test(tests, a_trial_that_wins_goes_on);
    tcase_add_test(tests, trials_that_lose_take_a_bounded_share);
    tcase_add_test(tests, a_slow_restart_does_not_let_a_trial_win);
    tcase_add_test(tests, a_short_run_has_no_trial);
    tcase_add_test(tests, native_cells_start_with_a_trial);
    tcase_add_test(tests, native_cells_have_time_to_learn_in_a_long_run);
    tcase_add_test(tests, a_trial_that_lost_to_a_false_claim_is_resumed);
    tcase_add_test(tests, a_steady_pattern_has_time_to_learn);
    tcase_add_test(tests, a_run_of_unknown_length_has_trials);
    tcase_add_test(tests, a_growing_pattern_is_tried_sooner);
    tcase_add_test(tests, trials_take_a_share_of_the_time_limit);
    tcase_add_test(tests, timing_does_not_hide_a_change_in_the_claim);
    tcase_add_test(tests, memoizing_engines_take_turns);
    tcase_add_test(tests, an_engine_that_ignores_edges_keeps_its_margin);
    tcase_add_test(tests, falling_back_when_memory_runs_out);
    tcase_add_test(tests, time_spent_in_other_programs_does_not_count);
    tcase_add_test(tests, a_variant_takes_over_from_a_stalled_engine);
    tcase_add_test(tests, a_variant_is_not_tried_without_a_stall);
    tcase_add_test(tests, a_variant_is_not_tried_without_time_for_a_long_step);
    tcase_add_test(tests, a_variant_that_loses_takes_a_bounded_share);
    tcase_add_test(tests, the_loser_is_not_tried_again_soon);
    tcase_add_test(tests, short_advances_make_the_first_trial_short);
    tcase_add_test(tests, a_variant_that_stops_paying_is_left);
    tcase_add_test(tests, a_variant_without_memory_falls_back_on_its_variant);
}
