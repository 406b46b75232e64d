/* Runs one engine at a time, and moves the pattern to another when the chooser
 * (choice.c) says so or memory runs out. */
#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "engine/choice.h"
#include "engine/cycle.h"

struct engine {
    struct engine_context ctx;
    const struct engine_ops *ops[ENGINE_KINDS];
    enum engine_kind forced; /* ENGINE_AUTO if the chooser decides */
    struct choice choice;
    double deadline;
    /* The cells that a memoizing engine has left, kept for its next trial. May be NULL. */
    struct cells *kept_cells;
    enum engine_kind kept_kind;
    struct cycle cycle;
    int64_t next_sample;        /* the generation at which to look for a cycle again */
    int64_t within_limit_until; /* no cell can pass MAX_COORDINATE before this generation */
    max_align_t state[];        /* enough for the engine_context.state of any engine */
};

static enum status check_forced(const struct engine_ops *ops, enum engine_kind kind,
                                const struct pattern *pattern, struct error *err)
{
    if (ops->edge_margin > 0 && grid_has_edges(&pattern->grid))
        return fail(err, STATUS_USAGE,
                    "the %s engine runs only on the unbounded plane; leave --engine out",
                    engine_name(kind));
    if (!engine_supports(ops, pattern))
        return fail(err, STATUS_USAGE,
                    "the %s engine cannot run this rule on this grid; leave --engine out",
                    engine_name(kind));
    return STATUS_OK;
}

enum status engine_new(struct engine **out, struct pattern *pattern,
                       const struct engine_options *options, struct error *err)
{
    *out = NULL;
    const struct engine_ops *ops[ENGINE_KINDS];
    engines_for(pattern->rule, ops);
    if (options->kind != ENGINE_AUTO)
        TRY(check_forced(ops[options->kind], options->kind, pattern, err));
    if (choice_default(&(struct choice){.engines = ops}, pattern) == ENGINE_AUTO)
        return fail(err, STATUS_BAD_INPUT, "this rule cannot run on this grid");
    size_t state_size = 0;
    for (enum engine_kind kind = ENGINE_AUTO + 1; kind < ENGINE_KINDS; kind++)
        state_size = max_size(state_size, ops[kind]->state_size);
    struct engine *engine = *out =
        budget_alloc(options->budget, 1, sizeof *engine + state_size, err);
    if (!engine)
        return STATUS_LIMIT;
    struct engine_context *ctx = &engine->ctx;
    ctx->pattern = pattern;
    ctx->kernel = options->kernel ? options->kernel : kernel_available(0);
    circuits_compile(&ctx->circuits, pattern->rule, ctx->kernel->rows->lookup_cost);
    ctx->pool = options->pool;
    ctx->budget = options->budget;
    ctx->watch = options->watch;
    ctx->deadline = INFINITY;
    ctx->state = engine->state;
    engine->forced = options->kind;
    memcpy(engine->ops, ops, sizeof ops);
    engine->choice.engines = engine->ops;
    engine->choice.cpu_clock = seconds_worked;
    engine->choice.last_generation = options->last_generation;
    engine->deadline = options->deadline > 0 ? options->deadline : INFINITY;
    engine->next_sample = pattern->generation + 4 * (int64_t)CYCLE_STRIDE;
    return STATUS_OK;
}

static void drop_kept_cells(struct engine *engine)
{
    cells_free(engine->kept_cells);
    engine->kept_cells = NULL;
}

void engine_free(struct engine *engine)
{
    if (!engine)
        return;
    drop_kept_cells(engine);
    cycle_release(&engine->cycle);
    budget_free(engine);
}

static enum status check_coordinates(struct engine *engine, struct error *err)
{
    const struct pattern *pattern = engine->ctx.pattern;
    if (pattern->generation <= engine->within_limit_until || grid_is_finite(&pattern->grid))
        return STATUS_OK;
    struct rect box;
    TRY(cells_bounds(pattern->cells, &box, err));
    const int64_t reach = max64(max64(-box.left, -box.top), max64(box.right, box.bottom) - 1);
    if (reach > MAX_COORDINATE)
        return fail_too_far(err);
    engine->within_limit_until =
        pattern->generation + (MAX_COORDINATE - reach) / rule_range(pattern->rule);
    return STATUS_OK;
}

static enum status load(struct engine *engine, enum engine_kind kind, struct cells **out,
                        struct error *err)
{
    const enum engine_kind kept_kind = engine->kept_kind;
    if (!engine->kept_cells || (kind != kept_kind && kind != engine->ops[kept_kind]->variant))
        return engine->ops[kind]->load(out, &engine->ctx, err);
    struct cells *kept = engine->kept_cells;
    engine->kept_cells = NULL;
    return cells_hand_over(out, kept, engine->ops[kind]->reload(kept, &engine->ctx, err));
}

/* Kept cells are only a saving in time, so they must not take memory that something else needs. */
static bool has_memory_to_spare(const struct budget *budget)
{
    return budget->used < budget->limit / 8;
}

/* Frees or keeps the cells of the engine that has been running. */
static void unload(struct engine *engine, struct cells *cells)
{
    const enum engine_kind kind = engine->choice.kind;
    if (kind != ENGINE_AUTO && engine->ops[kind]->reload &&
        has_memory_to_spare(engine->ctx.budget)) {
        drop_kept_cells(engine);
        engine->kept_cells = cells;
        engine->kept_kind = kind;
    } else {
        cells_free(cells);
    }
}

static enum status switch_to(struct engine *engine, enum engine_kind kind, struct error *err)
{
    if (kind == engine->choice.kind)
        return STATUS_OK;
    /* Loading would leave out the cells beyond the limit. */
    TRY(check_coordinates(engine, err));
    struct engine_context *ctx = &engine->ctx;
    const double start = seconds_worked();
    struct cells *cells;
    const enum status status = load(engine, kind, &cells, err);
    if (status == STATUS_STOPPED) /* review again on resuming, since no switch took place */
        engine->choice.next_review = 0;
    TRY(status);
    if (cells != ctx->pattern->cells)
        unload(engine, ctx->pattern->cells);
    ctx->pattern->cells = cells;
    choice_switched(&engine->choice, ctx->pattern, kind, seconds_worked() - start);
    if (ctx->watch.chose)
        ctx->watch.chose(ctx->watch.context, kind, ctx->pattern->generation);
    return STATUS_OK;
}

/* `status` is the result of loading or running the engine `kind`. If that ran out of memory, this
 * frees the kept cells, and then tries other engines until one fits. */
static enum status recover(struct engine *engine, enum engine_kind kind, enum status status,
                           struct error *err)
{
    while (status == STATUS_LIMIT && err->over_budget) {
        if (engine->kept_cells)
            drop_kept_cells(engine);
        else
            kind = choice_fall_back(&engine->choice, engine->ctx.pattern, kind);
        if (kind == ENGINE_AUTO)
            break;
        status = switch_to(engine, kind, err);
    }
    return status;
}

/* Each step of a memoizing engine goes over the whole pattern, however short the step is. So a
 * predictable engine first advances until the generations left are a multiple of the trial's first
 * step, which spares the trial a series of short steps. */
static enum status begin_trial(struct engine *engine, enum engine_kind on_trial, int64_t target,
                               struct error *err)
{
    struct engine_context *ctx = &engine->ctx;
    const int exponent = engine->choice.first_exponent;
    const int64_t remainder = (target - ctx->pattern->generation) % (INT64_C(1) << exponent);
    ctx->deadline = INFINITY;
    const enum engine_kind kind = engine->choice.kind;
    enum status status = STATUS_OK;
    if (engine->ops[kind]->cost && !grid_has_edges(&ctx->pattern->grid))
        status = engine->ops[kind]->advance(ctx, ctx->pattern->generation + remainder, err);
    if (status != STATUS_OK)
        return recover(engine, kind, status, err);
    status = switch_to(engine, on_trial, err);
    if (status == STATUS_OK)
        engine->ops[on_trial]->set_step(ctx, exponent);
    return recover(engine, on_trial, status, err);
}

static enum status review(struct engine *engine, int64_t target, struct error *err)
{
    enum engine_kind kind;
    engine->choice.seconds_to_deadline = fmax(engine->deadline - seconds_now(), 0);
    const enum status status = choice_review(&engine->choice, &engine->ctx, &kind, err);
    if (status == STATUS_OK && engine->ops[kind]->set_step && engine->choice.first_exponent > 0)
        return begin_trial(engine, kind, target, err);
    if (status == STATUS_OK)
        return recover(engine, kind, switch_to(engine, kind, err), err);
    if (!err->over_budget || engine->choice.kind == ENGINE_AUTO)
        return status;
    /* There was no memory for the review, so the running engine carries on. */
    engine->choice.next_review = 2 * engine->choice.now;
    return STATUS_OK;
}

/* Sets next_sample for a pattern on a grid with edges. If the running engine ignores edges, the
 * sample comes before the pattern can reach one, and the engine is replaced if one is already
 * near. */
static enum status plan_next_sample(struct engine *engine, struct error *err)
{
    const struct pattern *pattern = engine->ctx.pattern;
    int64_t interval = CYCLE_STRIDE;
    const int64_t margin = engine->ops[engine->choice.kind]->edge_margin;
    if (margin > 0) {
        struct rect bounds;
        TRY(cells_bounds(pattern->cells, &bounds, err));
        const int64_t distance = edge_distance(&pattern->grid, bounds);
        if (distance < margin)
            TRY(switch_to(engine, choice_default(&engine->choice, pattern), err));
        while (interval < distance / 2)
            interval *= 2;
    }
    engine->next_sample = cycle_next_sample(&engine->cycle, pattern->generation, interval);
    return STATUS_OK;
}

/* Skips whole periods if the pattern is known to repeat, and lowers *target to the next generation
 * at which the pattern is to be sampled. */
static enum status skip_periods(struct engine *engine, int64_t *target, struct error *err)
{
    struct pattern *pattern = engine->ctx.pattern;
    struct cycle *cycle = &engine->cycle;
    if (pattern->generation == engine->next_sample) {
        if (cycle->period == 0) {
            /* Lacking the memory to confirm a cycle is no error: the run is merely slower. */
            const enum status status = cycle_sample(cycle, pattern, engine->ctx.budget, err);
            if (status != STATUS_OK && !err->over_budget)
                return status;
        }
        TRY(plan_next_sample(engine, err));
    }
    if (cycle->period != 0) {
        const int64_t skipped = (*target - pattern->generation) / cycle->period * cycle->period;
        pattern->generation += skipped;
        engine->next_sample += skipped;
    }
    *target = min64(*target, engine->next_sample);
    return STATUS_OK;
}

static enum status advance_automatically(struct engine *engine, int64_t target, struct error *err)
{
    struct choice *choice = &engine->choice;
    struct engine_context *ctx = &engine->ctx;
    if (engine->kept_cells && !has_memory_to_spare(ctx->budget))
        drop_kept_cells(engine);
    if (choice_review_is_due(choice))
        TRY(review(engine, target, err));
    if (grid_has_edges(&ctx->pattern->grid))
        TRY(skip_periods(engine, &target, err));
    const double start = seconds_now();
    ctx->deadline = start + choice->next_review - choice->now;
    const enum status status = engine->ops[choice->kind]->advance(ctx, target, err);
    choice->now += seconds_now() - start;
    return recover(engine, choice->kind, status, err);
}

static enum status advance_some(struct engine *engine, int64_t target, struct error *err)
{
    if (engine->forced == ENGINE_AUTO)
        return advance_automatically(engine, target, err);
    TRY(switch_to(engine, engine->forced, err));
    return engine->ops[engine->forced]->advance(&engine->ctx, target, err);
}

enum status engine_advance(struct engine *engine, int64_t generation, struct error *err)
{
    struct engine_context *ctx = &engine->ctx;
    ctx->stopped = false;
    engine->choice.target = generation;
    engine->choice.advance_length = generation - ctx->pattern->generation;
    while (ctx->pattern->generation < generation) {
        TRY(advance_some(engine, generation, err));
        TRY(check_coordinates(engine, err));
        if (ctx->pattern->generation < generation && context_should_pause(ctx) && ctx->stopped)
            return STATUS_STOPPED;
    }
    return STATUS_OK;
}
