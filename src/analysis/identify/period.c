/* Examining every generation would cost far more than computing it. So the search uses Shanks's
 * baby-step giant-step method: it takes fingerprints of the first n generations, and then of every
 * nth only. If the period is p, some giant step lands exactly p generations after a baby step.
 * Equal fingerprints only suggest p; a second copy is then run to generation p, and its cells are
 * compared with the start. */
#include "analysis/identify/period.h"

#include <stdlib.h>

#include "analysis/identify/period_torus.h"
#include "analysis/lookahead.h"
#include "pattern/blocks.h"
#include "pattern/compare.h"
#include "pattern/edit.h"
#include "pattern/shape_digest.h"
#include "rule/long_range.h"

enum {
    MAX_BABY_STEPS = 1 << 14,
    /* A digest on a torus is expensive. Above this, the population alone has to do there. */
    MAX_DIGESTED_CELLS = 1 << 12,
    /* With many states, as in WireWorld, the population may never change. */
    MAX_DIGESTED_CELLS_WITH_STATES = 1 << 24,
};

/* Cells relative to `corner`, so that translations of a pattern compare equal. */
struct normalised_cells {
    struct cells *cells;
    struct point corner;
};

/* A summary of one generation that does not depend on where the pattern is. */
struct fingerprint {
    uint128 population; /* 0 when searching in a window, where the total is irrelevant */
    uint64_t digest;
    bool complete; /* the digest has been computed, or is not needed */
};

struct period_search {
    const struct pattern *start;
    struct engine_options options;
    struct rect window;        /* empty: the whole pattern */
    struct motion step;        /* one baby step; the window moves with it */
    struct lookahead stepper;  /* takes the baby steps and giant steps */
    struct lookahead verifier; /* runs to each candidate period */
    struct normalised_cells first;
    struct fingerprint *fingerprints;
    struct motion found;
    /* If not 0, the search gives up once the pattern's longer side passes this, or its population
     * has halved or doubled. */
    int64_t max_side;
    bool gave_up;
    int64_t age; /* of the latest step; no period is this short, unless it has been found */
};

static enum status run_to(struct period_search *search, struct lookahead *lookahead, int64_t age,
                          struct error *err)
{
    if (!lookahead->pattern.cells)
        TRY(lookahead_restart(lookahead, search->start, &search->options, err));
    return lookahead_advance(lookahead,
                             search->start->generation + age - lookahead->pattern.generation, err);
}

static enum status copy_cut_open(struct normalised_cells *normalised,
                                 const struct period_search *search, const struct pattern *pattern,
                                 struct error *err)
{
    struct cell_list list = {.budget = search->options.budget};
    enum status status = cell_list_read(&list, pattern->cells, err);
    if (status == STATUS_OK) {
        const struct point cut = torus_cut_open(&list, &pattern->grid, search->first.corner);
        status = cells_have_states(pattern->cells)
                     ? torus_cut_cells(&normalised->cells, pattern, cut, &list, err)
                     : cell_list_to_cells(&normalised->cells, &list, err);
    }
    cell_list_release(&list);
    return status;
}

/* The point that stands for the pattern's position. It is fixed along an axis that has edges. */
static struct point corner_of(const struct grid *grid, struct rect box)
{
    const bool torus = grid->topology == TOPOLOGY_TORUS;
    return (struct point){torus || grid->size.width == 0 ? box.left : 0,
                          torus || grid->size.height == 0 ? box.top : 0};
}

/* The caller frees the cells, after a failure too. */
static enum status normalise(struct normalised_cells *normalised,
                             const struct period_search *search, const struct pattern *pattern,
                             struct error *err)
{
    if (!rect_is_empty(search->window)) {
        const struct point moved =
            motion_after(search->step, pattern->generation - search->start->generation);
        normalised->corner = moved;
        return blocks_copy(&normalised->cells, pattern->cells, rect_moved(search->window, moved),
                           (struct point){-moved.x, -moved.y}, search->options.budget, err);
    }
    const struct grid *grid = &pattern->grid;
    struct rect box;
    TRY(cells_bounds(pattern->cells, &box, err));
    if (grid->topology == TOPOLOGY_TORUS && !torus_is_in_one_piece(grid, box)) {
        TRY(copy_cut_open(normalised, search, pattern, err));
        TRY(cells_bounds(normalised->cells, &box, err));
    } else {
        TRY(cells_copy(&normalised->cells, pattern->cells, search->options.budget, err));
    }
    normalised->corner = corner_of(grid, box);
    return cells_move(&normalised->cells,
                      (struct point){-normalised->corner.x, -normalised->corner.y},
                      search->options.budget, err);
}

static uint128 fingerprint_population(const struct period_search *search,
                                      const struct lookahead *lookahead)
{
    return rect_is_empty(search->window) ? lookahead->population : 0;
}

static enum status complete_fingerprint(struct fingerprint *fingerprint,
                                        struct period_search *search, struct error *err)
{
    if (fingerprint->complete)
        return STATUS_OK;
    fingerprint->complete = true;
    const struct pattern *pattern = &search->stepper.pattern;
    if (rect_is_empty(search->window) && pattern->grid.topology != TOPOLOGY_TORUS) {
        struct rect box;
        TRY(cells_bounds(pattern->cells, &box, err));
        return cells_shape_digest(pattern->cells, corner_of(&pattern->grid, box),
                                  &fingerprint->digest, err);
    }
    struct normalised_cells normalised = {0};
    enum status status = normalise(&normalised, search, pattern, err);
    if (status == STATUS_OK)
        status = cells_digest(normalised.cells, &fingerprint->digest, err);
    cells_free(normalised.cells);
    return status;
}

/* On a torus, identical oscillators in different phases can make the whole pattern seem to jump.
 * That is not real motion if it is faster than light, or exactly half way round. */
static bool is_real_motion(const struct pattern *pattern, struct motion motion)
{
    const struct grid *grid = &pattern->grid;
    const int64_t x = llabs(motion.displacement.x), y = llabs(motion.displacement.y);
    return max64(x, y) <= (int128)motion.period * rule_range(pattern->rule) &&
           long_range_allows_move(pattern->rule, grid, motion.displacement) &&
           (x == 0 || 2 * x != grid->size.width) && (y == 0 || 2 * y != grid->size.height);
}

static enum status compare_with_start(struct period_search *search,
                                      struct normalised_cells *normalised, int64_t period,
                                      struct error *err)
{
    bool equal;
    TRY(normalise(normalised, search, &search->verifier.pattern, err));
    if (!search->first.cells)
        TRY(normalise(&search->first, search, search->start, err));
    TRY(cells_equal(search->first.cells, normalised->cells, &equal, search->options.budget, err));
    const struct grid *grid = &search->start->grid;
    struct motion motion = {period,
                            {normalised->corner.x - search->first.corner.x,
                             normalised->corner.y - search->first.corner.y}};
    if (grid->topology == TOPOLOGY_TORUS)
        motion.displacement = torus_shorten(grid, motion.displacement);
    if (equal && is_real_motion(search->start, motion))
        search->found = motion;
    return STATUS_OK;
}

static enum status try_period(struct period_search *search, int64_t period, struct error *err)
{
    TRY(run_to(search, &search->verifier, period, err));
    if (fingerprint_population(search, &search->verifier) != search->fingerprints[0].population)
        return STATUS_OK;
    struct normalised_cells normalised = {0};
    const enum status status = compare_with_start(search, &normalised, period, err);
    cells_free(normalised.cells);
    return status;
}

static enum status check_size(struct period_search *search, struct error *err)
{
    const uint128 first = search->fingerprints[0].population, now = search->stepper.population;
    struct rect box;
    TRY(cells_bounds(search->stepper.pattern.cells, &box, err));
    search->gave_up =
        now < first / 2 || now / 2 > first || rect_longer_side(box) > search->max_side;
    return STATUS_OK;
}

/* Advances to step `now` and takes its fingerprint. Each of the first `count` baby steps that
 * matches gives a candidate period. These are tried, the shortest first. */
static enum status visit_step(struct period_search *search, struct fingerprint *fingerprint,
                              int64_t now, int64_t count, struct error *err)
{
    TRY(run_to(search, &search->stepper, now * search->step.period, err));
    const uint128 population = fingerprint_population(search, &search->stepper);
    const uint128 max_digested =
        rule_states(search->start->rule) > 2 ? MAX_DIGESTED_CELLS_WITH_STATES : MAX_DIGESTED_CELLS;
    const bool torus = search->start->grid.topology == TOPOLOGY_TORUS;
    *fingerprint = (struct fingerprint){population, .complete = torus && population > max_digested};
    for (int64_t then = count - 1; then >= 0 && search->found.period == 0; then--) {
        if (search->fingerprints[then].population != fingerprint->population)
            continue;
        TRY(complete_fingerprint(fingerprint, search, err));
        if (search->fingerprints[then].digest == fingerprint->digest)
            TRY(try_period(search, (now - then) * search->step.period, err));
    }
    search->age = now * search->step.period;
    return search->max_side > 0 ? check_size(search, err) : STATUS_OK;
}

static bool goes_on(const struct period_search *search)
{
    return search->found.period == 0 && !search->gave_up;
}

/* The chooser would leave HashLife in steps this short, as it does not see the time that digests
 * take. On a large quadtree they are much quicker, since only new nodes need one. */
static enum engine_kind engine_for_baby_steps(const struct period_search *search)
{
    const struct pattern *start = search->start;
    const bool stays_on_tree = search->options.kind == ENGINE_AUTO && search->max_side > 0 &&
                               cells_are_compressed(start->cells) &&
                               !grid_has_edges(&start->grid) &&
                               start->rule->family != FAMILY_LONG_RANGE;
    return stays_on_tree ? ENGINE_HASH : search->options.kind;
}

static enum status take_steps(struct period_search *search, int64_t steps, int64_t baby_steps,
                              struct error *err)
{
    if (search->start->grid.topology == TOPOLOGY_TORUS)
        TRY(normalise(&search->first, search, search->start, err));
    TRY(lookahead_restart(&search->stepper, search->start, &search->options, err));
    lookahead_change_engine(&search->stepper, engine_for_baby_steps(search));
    for (int64_t now = 0; now < baby_steps && goes_on(search); now++) {
        TRY(visit_step(search, &search->fingerprints[now], now, min64(now, 1), err));
        TRY(complete_fingerprint(&search->fingerprints[now], search, err));
    }
    lookahead_change_engine(&search->stepper, search->options.kind);
    for (int64_t now = baby_steps - 1; now < steps && goes_on(search);) {
        const int64_t stride = min64(baby_steps, steps - now);
        now += stride;
        TRY(visit_step(search, &(struct fingerprint){0}, now, stride, err));
    }
    return STATUS_OK;
}

/* The caller sets `start`, `options`, `step` and, if it wants them, `window` and `max_side`. */
static enum status run_search(struct period_search *search, int64_t max_period, struct error *err)
{
    /* Under a B0 rule the background alternates, so the period must be even. */
    const struct motion step = search->step;
    if (rule_alternates(search->start->rule) && step.period % 2 != 0)
        search->step = (struct motion){2 * step.period, motion_after(step, 2 * step.period)};
    const int64_t steps = max_period / search->step.period;
    int64_t baby_steps = 1;
    while (baby_steps < MAX_BABY_STEPS && 2 * baby_steps * baby_steps < steps)
        baby_steps *= 2;
    search->options.last_generation = search->start->generation + max_period;
    search->fingerprints =
        budget_alloc(search->options.budget, (size_t)baby_steps, sizeof *search->fingerprints, err);
    const enum status status =
        search->fingerprints ? take_steps(search, steps, baby_steps, err) : STATUS_LIMIT;
    budget_free(search->fingerprints);
    cells_free(search->first.cells);
    lookahead_release(&search->stepper);
    lookahead_release(&search->verifier);
    return status;
}

enum status period_find_in_window(struct motion *found, const struct pattern *start,
                                  struct rect window, struct motion drift, int64_t max_period,
                                  const struct engine_options *options, struct error *err)
{
    struct period_search search = {start, *options, window, .step = drift};
    const enum status status = run_search(&search, max_period, err);
    *found = search.found;
    return status;
}

enum status period_find(struct motion *found, const struct pattern *start, int64_t max_period,
                        const struct engine_options *options, struct error *err)
{
    return period_find_in_window(found, start, (struct rect){0}, (struct motion){.period = 1},
                                 max_period, options, err);
}

enum status period_find_while_steady(struct motion *found, const struct pattern *start,
                                     int64_t *max_period, int64_t max_side,
                                     const struct engine_options *options, struct error *err)
{
    struct period_search search = {start, *options, .step = {.period = 1}, .max_side = max_side};
    const enum status status = run_search(&search, *max_period, err);
    *found = search.found;
    if (search.gave_up)
        *max_period = search.age;
    return status;
}
