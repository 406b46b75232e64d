/* The costs of the dense and tile engines follow from the pattern's area and activity, so those
 * decide between the two. What the hash engine costs cannot be foreseen, so it gets trials: real
 * stretches of the run, each longer than the last, that together take a small share of the time.
 * It stays for as long as it keeps up with the rate that was measured without it. */
#include "engine/choice.h"

#include <math.h>

#include "base/clock.h"
#include "engine/tiles/activity.h"

/* In seconds. */
#define FIRST_REVIEW 2e-4
#define YOUTH 1e-2 /* too early to tell a trend from chance */
#define SHORTEST_TRIAL 1.5e-3
#define LOAD_PER_CELL 1.5e-8
#define USUAL_COST_PER_CELL 4e-10

/* The hash engine gains little on a run that is read more often than this. */
enum { FEWEST_TO_BE_BOLD = 64 };

#define TRIAL_SHARE 0.07
#define STEADY_SHARE 0.35
/* Dense and tiles take over from each other only for this much gain. */
#define HYSTERESIS 1.2

/* One generation of one tile, in cell updates of the dense engine, until both are measured. */
#define TILE_COST 2400.0

struct facts {
    double population, generations_left;
    struct rect bounds;
    int64_t clearance;
};

int64_t edge_clearance(const struct grid *grid, struct rect bounds)
{
    const struct rect inside = grid_rect(grid);
    int64_t clearance = MAX_GENERATION;
    if (grid->size.width != 0 && !rect_is_empty(bounds))
        clearance = min64(bounds.left - inside.left, inside.right - bounds.right);
    if (grid->size.height != 0 && !rect_is_empty(bounds))
        clearance = min64(clearance, min64(bounds.top - inside.top, inside.bottom - bounds.bottom));
    return clearance;
}

static enum status dense_or_tiles(const struct choice *choice, const struct engine_context *ctx,
                                  const struct facts *facts, enum engine_kind *kind,
                                  struct error *err)
{
    const double area = dense_area(ctx, facts->bounds);
    /* At an edge, tiles go one generation at a time, and those along it never sleep. */
    const bool at_edge = facts->clearance < TILE_SIDE;
    const double *measured = choice->unit_cost;
    const double cost = measured[ENGINE_TILES] > 0 && measured[ENGINE_DENSE] > 0
                            ? measured[ENGINE_TILES] / measured[ENGINE_DENSE]
                            : TILE_COST * (at_edge ? 6 : 1);
    const bool fits = choice->kind == ENGINE_DENSE || area / 4 < (double)budget_left(ctx->budget);
    *kind = ENGINE_TILES;
    if (choice->ruled_out[ENGINE_DENSE] || !fits || area > facts->population * cost)
        return STATUS_OK;
    double awake = 0;
    if (choice->kind == ENGINE_TILES)
        awake = (double)tiles_awake(ctx->pattern->cells);
    else
        TRY(activity_estimate(ctx, facts->bounds, &awake, err));
    if (at_edge && choice->kind != ENGINE_TILES)
        awake += fmin(facts->population, 4 * sqrt(area)) / TILE_SIDE;
    const double bias = choice->kind == ENGINE_TILES   ? HYSTERESIS
                        : choice->kind == ENGINE_DENSE ? 1 / HYSTERESIS
                                                       : 1;
    if (area * bias < awake * cost || choice->ruled_out[ENGINE_TILES])
        *kind = ENGINE_DENSE;
    return STATUS_OK;
}

static void start_trial(struct choice *choice, double length)
{
    choice->trial = length;
    choice->give_up_at = choice->now + length;
}

enum trend { COOLING, UNSETTLED, STEADY };

/* By the population now and at two earlier times, a tenth of the run or more apart. */
static enum trend find_trend(struct choice *choice, double population)
{
    const double older = choice->populations[0], newer = choice->populations[1];
    if (choice->now >= 1.1 * choice->population_noted_at) {
        choice->populations[0] = newer;
        choice->populations[1] = population;
        choice->population_noted_at = choice->now;
    }
    const double drift = fmax(fabs(population - older), fabs(population - newer));
    if (choice->now < YOUTH && population < choice->first_population / 2)
        return COOLING;
    if (choice->now >= YOUTH && drift < 0.02 * population)
        return STEADY;
    return population < 0.98 * fmax(older, newer) ? COOLING : UNSETTLED;
}

/* Trials may borrow from the time still to come. That is hard to foresee while a soup cools; and
 * once the population holds steady, a trial is likely to pay. */
static bool hash_deserves_trial(struct choice *choice, const struct facts *facts,
                                double seconds_left)
{
    const enum trend trend = find_trend(choice, facts->population);
    const bool timid = trend == COOLING || (choice->span < FEWEST_TO_BE_BOLD && seconds_left < 1);
    /* What suits the dense engine is mostly chaos: only a run that has barely begun bets. */
    const bool long_shot = choice->kind == ENGINE_DENSE && seconds_left < 100 * choice->now;
    const double boldness = timid ? 0 : long_shot ? 0.3 : 3;
    const double share = trend == STEADY ? STEADY_SHARE : TRIAL_SHARE;
    const double foreseen = fmin(share * seconds_left, boldness * (choice->now + 5e-3));
    const double length =
        fmax(foreseen, TRIAL_SHARE * fmin(choice->now, 2 * seconds_left)) - choice->lost_to_trials;
    const double switching = fmax(choice->switch_cost, LOAD_PER_CELL * facts->population);
    /* Tiles get a spell between trials, in which they may all fall asleep. */
    const bool in_spell =
        choice->kind == ENGINE_TILES && choice->now - choice->switched_at < choice->trial / 2;
    if (in_spell || length < fmax(2 * choice->trial, SHORTEST_TRIAL + 3 * switching))
        return false;
    start_trial(choice, length);
    choice->first_exponent = ilogb(fmax(length / 8 / seconds_left * facts->generations_left, 16));
    return true;
}

static bool hash_should_stay(struct choice *choice, const struct engine_context *ctx,
                             const struct facts *facts)
{
    const double worst_bytes_per_cell = 64;
    if (facts->clearance < HASH_CLEARANCE)
        return false;
    if (choice->ruled_out[ENGINE_TILES] ||
        facts->population * worst_bytes_per_cell > (double)ctx->budget->limit)
        choice->give_up_at = INFINITY;
    const double rival_seconds =
        facts->population * (LOAD_PER_CELL + choice->rival_cost * facts->generations_left);
    if (facts->generations_left <= ctx->pace.rate * rival_seconds)
        choice->give_up_at = choice->now + fmax(choice->trial, choice->now - choice->switched_at);
    if (choice->now < choice->give_up_at)
        return true;
    choice->lost_to_trials += choice->trial + 2 * choice->switch_cost;
    return false;
}

static bool hash_is_possible(const struct choice *choice, const struct facts *facts)
{
    return !choice->ruled_out[ENGINE_HASH] && facts->clearance >= 2 * HASH_CLEARANCE;
}

/* For when the dense or the tile engine is at work. */
static enum status judge_stepping(struct choice *choice, const struct engine_context *ctx,
                                  const struct facts *facts, enum engine_kind *kind,
                                  struct error *err)
{
    const double generations = (double)(ctx->pattern->generation - choice->reviewed_generation);
    const double seconds_each = (choice->now - choice->reviewed_at) / fmax(generations, 1);
    const double seconds_left = seconds_each * facts->generations_left;
    choice->rival_cost = seconds_each / fmax(facts->population, 1);
    *kind = choice->kind;
    /* An engine's first steps are slow, with cold memory and every tile awake. */
    if (choice->reviewed_at == choice->switched_at)
        return STATUS_OK;
    const double units = choice->kind == ENGINE_DENSE ? dense_area(ctx, facts->bounds)
                                                      : (double)tiles_awake(ctx->pattern->cells);
    if (generations > 0 && units > 0)
        choice->unit_cost[choice->kind] = seconds_each / units;
    if (hash_is_possible(choice, facts) && hash_deserves_trial(choice, facts, seconds_left))
        *kind = ENGINE_HASH;
    else if (fmin(choice->now - choice->switched_at, seconds_left) >= 4 * choice->switch_cost)
        return dense_or_tiles(choice, ctx, facts, kind, err);
    return STATUS_OK;
}

static enum status decide(struct choice *choice, const struct engine_context *ctx,
                          const struct facts *facts, enum engine_kind *kind, struct error *err)
{
    if (choice->kind == ENGINE_DENSE || choice->kind == ENGINE_TILES)
        return judge_stepping(choice, ctx, facts, kind, err);
    *kind = ENGINE_HASH;
    if (choice->kind == ENGINE_HASH && hash_should_stay(choice, ctx, facts))
        return STATUS_OK;
    if (choice->kind == ENGINE_AUTO && hash_is_possible(choice, facts) &&
        cells_tree(ctx->pattern->cells)) {
        choice->rival_cost = USUAL_COST_PER_CELL;
        const double share = TRIAL_SHARE * USUAL_COST_PER_CELL * facts->generations_left;
        start_trial(choice, SHORTEST_TRIAL + facts->population * (4 * LOAD_PER_CELL + share));
        return STATUS_OK;
    }
    return dense_or_tiles(choice, ctx, facts, kind, err);
}

static void schedule_review(struct choice *choice, const struct engine_context *ctx,
                            double least_wait)
{
    choice->reviewed_at = choice->now;
    choice->worked_at_review = seconds_worked();
    choice->reviewed_generation = ctx->pattern->generation;
    choice->next_review =
        choice->now + fmax(FIRST_REVIEW + (choice->now - choice->switched_at) / 8, least_wait);
    if (choice->kind == ENGINE_HASH)
        choice->next_review = fmin(choice->next_review, choice->give_up_at);
}

bool choice_review_is_due(struct choice *choice)
{
    if (choice->now < choice->next_review)
        return false;
    /* Other programs may have had some of the time. This clock is too dear to read always. */
    const double worked = seconds_worked() - choice->worked_at_review;
    choice->now = fmin(choice->now, choice->reviewed_at + worked);
    return choice->now >= choice->next_review;
}

enum status choice_review(struct choice *choice, const struct engine_context *ctx,
                          enum engine_kind *kind, struct error *err)
{
    const double start = seconds_worked();
    const struct pattern *pattern = ctx->pattern;
    struct facts facts = {.generations_left =
                              (double)(choice->last_generation - pattern->generation)};
    uint128 population;
    TRY(cells_bounds(pattern->cells, &facts.bounds, err));
    TRY(cells_population(pattern->cells, &population, err));
    facts.population = (double)population;
    if (choice->kind == ENGINE_AUTO)
        choice->first_population = facts.population;
    facts.clearance = edge_clearance(&pattern->grid, facts.bounds);
    TRY(decide(choice, ctx, &facts, kind, err));
    /* Reviews themselves may take a percent or two. */
    schedule_review(choice, ctx, 50 * (seconds_worked() - start));
    return STATUS_OK;
}

enum engine_kind choice_fall_back(struct choice *choice, const struct engine_context *ctx,
                                  enum engine_kind failed)
{
    choice->ruled_out[failed] = true;
    if (choice->kind != ENGINE_AUTO && !choice->ruled_out[choice->kind])
        return choice->kind;
    choice->give_up_at = INFINITY;
    if (!choice->ruled_out[ENGINE_TILES])
        return ENGINE_TILES;
    const enum engine_kind last = grid_has_edges(&ctx->pattern->grid) ? ENGINE_DENSE : ENGINE_HASH;
    return choice->ruled_out[last] ? ENGINE_AUTO : last;
}

void choice_switched(struct choice *choice, const struct engine_context *ctx, enum engine_kind kind,
                     double seconds)
{
    /* A hash engine that was not lagging, and left because of an edge, is welcome back. */
    if (choice->kind == ENGINE_HASH && choice->now < choice->give_up_at)
        choice->trial = choice->lost_to_trials = 0;
    choice->kind = kind;
    choice->first_exponent = 0;
    choice->give_up_at += seconds;
    choice->now += seconds;
    choice->switched_at = choice->now;
    choice->switch_cost = seconds;
    schedule_review(choice, ctx, seconds);
}
