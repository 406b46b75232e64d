/* There are three tests: for a period, for unbounded growth, and for settling. A test that fails
 * runs all the way to its limit. So all three are made in rounds with a rising limit, and the time
 * taken depends on the generation at which the answer appears, not on the user's limit. */
#include "analysis/identify/identify.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "analysis/identify/growth.h"
#include "analysis/lookahead.h"
#include "analysis/objects/apgcode.h"
#include "analysis/settle/settle.h"

enum {
    FIRST_ROUND_END = 64, /* generations */
    ROUND_FACTOR = 4,
    SIGNIFICANT_GAIN = 1 << 15, /* cells gained before the growth rate is trusted */
    /* Patterns of more than FEW_CELLS are tested for settling only from this age on. */
    LATE_SETTLING_AGE = 1 << 16,
    FEW_CELLS = 256,
    /* The limits of test_settling_early, within which nearly all small soups stay. */
    HEAD_START_WORK = 1 << 23, /* cells at the start times generations */
    MAX_HEAD_START = 1 << 14,  /* generations */
    MAX_EARLY_GAIN = 1 << 11,  /* cells */
    /* The limits of test_period_early. A machine that builds a copy of itself sends signals from
     * end to end, so its period is several times its side: 8 times for Gemini and the Demonoids. */
    LARGE_PATTERN = 1 << 12, /* cells */
    EARLY_PERIOD_IN_SIDES = 32,
    MAX_EARLY_PERIOD = 1 << 26,
    /* A pattern that is settled from the start is searched for a period up to at least this,
     * whatever the limit, so that a single object is not reported as KIND_SETTLES. */
    MIN_PERIOD_LIMIT = 4096,
    /* The gain in cells at which `stops_if_large` gives up. Chaos that keeps spreading would take
     * hours and all the memory there is. */
    MAX_GAIN = 1 << 19,
    /* A quadtree can hold far more cells than this, but they could not be listed one by one. */
    MANY_CELLS = 1 << 22,
};

/* The share of its bounding box that a soup is taken to fill at least. Few guns and puffers do. */
static const double soup_density = 0.25;

struct identify_state {
    struct verdict *verdict;
    const struct pattern *start;
    struct identify_limits limits;
    struct engine_options options;
    double growth_rate;         /* cells per generation, in this round */
    double earlier_growth_rate; /* the same, in the round before */
    bool is_dense;              /* at the start */
    int64_t early_age;          /* the age up to which test_settling_early has looked */
    int64_t searched_period;    /* the pattern has no period up to this */
    struct lookahead run;       /* at the verdict's age */
};

const char *kind_name(enum kind kind)
{
    static const char *const names[KINDS] = {
        [KIND_UNKNOWN] = "unknown",       [KIND_EMPTY] = "empty",
        [KIND_STILL_LIFE] = "still-life", [KIND_OSCILLATOR] = "oscillator",
        [KIND_SPACESHIP] = "spaceship",   [KIND_GUN] = "gun",
        [KIND_PUFFER] = "puffer",         [KIND_DIES] = "dies",
        [KIND_SETTLES] = "settles",
    };
    return names[kind];
}

/* Advances to the age `round_end`. If the pattern grows too large on the way, it stops there and
 * lowers the limit to that age. */
static enum status run_ahead(struct identify_state *state, int64_t round_end, struct error *err)
{
    struct verdict *verdict = state->verdict;
    struct lookahead *run = &state->run;
    const double population = (double)run->population;
    const int64_t age = verdict->age;
    do {
        const int64_t step =
            min64(round_end - verdict->age, max64(verdict->age / 2, FIRST_ROUND_END));
        TRY(lookahead_advance(run, step, err));
        verdict->age += step;
        if (state->limits.stops_if_large && run->population > 2 * verdict->population + MAX_GAIN)
            state->limits.generations = round_end = verdict->age;
    } while (verdict->age < round_end);
    state->earlier_growth_rate = state->growth_rate;
    state->growth_rate = ((double)run->population - population) / (double)max64(round_end - age, 1);
    return STATUS_OK;
}

static void accept_period(struct verdict *verdict)
{
    if (motion_moves(verdict->motion))
        verdict->kind = KIND_SPACESHIP;
    else if (verdict->motion.period != 0)
        verdict->kind = verdict->motion.period == 1 ? KIND_STILL_LIFE : KIND_OSCILLATOR;
}

static enum status test_period(struct identify_state *state, int64_t max_period, struct error *err)
{
    if (max_period <= state->searched_period)
        return STATUS_OK;
    TRY(period_find(&state->verdict->motion, state->start, max_period, &state->options, err));
    state->searched_period = max_period;
    accept_period(state->verdict);
    return STATUS_OK;
}

/* In a large pattern, the other two tests cost many times as much as running it, and each round
 * starts again. So while it keeps its size, one search for a period goes ahead of the rounds. */
static enum status test_period_early(struct identify_state *state, int64_t side, struct error *err)
{
    if (state->verdict->population <= LARGE_PATTERN || state->is_dense || side > MAX_EARLY_PERIOD ||
        grid_has_edges(&state->start->grid))
        return STATUS_OK;
    state->searched_period =
        min64(min64(EARLY_PERIOD_IN_SIDES * side, MAX_EARLY_PERIOD), state->limits.generations);
    TRY(period_find_while_steady(&state->verdict->motion, state->start, &state->searched_period,
                                 side + side / 4, &state->options, err));
    accept_period(state->verdict);
    return STATUS_OK;
}

/* Whether the population is less than half of what it was at the start. */
static bool has_halved(const struct identify_state *state)
{
    return state->run.population < state->verdict->population / 2;
}

static void accept_settling(struct identify_state *state, struct settling settling)
{
    *state->verdict = (struct verdict){.kind = settling.population == 0 ? KIND_DIES : KIND_SETTLES,
                                       .age = settling.generation - state->start->generation,
                                       .population = settling.population};
}

static bool is_late(const struct identify_state *state)
{
    return state->verdict->age >= min64(LATE_SETTLING_AGE, state->limits.generations);
}

static enum status test_settling(struct identify_state *state, struct error *err)
{
    const struct verdict *verdict = state->verdict;
    struct settling settling;
    /* Failing to settle a large pattern costs far more than the other two tests. */
    if (verdict->population > FEW_CELLS && !is_late(state))
        return STATUS_OK;
    TRY(settle(&settling, state->start, state->start->generation + verdict->age, &state->options,
               err));
    if (!settling.settled)
        return STATUS_OK;
    accept_settling(state, settling);
    if (verdict->age != 0)
        return STATUS_OK;
    /* Objects of short periods can have a long one together. */
    return test_period(state, max64(state->limits.generations, MIN_PERIOD_LIMIT), err);
}

/* The age up to which test_settling_early should look. Soups are told from guns and oscillators by
 * their density, or by losing cells. On a grid with edges, looking as far as the round costs no
 * more than the round's own run. */
static int64_t early_limit(const struct identify_state *state)
{
    const struct verdict *verdict = state->verdict;
    if (has_halved(state))
        return LATE_SETTLING_AGE;
    const int64_t head_start =
        min64((int64_t)(HEAD_START_WORK / verdict->population), MAX_HEAD_START);
    return max64(state->is_dense ? head_start : 0,
                 grid_has_edges(&state->start->grid) ? verdict->age : 0);
}

/* A pattern that settles after its start neither has a period nor grows for ever. Finding that out
 * ahead of the rounds saves all their tests. */
static enum status test_settling_early(struct identify_state *state, struct error *err)
{
    const struct pattern *start = state->start;
    const uint128 population = state->verdict->population;
    const int64_t age = min64(early_limit(state), state->limits.generations);
    if (is_late(state) || age < state->verdict->age || age <= state->early_age)
        return STATUS_OK;
    state->early_age = age;
    /* The ash of a large soup is likely to hold objects that only a thorough check sees. */
    const struct settle_attempt attempt = {
        start->generation + age, population + MAX_EARLY_GAIN,
        .thorough = population > FEW_CELLS && has_halved(state) && !grid_has_edges(&start->grid)};
    struct settling settling;
    TRY(settle_try(&settling, start, attempt, &state->options, err));
    if (settling.settled && settling.generation > start->generation)
        accept_settling(state, settling);
    return STATUS_OK;
}

/* Guns and puffers grow linearly. Faster growth suggests a breeder, whose output is slow to
 * classify. */
static bool growth_accelerates(const struct identify_state *state)
{
    return state->run.population > 2 * state->verdict->population + SIGNIFICANT_GAIN &&
           state->growth_rate > 1.5 * state->earlier_growth_rate;
}

static enum status test_growth(struct identify_state *state, struct error *err)
{
    struct verdict *verdict = state->verdict;
    if (!rule_has_objects(state->start->rule) || has_halved(state) || growth_accelerates(state))
        return STATUS_OK;
    struct growth_proof proof;
    TRY(growth_find(&proof, state->start, &state->run.pattern, &state->options, err));
    verdict->motion = proof.core;
    verdict->cycle = proof.cycle;
    if (verdict->motion.period != 0)
        verdict->kind = motion_moves(verdict->motion) ? KIND_PUFFER : KIND_GUN;
    return STATUS_OK;
}

/* Whether there are few enough cells to divide into objects. The answer must not depend on the
 * engine, so it looks at how the start is stored, and not at how the cells are stored now. */
static bool can_separate(const struct identify_state *state)
{
    const struct verdict *verdict = state->verdict;
    if (cells_are_compressed(state->start->cells))
        return verdict->population <= MANY_CELLS && state->run.population <= MANY_CELLS;
    return state->run.population <= 2 * verdict->population + MANY_CELLS;
}

static enum status test_in_rounds(struct identify_state *state, struct error *err)
{
    const struct verdict *verdict = state->verdict;
    TRY(lookahead_restart(&state->run, state->start, &state->options, err));
    int64_t round_end = min64(FIRST_ROUND_END, state->limits.generations);
    for (;;) {
        TRY(run_ahead(state, round_end, err));
        TRY(test_period(state, verdict->age, err));
        if (verdict->kind == KIND_UNKNOWN && can_separate(state))
            TRY(test_settling_early(state, err));
        if (verdict->kind == KIND_UNKNOWN && can_separate(state))
            TRY(test_growth(state, err));
        if (verdict->kind == KIND_UNKNOWN && can_separate(state))
            TRY(test_settling(state, err));
        const int64_t limit = state->limits.generations;
        if (verdict->kind != KIND_UNKNOWN || verdict->age == limit)
            return STATUS_OK;
        round_end = round_end > limit / ROUND_FACTOR ? limit : round_end * ROUND_FACTOR;
    }
}

enum status identify(struct verdict *verdict, const struct pattern *start,
                     struct identify_limits limits, const struct engine_options *options,
                     struct error *err)
{
    *verdict = (struct verdict){0};
    TRY(cells_population(start->cells, &verdict->population, err));
    if (verdict->population == 0) {
        verdict->kind = KIND_EMPTY;
        return STATUS_OK;
    }
    struct identify_state state = {verdict, start, limits, .options = *options};
    struct rect box;
    TRY(cells_bounds(start->cells, &box, err));
    state.is_dense = (double)verdict->population >=
                     soup_density * (double)rect_width(box) * (double)rect_height(box);
    state.options.last_generation = 0; /* most answers show long before the limit */
    if (cells_are_compressed(start->cells) && verdict->population > MANY_CELLS &&
        options->kind == ENGINE_AUTO && !grid_has_edges(&start->grid) &&
        start->rule->family != FAMILY_LONG_RANGE)
        state.options.kind = ENGINE_HASH;
    TRY(test_period_early(&state, rect_longer_side(box), err));
    if (verdict->kind != KIND_UNKNOWN)
        return STATUS_OK;
    const enum status status = test_in_rounds(&state, err);
    lookahead_release(&state.run);
    return status;
}

enum status identify_apgcode(char **code, const struct pattern *start,
                             const struct verdict *verdict, const struct engine_options *options,
                             struct error *err)
{
    if (verdict->kind != KIND_EMPTY && grid_has_edges(&start->grid))
        return apgcode_encode_from_grid(code, start, verdict->motion, options, err);
    const int64_t period = verdict->kind == KIND_EMPTY ? 1 : verdict->motion.period;
    return apgcode_encode(code, start, period, motion_moves(verdict->motion), options, err);
}

char *speed_text(struct motion motion, char text[SPEED_TEXT_SIZE])
{
    const int64_t x = llabs(motion.displacement.x), y = llabs(motion.displacement.y);
    const int64_t common = gcd64(gcd64(x, y), motion.period);
    const int64_t major = max64(x, y) / common, minor = min64(x, y) / common;
    const int64_t period = motion.period / common;
    int length = 0;
    if (minor != 0 && minor != major)
        length = snprintf(text, SPEED_TEXT_SIZE, "(%" PRId64 ",%" PRId64 ")", major, minor);
    else if (major != 1)
        length = snprintf(text, SPEED_TEXT_SIZE, "%" PRId64, major);
    const char *direction = minor == 0 ? " orthogonal" : minor == major ? " diagonal" : "";
    const size_t room = SPEED_TEXT_SIZE - (size_t)length;
    if (period == 1)
        (void)snprintf(text + length, room, "c%s", direction);
    else
        (void)snprintf(text + length, room, "c/%" PRId64 "%s", period, direction);
    return text;
}
