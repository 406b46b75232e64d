/* Of the predictable engines (see ops.h), the one with the lowest estimated cost runs. Memoizing
 * engines get trials instead: real stretches of the run, each at least twice as long as the last,
 * that together take a small share of the time. An engine on trial stays for as long as it keeps up
 * with the speed that was measured without it. */
#include "engine/choice.h"

#include <math.h>

/* In seconds. */
#define MIN_REVIEW_INTERVAL 2e-4
#define MIN_TREND_TIME 1e-2 /* before this, no population counts as steady */
#define MIN_TRIAL 1.5e-3
#define LOAD_SECONDS_PER_CELL 1.5e-8
#define USUAL_BASELINE 4e-10 /* stands in for choice.baseline until that is measured */

/* The share of the time that trials may take: usually, and once the population is steady. */
#define TRIAL_SHARE 0.07
#define STEADY_SHARE 0.35

/* One predictable engine replaces another only if it is faster by this factor. */
#define HYSTERESIS 1.2

/* Memoizing gains little if the caller asks for fewer generations than this at a time. */
enum { MIN_ADVANCE_TO_MEMOIZE = 64 };

#define FOR_EACH_ENGINE(kind)                                                                      \
    for (enum engine_kind kind = ENGINE_AUTO + 1; (kind) < ENGINE_KINDS; (kind)++)

int64_t edge_distance(const struct grid *grid, struct rect bounds)
{
    const struct rect inside = grid_rect(grid);
    int64_t distance = MAX_GENERATION;
    if (grid->size.width != 0 && !rect_is_empty(bounds))
        distance = min64(bounds.left - inside.left, inside.right - bounds.right);
    if (grid->size.height != 0 && !rect_is_empty(bounds))
        distance = min64(distance, min64(bounds.top - inside.top, inside.bottom - bounds.bottom));
    return distance;
}

static bool is_memoizing(const struct choice *choice, enum engine_kind kind)
{
    return kind != ENGINE_AUTO && !choice->engines[kind]->cost;
}

static bool is_usable(const struct choice *choice, const struct pattern *pattern,
                      enum engine_kind kind)
{
    return !choice->ran_out_of_memory[kind] && engine_supports(choice->engines[kind], pattern);
}

static bool is_clear_of_edges(const struct pattern_summary *summary, int64_t margin)
{
    return margin == 0 || summary->edge_distance >= margin;
}

static double generations_left(const struct choice *choice, const struct pattern *pattern)
{
    return (double)(choice->last_generation - pattern->generation);
}

enum engine_kind choice_default(const struct choice *choice, const struct pattern *pattern)
{
    FOR_EACH_ENGINE (kind)
        if (!is_memoizing(choice, kind) && engine_supports(choice->engines[kind], pattern))
            return kind;
    return ENGINE_AUTO;
}

struct candidate {
    enum engine_kind kind;
    struct engine_cost cost;
};

/* Lists the predictable engines that could run now, and returns their number. The default engine
 * is always among them. */
static size_t list_candidates(const struct choice *choice, const struct engine_context *ctx,
                              const struct pattern_summary *summary, struct candidate *candidates)
{
    const enum engine_kind default_kind = choice_default(choice, ctx->pattern);
    size_t count = 0;
    bool all_timed = true;
    FOR_EACH_ENGINE (kind) {
        if (is_memoizing(choice, kind) ||
            (kind != default_kind && !is_usable(choice, ctx->pattern, kind)))
            continue;
        const struct engine_ops *ops = choice->engines[kind];
        const struct engine_cost cost = ops->cost(ctx, summary, kind == choice->kind);
        const bool fits = kind == choice->kind || cost.bytes < (double)budget_left(ctx->budget);
        if (kind == default_kind || (fits && is_clear_of_edges(summary, ops->edge_margin))) {
            candidates[count++] = (struct candidate){kind, cost};
            all_timed &= choice->unit_seconds[kind] > 0;
        }
    }
    /* Measured times can be compared only with each other. */
    for (size_t i = 0; all_timed && i < count; i++)
        candidates[i].cost.unit_cost = choice->unit_seconds[candidates[i].kind];
    return count;
}

static enum engine_kind cheapest(const struct choice *choice, const struct candidate *candidates,
                                 size_t count)
{
    enum engine_kind best = ENGINE_AUTO;
    double lowest = INFINITY;
    for (const struct candidate *each = candidates; each < candidates + count; each++) {
        const double cost =
            each->cost.units * each->cost.unit_cost / (each->kind == choice->kind ? HYSTERESIS : 1);
        if (cost < lowest) {
            lowest = cost;
            best = each->kind;
        }
    }
    return best;
}

/* The cost of an engine that is not running may be only an upper bound, which sample_units can
 * lower. That call is skipped for an engine that is the cheapest even so, and for one that has run
 * out of memory before. */
static enum status choose_predictable(const struct choice *choice, const struct engine_context *ctx,
                                      const struct pattern_summary *summary, enum engine_kind *kind,
                                      struct error *err)
{
    struct candidate candidates[ENGINE_KINDS];
    const size_t count = list_candidates(choice, ctx, summary, candidates);
    const enum engine_kind best_by_bound = cheapest(choice, candidates, count);
    for (struct candidate *each = candidates; each < candidates + count; each++) {
        const struct engine_ops *ops = choice->engines[each->kind];
        if (ops->sample_units && each->kind != best_by_bound && each->kind != choice->kind &&
            !choice->ran_out_of_memory[each->kind])
            TRY(ops->sample_units(ctx, summary, &each->cost.units, err));
    }
    *kind = cheapest(choice, candidates, count);
    return STATUS_OK;
}

/* The memoizing engine that is next in turn for a trial, or ENGINE_AUTO if none can run. */
static enum engine_kind next_to_try(const struct choice *choice, const struct pattern *pattern,
                                    const struct pattern_summary *summary)
{
    enum engine_kind next = ENGINE_AUTO;
    FOR_EACH_ENGINE (kind)
        if (is_memoizing(choice, kind) && is_usable(choice, pattern, kind) &&
            is_clear_of_edges(summary, 2 * choice->engines[kind]->edge_margin) &&
            (next == ENGINE_AUTO || choice->failed_trials[kind] < choice->failed_trials[next]))
            next = kind;
    return next;
}

static void start_trial(struct choice *choice, double seconds)
{
    choice->trial_seconds = seconds;
    choice->give_up_at = choice->now + seconds;
}

enum trend { TREND_FALLING, TREND_UNCLEAR, TREND_STEADY };

/* Compares the population with two earlier samples, taken at least a tenth of the run apart. */
static enum trend find_trend(struct choice *choice, double population)
{
    const double older = choice->populations[0], newer = choice->populations[1];
    if (choice->now >= 1.1 * choice->population_noted_at) {
        choice->populations[0] = newer;
        choice->populations[1] = population;
        choice->population_noted_at = choice->now;
    }
    const double drift = fmax(fabs(population - older), fabs(population - newer));
    if (choice->now < MIN_TREND_TIME && population < choice->first_population / 2)
        return TREND_FALLING;
    if (choice->now >= MIN_TREND_TIME && drift < 0.02 * population)
        return TREND_STEADY;
    return population < 0.98 * fmax(older, newer) ? TREND_FALLING : TREND_UNCLEAR;
}

/* How long a trial may take now. Trials get a share of the time spent so far or, in advance, of the
 * time expected to remain. The latter is limited to a multiple of the time spent. */
static double trial_allowance(struct choice *choice, double population, double seconds_left,
                              bool is_default)
{
    const enum trend trend = find_trend(choice, population);
    double multiple = 3;
    /* Another predictable engine beats the default one only on chaotic patterns, where memoizing is
     * slow. So while such an engine runs, a long trial is given only if the time left is at least
     * 100 times the time spent. */
    if (!is_default && seconds_left < 100 * choice->now)
        multiple = 0.3;
    /* While a soup dies down its generations get cheaper, so `seconds_left` is too high. */
    if (trend == TREND_FALLING ||
        (choice->advance_length < MIN_ADVANCE_TO_MEMOIZE && seconds_left < 1))
        multiple = 0;
    const double share = trend == TREND_STEADY ? STEADY_SHARE : TRIAL_SHARE;
    const double in_advance = fmin(share * seconds_left, multiple * (choice->now + 5e-3));
    const double earned = TRIAL_SHARE * fmin(choice->now, 2 * seconds_left);
    return fmax(in_advance, earned) - choice->lost_to_trials;
}

/* Starts a trial if one is due, and tells whether it did. */
static bool consider_trial(struct choice *choice, const struct pattern *pattern, double population,
                           double seconds_left)
{
    const bool is_default = choice->kind == choice_default(choice, pattern);
    const double seconds = trial_allowance(choice, population, seconds_left, is_default);
    const double switching = fmax(choice->switch_seconds, LOAD_SECONDS_PER_CELL * population);
    /* The default engine speeds up once it has found which areas have settled, so it gets some time
     * between trials to do that. */
    const bool too_soon =
        is_default && choice->now - choice->switched_at < choice->trial_seconds / 2;
    if (too_soon || seconds < fmax(2 * choice->trial_seconds, MIN_TRIAL + 3 * switching))
        return false;
    start_trial(choice, seconds);
    /* The first step is what the running engine would do in an eighth of the trial. */
    choice->first_exponent =
        ilogb(fmax(seconds / 8 / seconds_left * generations_left(choice, pattern), 16));
    return true;
}

/* Extends the trial whenever the engine would finish the run sooner than a predictable one. If the
 * trial has run out instead, this records it as failed. */
static bool memoizing_should_stay(struct choice *choice, const struct engine_context *ctx,
                                  const struct pattern_summary *summary)
{
    const double worst_bytes_per_cell = 64;
    const struct engine_ops *ops = choice->engines[choice->kind];
    if (!is_clear_of_edges(summary, ops->edge_margin))
        return false;
    /* The pattern may fit into no other engine. */
    if (choice->ran_out_of_memory[choice_default(choice, ctx->pattern)] ||
        summary->population * worst_bytes_per_cell > (double)ctx->budget->limit)
        choice->give_up_at = INFINITY;
    const double generations = generations_left(choice, ctx->pattern);
    const double baseline_seconds =
        summary->population * (LOAD_SECONDS_PER_CELL + choice->baseline * generations);
    if (generations <= ops->rate(ctx) * baseline_seconds)
        choice->give_up_at =
            choice->now + fmax(choice->trial_seconds, choice->now - choice->switched_at);
    if (choice->now < choice->give_up_at)
        return true;
    choice->lost_to_trials += choice->trial_seconds + 2 * choice->switch_seconds;
    choice->failed_trials[choice->kind]++;
    return false;
}

/* Times the predictable engine that is running, and sets *kind if another should take over. */
static enum status review_predictable(struct choice *choice, const struct engine_context *ctx,
                                      const struct pattern_summary *summary, enum engine_kind *kind,
                                      struct error *err)
{
    const struct pattern *pattern = ctx->pattern;
    const double generations = (double)(pattern->generation - choice->reviewed_generation);
    const double seconds_each = (choice->now - choice->reviewed_at) / fmax(generations, 1);
    const double seconds_left = seconds_each * generations_left(choice, pattern);
    choice->baseline = seconds_each / fmax(summary->population, 1);
    /* An engine's first steps are slower than the rest, so no decision rests on them. */
    if (choice->reviewed_at == choice->switched_at)
        return STATUS_OK;
    const double units = choice->engines[choice->kind]->cost(ctx, summary, true).units;
    if (generations > 0 && units > 0)
        choice->unit_seconds[choice->kind] = seconds_each / units;
    const enum engine_kind next = next_to_try(choice, pattern, summary);
    if (next != ENGINE_AUTO && consider_trial(choice, pattern, summary->population, seconds_left))
        *kind = next;
    else if (fmin(choice->now - choice->switched_at, seconds_left) >= 4 * choice->switch_seconds)
        return choose_predictable(choice, ctx, summary, kind, err);
    return STATUS_OK;
}

/* Cells that are in a memoizing engine's form, as from a macrocell file, begin with its trial. */
static enum status choose_first(struct choice *choice, const struct engine_context *ctx,
                                const struct pattern_summary *summary, enum engine_kind *kind,
                                struct error *err)
{
    choice->first_population = summary->population;
    *kind = next_to_try(choice, ctx->pattern, summary);
    if (*kind == ENGINE_AUTO || !choice->engines[*kind]->is_native(ctx->pattern->cells))
        return choose_predictable(choice, ctx, summary, kind, err);
    choice->baseline = USUAL_BASELINE;
    const double share = TRIAL_SHARE * USUAL_BASELINE * generations_left(choice, ctx->pattern);
    start_trial(choice, MIN_TRIAL + summary->population * (4 * LOAD_SECONDS_PER_CELL + share));
    return STATUS_OK;
}

static void schedule_review(struct choice *choice, const struct pattern *pattern, double min_wait)
{
    choice->reviewed_at = choice->now;
    choice->cpu_clock_at_review = choice->cpu_clock();
    choice->reviewed_generation = pattern->generation;
    choice->next_review =
        choice->now + fmax(MIN_REVIEW_INTERVAL + (choice->now - choice->switched_at) / 8, min_wait);
    if (is_memoizing(choice, choice->kind))
        choice->next_review = fmin(choice->next_review, choice->give_up_at);
}

bool choice_review_is_due(struct choice *choice)
{
    /* Reading the CPU clock takes a system call, so the wall clock is asked first. */
    if (choice->now < choice->next_review)
        return false;
    const double worked = choice->cpu_clock() - choice->cpu_clock_at_review;
    choice->now = fmin(choice->now, choice->reviewed_at + worked);
    return choice->now >= choice->next_review;
}

enum status choice_review(struct choice *choice, const struct engine_context *ctx,
                          enum engine_kind *kind, struct error *err)
{
    const double start = choice->cpu_clock();
    const struct pattern *pattern = ctx->pattern;
    struct rect bounds;
    uint128 population;
    TRY(cells_bounds(pattern->cells, &bounds, err));
    TRY(cells_population(pattern->cells, &population, err));
    const struct pattern_summary summary = {(double)population, bounds,
                                            edge_distance(&pattern->grid, bounds)};
    *kind = choice->kind;
    if (choice->kind == ENGINE_AUTO)
        TRY(choose_first(choice, ctx, &summary, kind, err));
    else if (!is_memoizing(choice, choice->kind))
        TRY(review_predictable(choice, ctx, &summary, kind, err));
    else if (!memoizing_should_stay(choice, ctx, &summary))
        TRY(choose_predictable(choice, ctx, &summary, kind, err));
    /* Waiting 50 times as long as this review took keeps reviews to 2% of the time. */
    schedule_review(choice, pattern, 50 * (choice->cpu_clock() - start));
    return STATUS_OK;
}

enum engine_kind choice_fall_back(struct choice *choice, const struct pattern *pattern,
                                  enum engine_kind failed)
{
    choice->ran_out_of_memory[failed] = true;
    if (choice->kind != ENGINE_AUTO && !choice->ran_out_of_memory[choice->kind])
        return choice->kind;
    choice->give_up_at = INFINITY;
    const enum engine_kind default_kind = choice_default(choice, pattern);
    if (!choice->ran_out_of_memory[default_kind])
        return default_kind;
    /* On the plane only a memoizing engine can need less, since it stores what repeats once. */
    const bool has_edges = grid_has_edges(&pattern->grid);
    FOR_EACH_ENGINE (kind)
        if (is_usable(choice, pattern, kind) &&
            (has_edges ? choice->engines[kind]->edge_margin == 0 : is_memoizing(choice, kind)))
            return kind;
    return ENGINE_AUTO;
}

void choice_switched(struct choice *choice, const struct pattern *pattern, enum engine_kind kind,
                     double seconds)
{
    /* An engine that left only because of an edge has not failed, and may soon be tried again. */
    if (is_memoizing(choice, choice->kind) && choice->now < choice->give_up_at)
        choice->trial_seconds = choice->lost_to_trials = 0;
    choice->kind = kind;
    choice->first_exponent = 0;
    choice->give_up_at += seconds;
    choice->now += seconds;
    choice->switched_at = choice->now;
    choice->switch_seconds = seconds;
    schedule_review(choice, pattern, seconds);
}
