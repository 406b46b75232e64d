/* Looking at every generation would cost far more than running them. So the search takes Shanks's
 * baby steps and giant steps: it notes the first n generations, and then looks at every nth only.
 * If the period is p, a giant step lands on a noted generation p after it. A match of notes merely
 * suggests p; a second run goes to p, and the cells decide. */
#include "analysis/identify/period.h"

#include <stdlib.h>

#include "analysis/identify/period_torus.h"
#include "analysis/lookahead.h"
#include "pattern/blocks.h"
#include "pattern/compare.h"
#include "pattern/edit.h"

enum {
    MOST_BABY_STEPS = 1 << 14,
    /* Beyond this, the population alone is telling enough, and a digest is dear. */
    MOST_DIGESTED_CELLS = 1 << 12,
};

/* Cells counted from their own corner, so that equal ones compare equal wherever they are. */
struct view {
    struct cells *cells;
    struct point corner;
};

struct note {
    uint128 population; /* 0 for a window, where that of the whole tells nothing */
    uint64_t digest;
    bool complete;
};

struct period_search {
    const struct pattern *start;
    struct engine_options options;
    struct rect window; /* empty: the whole pattern */
    struct motion step; /* every period is a multiple of this one; the window moves by it */
    struct trial scout, judge;
    struct view first;
    struct note *notes;
    struct motion found;
};

static enum status run_to(struct period_search *search, struct trial *trial, int64_t age,
                          struct error *err)
{
    if (!trial->pattern.cells)
        TRY(trial_restart(trial, search->start, &search->options, err));
    return trial_advance(trial, search->start->generation + age - trial->pattern.generation, err);
}

static enum status view_torus(struct view *view, const struct period_search *search,
                              const struct pattern *pattern, struct error *err)
{
    struct shape shape = {.budget = search->options.budget};
    enum status status = shape_read(&shape, pattern->cells, err);
    if (status == STATUS_OK) {
        torus_unroll(&shape, &pattern->grid, search->first.corner);
        status = shape_store(&view->cells, &shape, err);
    }
    shape_release(&shape);
    return status;
}

/* The caller frees the cells, after a failure too. */
static enum status take_view(struct view *view, const struct period_search *search,
                             const struct pattern *pattern, struct error *err)
{
    if (!rect_is_empty(search->window)) {
        const struct point moved =
            motion_after(search->step, pattern->generation - search->start->generation);
        view->corner = moved;
        return blocks_copy(&view->cells, pattern->cells, rect_moved(search->window, moved),
                           (struct point){-moved.x, -moved.y}, search->options.budget, err);
    }
    const struct grid *grid = &pattern->grid;
    const bool torus = grid->topology == TOPOLOGY_TORUS;
    struct rect box;
    TRY(cells_bounds(pattern->cells, &box, err));
    if (torus && !torus_leaves_whole(grid, box)) {
        TRY(view_torus(view, search, pattern, err));
        TRY(cells_bounds(view->cells, &box, err));
    } else {
        TRY(cells_copy(&view->cells, pattern->cells, search->options.budget, err));
    }
    view->corner = (struct point){torus || grid->size.width == 0 ? box.left : 0,
                                  torus || grid->size.height == 0 ? box.top : 0};
    return cells_move(&view->cells, (struct point){-view->corner.x, -view->corner.y},
                      search->options.budget, err);
}

static uint128 telling_population(const struct period_search *search, const struct trial *trial)
{
    return rect_is_empty(search->window) ? trial->population : 0;
}

static enum status complete_note(struct note *note, struct period_search *search, struct error *err)
{
    if (note->complete)
        return STATUS_OK;
    note->complete = true;
    struct view view = {0};
    enum status status = take_view(&view, search, &search->scout.pattern, err);
    if (status == STATUS_OK)
        status = cells_digest(view.cells, &note->digest, err);
    cells_free(view.cells);
    return status;
}

/* Around a torus, like things may take turns so that the whole seems to jump. That is no flight if
 * it is faster than light, or as far one way as the other. */
static bool is_flight(const struct grid *grid, struct motion motion)
{
    const int64_t x = llabs(motion.displacement.x), y = llabs(motion.displacement.y);
    return max64(x, y) <= motion.period && (x == 0 || 2 * x != grid->size.width) &&
           (y == 0 || 2 * y != grid->size.height);
}

static enum status compare_with_start(struct period_search *search, struct view *view,
                                      int64_t period, struct error *err)
{
    bool equal;
    TRY(take_view(view, search, &search->judge.pattern, err));
    if (!search->first.cells)
        TRY(take_view(&search->first, search, search->start, err));
    TRY(cells_equal(search->first.cells, view->cells, &equal, search->options.budget, err));
    const struct grid *grid = &search->start->grid;
    struct motion motion = {
        period, {view->corner.x - search->first.corner.x, view->corner.y - search->first.corner.y}};
    if (grid->topology == TOPOLOGY_TORUS)
        motion.displacement = torus_shorten(grid, motion.displacement);
    if (equal && is_flight(grid, motion))
        search->found = motion;
    return STATUS_OK;
}

static enum status try_period(struct period_search *search, int64_t period, struct error *err)
{
    TRY(run_to(search, &search->judge, period, err));
    if (telling_population(search, &search->judge) != search->notes[0].population)
        return STATUS_OK;
    struct view view = {0};
    const enum status status = compare_with_start(search, &view, period, err);
    cells_free(view.cells);
    return status;
}

/* Goes to step `now`, and tries the periods that lead there from the first `count` notes, the
 * shortest first. */
static enum status look(struct period_search *search, struct note *note, int64_t now, int64_t count,
                        struct error *err)
{
    TRY(run_to(search, &search->scout, now * search->step.period, err));
    const uint128 population = telling_population(search, &search->scout);
    *note = (struct note){population, .complete = population > MOST_DIGESTED_CELLS};
    for (int64_t then = count - 1; then >= 0 && search->found.period == 0; then--) {
        if (search->notes[then].population != note->population)
            continue;
        TRY(complete_note(note, search, err));
        if (search->notes[then].digest == note->digest)
            TRY(try_period(search, (now - then) * search->step.period, err));
    }
    return STATUS_OK;
}

static enum status walk(struct period_search *search, int64_t steps, int64_t baby_steps,
                        struct error *err)
{
    if (search->start->grid.topology == TOPOLOGY_TORUS)
        TRY(take_view(&search->first, search, search->start, err));
    for (int64_t now = 0; now < baby_steps && search->found.period == 0; now++) {
        TRY(look(search, &search->notes[now], now, min64(now, 1), err));
        TRY(complete_note(&search->notes[now], search, err));
    }
    for (int64_t now = baby_steps - 1; now < steps && search->found.period == 0;) {
        const int64_t stride = min64(baby_steps, steps - now);
        now += stride;
        TRY(look(search, &(struct note){0}, now, stride, err));
    }
    return STATUS_OK;
}

enum status period_find_in_window(struct motion *found, const struct pattern *start,
                                  struct rect window, struct motion drift, int64_t longest,
                                  const struct engine_options *options, struct error *err)
{
    /* Cells that are the same on the opposite background are not the same. */
    if (rule_alternates(start->rule) && drift.period % 2 != 0)
        drift = (struct motion){2 * drift.period, motion_after(drift, 2 * drift.period)};
    const int64_t steps = longest / drift.period;
    int64_t baby_steps = 1;
    while (baby_steps < MOST_BABY_STEPS && 2 * baby_steps * baby_steps < steps)
        baby_steps *= 2;
    struct period_search search = {start, *options, window, .step = drift};
    search.options.last_generation = start->generation + longest;
    search.notes = budget_alloc(options->budget, (size_t)baby_steps, sizeof *search.notes, err);
    const enum status status = search.notes ? walk(&search, steps, baby_steps, err) : STATUS_LIMIT;
    *found = search.found;
    budget_free(search.notes);
    cells_free(search.first.cells);
    trial_stop(&search.scout);
    trial_stop(&search.judge);
    return status;
}

enum status period_find(struct motion *found, const struct pattern *start, int64_t longest,
                        const struct engine_options *options, struct error *err)
{
    return period_find_in_window(found, start, (struct rect){0}, (struct motion){.period = 1},
                                 longest, options, err);
}
