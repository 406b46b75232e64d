#include "analysis/objects/orbit.h"

#include "analysis/objects/unfold.h"
#include "pattern/blocks.h"

enum {
    MOST_WORK = 1 << 24, /* cells, summed over the phases */
    STEP_WORK = 256,     /* what a generation costs besides its cells */
};

/* Phases are ordered by these two. */
struct rank {
    size_t population;
    uint64_t hash;
};

/* Where the grid is unbounded an orbit may travel, so the hash ignores the position that way. */
static enum status rank_phase(struct rank *rank, const struct pattern *pattern, struct shape *seen,
                              struct error *err)
{
    TRY(shape_read(seen, pattern->cells, err));
    const struct rect box = points_bounds(seen->cells, seen->count);
    const struct point origin = {pattern->grid.size.width ? 0 : box.left,
                                 pattern->grid.size.height ? 0 : box.top};
    *rank = (struct rank){seen->count, rule_alternates(pattern->rule) && pattern->generation % 2};
    for (size_t i = 0; i < seen->count; i++)
        rank->hash += mix64(((uint64_t)(seen->cells[i].y - origin.y) << 32) +
                            (uint64_t)(seen->cells[i].x - origin.x) + 1);
    return STATUS_OK;
}

/* Sets the period. *best is the number of generations to the phase of least rank. */
static enum status go_round(struct orbit *orbit, int64_t *best, struct shape *seen,
                            struct error *err)
{
    struct trial *trial = &orbit->first;
    struct rank first;
    TRY(rank_phase(&first, &trial->pattern, seen, err));
    struct rank least = first;
    uint128 work = 0;
    for (int64_t time = 1;; time++) {
        TRY(trial_advance(trial, 1, err));
        work += trial->population + STEP_WORK;
        if (work > MOST_WORK)
            return STATUS_OK;
        struct rank rank;
        TRY(rank_phase(&rank, &trial->pattern, seen, err));
        if (rank.population == first.population && rank.hash == first.hash) {
            orbit->period = time;
            return STATUS_OK;
        }
        if (rank.population < least.population ||
            (rank.population == least.population && rank.hash < least.hash)) {
            least = rank;
            *best = time;
        }
    }
}

enum status orbit_find(struct orbit *orbit, const struct pattern *pattern,
                       const struct engine_options *options, struct error *err)
{
    struct pattern start = *pattern;
    start.generation %= 2; /* there is room to run, even from the last generation */
    TRY(trial_restart(&orbit->first, &start, options, err));
    struct shape seen = {.budget = options->budget};
    int64_t best = 0;
    const enum status status = go_round(orbit, &best, &seen, err);
    shape_release(&seen);
    TRY(status);
    TRY(trial_restart(&orbit->first, &start, options, err));
    if (orbit->period > 0 && best > 0)
        TRY(trial_advance(&orbit->first, best, err));
    return trial_restart(&orbit->ahead, &orbit->first.pattern, options, err);
}

void orbit_release(struct orbit *orbit)
{
    trial_stop(&orbit->first);
    trial_stop(&orbit->ahead);
    for (size_t i = 0; i < ORBIT_KEPT_PHASES; i++)
        cells_free(orbit->later[i]);
}

static enum status unfold_next(struct cells **out, struct trial *trial, struct error *err)
{
    TRY(trial_advance(trial, 1, err));
    struct unfolding unfolding;
    enum status status = unfold(&unfolding, &trial->pattern, trial->options.budget, err);
    if (status == STATUS_OK)
        status = shape_store(out, &unfolding.shape, err);
    unfolding_release(&unfolding);
    return status;
}

static bool is_alive(struct cells *stored, struct point cell)
{
    const struct point corner = block_corner(cell);
    const struct block *block = blocks_find(cells_blocks(stored), corner);
    return block && block->rows[cell.y - corner.y] >> (cell.x - corner.x) & 1;
}

enum status orbit_keeps(struct orbit *orbit, struct body body, bool *kept, struct error *err)
{
    const struct grid *grid = &orbit->first.pattern.grid;
    /* A spaceship is followed only as far as the unfolding shows it. */
    const struct rect shown = unfolding_rect(grid);
    *kept = true;
    for (int64_t time = 0; time < min64(orbit->period, ORBIT_KEPT_PHASES) && *kept; time++) {
        if (!orbit->later[time])
            TRY(unfold_next(&orbit->later[time], &orbit->ahead, err));
        const struct phase phase = body_at(body, time + 1);
        for (size_t i = 0; i < phase.count && *kept; i++) {
            const struct point cell = {phase.cells[i].x + phase.offset.x,
                                       phase.cells[i].y + phase.offset.y};
            *kept = !rect_has(shown, cell) || is_alive(orbit->later[time], cell);
        }
    }
    return STATUS_OK;
}
