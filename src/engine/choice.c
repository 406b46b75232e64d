/* Of the predictable engines (see ops.h), the one with the lowest estimated cost runs. Memoizing
 * engines get trials instead: real stretches of the run, of growing length, that together take a
 * small share of the time. An engine on trial stays for as long as it keeps up with the speed that
 * was measured without it. While it stays, variant_trial.c may replace it by its variant. */
#include "engine/choice.h"

#include <math.h>

/* In seconds. */
#define MIN_REVIEW_INTERVAL 2e-4
#define MIN_TRIAL 1.5e-3
#define MIN_MEMOIZING_STEP 3e-6 /* even one whose parts are all known already */
#define START_UP 5e-3           /* the program takes this long anyway, so it counts as time spent */

/* The usual seconds for loading a live cell, and for an engine_cost of 1. They stand in for what
 * has not been measured. */
#define USUAL_LOAD 1.5e-8
#define USUAL_COST 1e-11

/* The share of a run that trials may take: usually, and if the pattern is likely to repeat. */
#define TRIAL_SHARE 0.07
#define LIKELY_SHARE 0.35

/* One predictable engine replaces another only if it is faster by this factor. */
#define HYSTERESIS 1.2

/* Memoizing is far slower than stepping until the pattern has been through its periods. So it gains
 * little in advances shorter than the first of these, and seldom in runs shorter than the second.
 */
enum { SHORT_ADVANCE = 64, SHORT_RUN = 1 << 15 };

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

static bool is_variant(const struct choice *choice, enum engine_kind kind)
{
    return choice->kind != ENGINE_AUTO && choice->engines[choice->kind]->variant == kind;
}

static bool is_clear_of_edges(const struct pattern_summary *summary, int64_t margin)
{
    return margin == 0 || summary->edge_distance >= margin;
}

/* A run whose end is not known is expected to go on for as long again, times the factor by which
 * the pattern has grown. What keeps growing will not settle, and costs more to load the longer a
 * trial is put off. */
static double generations_left(const struct choice *choice, const struct pattern *pattern)
{
    double left = (double)(choice->last_generation - pattern->generation);
    if (choice->last_generation == 0)
        left = (double)(pattern->generation - choice->first_generation) *
               fmax(choice->noted_population / fmax(choice->tried_population, 1), 1);
    return fmax(left, (double)(choice->target - pattern->generation));
}

/* Loading goes by blocks, so it costs less for each live cell where they are crowded. */
static double load_seconds(const struct pattern_summary *summary)
{
    const double area = (double)rect_width(summary->bounds) * (double)rect_height(summary->bounds);
    return USUAL_LOAD * fmin(summary->population, area / 32);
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
            all_timed &= choice->cost_seconds[kind] > 0;
        }
    }
    /* Measured times can be compared only with each other. */
    for (size_t i = 0; all_timed && i < count; i++)
        candidates[i].cost.unit_cost *= choice->cost_seconds[candidates[i].kind];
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
        if (is_memoizing(choice, kind) && !choice->engines[kind]->only_after_stall &&
            is_usable(choice, pattern, kind) &&
            is_clear_of_edges(summary, 2 * choice->engines[kind]->edge_margin) &&
            (next == ENGINE_AUTO || choice->failed_trials[kind] < choice->failed_trials[next]))
            next = kind;
    return next;
}

static void start_trial(struct choice *choice, double seconds)
{
    choice->trial_seconds = seconds;
    choice->trial_baseline = 0;
    choice->give_up_at = choice->now + seconds;
}

/* A change counts only if it is more than the sway of a machine whose parts oscillate. */
static void note_population(struct choice *choice, double population)
{
    const double before = choice->noted_population;
    if (fabs(population - before) <= before / 16)
        return;
    choice->population_fell = population < before;
    choice->noted_population = population;
    choice->population_changed_at = choice->now - choice->lost_to_trials;
}

/* How long a trial may take now. Trials get their share of the whole run in advance, but the run
 * may be cut short, so they never get far ahead of the time spent without them. */
static double trial_allowance(const struct choice *choice, double generations, double seconds_left)
{
    const double spent = choice->now - choice->lost_to_trials;
    const bool is_steady = spent > 2 * choice->population_changed_at + START_UP;
    const double share = is_steady && generations >= SHORT_RUN ? LIKELY_SHARE : TRIAL_SHARE;
    double whole_run = spent + seconds_left;
    /* While a soup dies down its generations get cheaper, so `seconds_left` is too high. */
    if ((choice->population_fell && !is_steady) || choice->advance_length < SHORT_ADVANCE)
        whole_run = spent;
    const double all_trials = fmin(share * whole_run, 3 * (spent + START_UP));
    return fmin(all_trials - choice->lost_to_trials, 2 * share * seconds_left);
}

/* Starts a trial if one is due, and tells whether it did. The running engine takes `seconds_each`
 * for a generation. */
static bool consider_trial(struct choice *choice, const struct pattern *pattern,
                           const struct pattern_summary *summary, double seconds_each,
                           double seconds_left)
{
    if (seconds_each * (double)choice->advance_length < MIN_MEMOIZING_STEP)
        return false;
    /* An engine that has been loaded again is many times slower until what is at rest has fallen
     * asleep. A trial judged by that speed would be too long, and could win. */
    if (choice->trial_baseline > 0 &&
        choice->now - choice->switched_at < 2 * MIN_TRIAL + 4 * choice->switch_seconds)
        return false;
    double seconds = trial_allowance(choice, generations_left(choice, pattern), seconds_left);
    const double switching = fmax(choice->switch_seconds, load_seconds(summary));
    /* The last trial may have been judged against a speed that this engine does not reach. */
    if (choice->trial_baseline > 0 && choice->baseline > 2 * choice->trial_baseline)
        seconds = choice->trial_seconds;
    else if (seconds < fmax(choice->lost_to_trials / 2, MIN_TRIAL + 3 * switching))
        return false;
    start_trial(choice, seconds);
    /* The first step is what the running engine would do in an eighth of the trial. */
    choice->first_exponent = ilogb(fmax(seconds / 8 / seconds_each, 16));
    return true;
}

/* Whether the cells are sure to fit into an engine that stores each of them. */
static bool fits_uncompressed(const struct engine_context *ctx,
                              const struct pattern_summary *summary)
{
    const double worst_bytes_per_cell = 64;
    return summary->population * worst_bytes_per_cell <= (double)ctx->budget->limit;
}

/* Extends the trial whenever the engine would finish the run sooner than a predictable one. If the
 * trial has run out instead, this records it as failed. */
static bool memoizing_should_stay(struct choice *choice, const struct engine_context *ctx,
                                  const struct pattern_summary *summary)
{
    const struct engine_ops *ops = choice->engines[choice->kind];
    if (!is_clear_of_edges(summary, ops->edge_margin))
        return false;
    if (choice->ran_out_of_memory[choice_default(choice, ctx->pattern)] ||
        !fits_uncompressed(ctx, summary))
        choice->give_up_at = INFINITY;
    const double generations = generations_left(choice, ctx->pattern);
    const double baseline_seconds =
        load_seconds(summary) + summary->population * choice->baseline * generations;
    if (generations <= ops->pace(ctx).rate * baseline_seconds)
        choice->give_up_at =
            choice->now + fmax(choice->trial_seconds, choice->now - choice->switched_at);
    if (choice->now < choice->give_up_at)
        return true;
    const double seconds = choice->now - choice->switched_at + 2 * choice->switch_seconds;
    const double cell_generations =
        (double)(ctx->pattern->generation - choice->switched_generation) * summary->population;
    choice->trial_baseline = seconds / fmax(cell_generations, 1);
    choice->lost_to_trials +=
        fmax(seconds - cell_generations * choice->baseline, choice->trial_seconds / 2);
    choice->failed_trials[choice->kind]++;
    choice->tried_population = summary->population;
    return false;
}

/* The running engine, which is a memoizing one, or its variant. */
static enum engine_kind review_variants(struct choice *choice, const struct engine_context *ctx)
{
    const struct engine_ops *ops = choice->engines[choice->kind];
    if (ops->variant == ENGINE_AUTO || !is_usable(choice, ctx->pattern, ops->variant))
        return choice->kind;
    const struct engine_pace pace = ops->pace(ctx);
    const double seconds_left = fmin(generations_left(choice, ctx->pattern) / fmax(pace.rate, 1e-9),
                                     choice->seconds_to_deadline);
    /* The trial must be over before a predictable engine could be brought back for its sake. */
    const double max_trial =
        choice->advance_length > SHORT_ADVANCE ? (choice->give_up_at - choice->now) / 2 : 0;
    choice->first_exponent = variant_trial_review(
        &choice->variant_trial,
        (struct variant_review){pace, choice->now, choice->now - choice->switched_at, seconds_left,
                                max_trial});
    return choice->first_exponent > 0 ? ops->variant : choice->kind;
}

/* Times the predictable engine that is running, and sets *kind if another should take over. */
static enum status review_predictable(struct choice *choice, const struct engine_context *ctx,
                                      const struct pattern_summary *summary, enum engine_kind *kind,
                                      struct error *err)
{
    const struct pattern *pattern = ctx->pattern;
    const double generations = (double)(pattern->generation - choice->reviewed_generation);
    const double seconds_each = (choice->now - choice->reviewed_at) / fmax(generations, 1);
    const double seconds_left =
        fmin(seconds_each * generations_left(choice, pattern), choice->seconds_to_deadline);
    choice->baseline = seconds_each / fmax(summary->population, 1);
    /* An engine's first steps are slower than the rest, so no decision rests on them. */
    if (choice->reviewed_at == choice->switched_at)
        return STATUS_OK;
    const struct engine_cost cost = choice->engines[choice->kind]->cost(ctx, summary, true);
    if (generations > 0 && cost.units > 0)
        choice->cost_seconds[choice->kind] = seconds_each / (cost.units * cost.unit_cost);
    const enum engine_kind next = next_to_try(choice, pattern, summary);
    if (next != ENGINE_AUTO && consider_trial(choice, pattern, summary, seconds_each, seconds_left))
        *kind = next;
    else if (fmin(choice->now - choice->switched_at, seconds_left) >= 4 * choice->switch_seconds)
        return choose_predictable(choice, ctx, summary, kind, err);
    return STATUS_OK;
}

/* The time that the best predictable engine is expected to take for a generation. */
static enum status estimate_generation(const struct choice *choice,
                                       const struct engine_context *ctx,
                                       const struct pattern_summary *summary, double *seconds,
                                       struct error *err)
{
    struct candidate candidates[ENGINE_KINDS];
    const size_t count = list_candidates(choice, ctx, summary, candidates);
    *seconds = INFINITY;
    for (struct candidate *each = candidates; each < candidates + count; each++) {
        const struct engine_ops *ops = choice->engines[each->kind];
        double units = each->cost.units;
        if (ops->sample_units)
            TRY(ops->sample_units(ctx, summary, &units, err));
        /* Samples of a large machine can miss all of its moving parts. */
        units = fmax(units, each->cost.units / 64);
        *seconds = fmin(*seconds, USUAL_COST * units * each->cost.unit_cost);
    }
    return STATUS_OK;
}

/* Cells that are in a memoizing engine's form, as from a macrocell file, are likely to repeat. They
 * begin with its trial, which is judged against an estimate. */
static enum status choose_first(struct choice *choice, const struct engine_context *ctx,
                                const struct pattern_summary *summary, enum engine_kind *kind,
                                struct error *err)
{
    choice->first_generation = ctx->pattern->generation;
    choice->tried_population = summary->population;
    *kind = next_to_try(choice, ctx->pattern, summary);
    if (*kind == ENGINE_AUTO || !choice->engines[*kind]->is_native(ctx->pattern->cells))
        return choose_predictable(choice, ctx, summary, kind, err);
    double seconds_each = INFINITY;
    if (fits_uncompressed(ctx, summary))
        TRY(estimate_generation(choice, ctx, summary, &seconds_each, err));
    /* The usual costs are those of a pattern that fits into the cache. */
    choice->baseline = 2 * seconds_each / fmax(summary->population, 1);
    double generations = generations_left(choice, ctx->pattern);
    if (choice->advance_length < SHORT_ADVANCE)
        generations = fmin(generations, SHORT_ADVANCE);
    const double whole_run = fmin(seconds_each * generations, choice->seconds_to_deadline);
    start_trial(choice, MIN_TRIAL + 4 * load_seconds(summary) + LIKELY_SHARE * whole_run);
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
    if (choice->variant_trial.to_beat.rate > 0)
        choice->next_review = fmin(choice->next_review, choice->variant_trial.give_up_at);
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
    note_population(choice, summary.population);
    *kind = choice->kind;
    if (choice->kind == ENGINE_AUTO)
        TRY(choose_first(choice, ctx, &summary, kind, err));
    else if (!is_memoizing(choice, choice->kind))
        TRY(review_predictable(choice, ctx, &summary, kind, err));
    else if (memoizing_should_stay(choice, ctx, &summary))
        *kind = review_variants(choice, ctx);
    else
        TRY(choose_predictable(choice, ctx, &summary, kind, err));
    /* Waiting 50 times as long as this review took keeps reviews to 2% of the time. */
    schedule_review(choice, pattern, 50 * (choice->cpu_clock() - start));
    return STATUS_OK;
}

enum engine_kind choice_fall_back(struct choice *choice, const struct pattern *pattern,
                                  enum engine_kind failed)
{
    choice->ran_out_of_memory[failed] = true;
    choice->variant_trial.to_beat.rate = 0;
    if (choice->kind != ENGINE_AUTO && !choice->ran_out_of_memory[choice->kind])
        return choice->kind;
    const struct engine_ops *ops = choice->engines[failed];
    if (ops->only_after_stall && is_usable(choice, pattern, ops->variant))
        return ops->variant;
    choice->give_up_at = INFINITY;
    const enum engine_kind default_kind = choice_default(choice, pattern);
    if (!choice->ran_out_of_memory[default_kind])
        return default_kind;
    /* On the plane only a memoizing engine can need less, since it stores what repeats once. */
    const bool has_edges = grid_has_edges(&pattern->grid);
    FOR_EACH_ENGINE (kind)
        if (is_usable(choice, pattern, kind) && !choice->engines[kind]->only_after_stall &&
            (has_edges ? choice->engines[kind]->edge_margin == 0 : is_memoizing(choice, kind)))
            return kind;
    return ENGINE_AUTO;
}

void choice_switched(struct choice *choice, const struct pattern *pattern, enum engine_kind kind,
                     double seconds)
{
    choice->first_exponent = 0;
    /* Against the predictable engines, two variants count as one. */
    if (is_variant(choice, kind)) {
        choice->kind = kind;
        return;
    }
    choice->variant_trial = (struct variant_trial){0};
    /* An engine that left only because of an edge has not failed, and may soon be tried again. */
    if (is_memoizing(choice, choice->kind) && choice->now < choice->give_up_at)
        choice->trial_seconds = choice->lost_to_trials = 0;
    choice->kind = kind;
    choice->give_up_at += seconds;
    choice->now += seconds;
    choice->switched_at = choice->now;
    choice->switched_generation = pattern->generation;
    choice->switch_seconds = seconds;
    schedule_review(choice, pattern, seconds);
}
