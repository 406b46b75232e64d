#include "analysis/objects/orbit.h"

#include "analysis/objects/unfold.h"
#include "pattern/blocks.h"
#include "pattern/digest.h"

enum {
    MAX_WORK = 1 << 24, /* cells, summed over the phases */
    STEP_WORK = 256,    /* the fixed cost of a generation, counted in cells */
};

/* The canonical phase has the least population, and among equals the least hash. */
struct phase_rank {
    size_t population;
    uint64_t hash;
};

/* A pattern may travel along an unbounded axis, so the hash ignores its position along one. */
static enum status rank_phase(struct phase_rank *rank, const struct pattern *pattern,
                              struct cell_list *seen, struct error *err)
{
    TRY(cell_list_read(seen, pattern->cells, err));
    const struct rect box = points_bounds(seen->points, seen->count);
    const struct point origin = {pattern->grid.size.width ? 0 : box.left,
                                 pattern->grid.size.height ? 0 : box.top};
    /* Under a flashing rule, the same stored cells are another phase in an odd generation. */
    const bool is_inverted = rule_alternates(pattern->rule) && pattern->generation % 2 != 0;
    *rank = (struct phase_rank){seen->count,
                                points_digest(seen->points, seen->count, origin) + is_inverted};
    return STATUS_OK;
}

/* Runs one period, and sets orbit->period. *best is the number of generations to the canonical
 * phase. */
static enum status run_one_period(struct orbit *orbit, int64_t *best, struct cell_list *seen,
                                  struct error *err)
{
    struct lookahead *lookahead = &orbit->first;
    struct phase_rank first;
    TRY(rank_phase(&first, &lookahead->pattern, seen, err));
    struct phase_rank least = first;
    uint128 work = 0;
    for (int64_t time = 1;; time++) {
        TRY(lookahead_advance(lookahead, 1, err));
        work += lookahead->population + STEP_WORK;
        if (work > MAX_WORK)
            return STATUS_OK;
        struct phase_rank rank;
        TRY(rank_phase(&rank, &lookahead->pattern, seen, err));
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

enum status orbit_find(struct orbit *orbit, const struct pattern *pattern, bool keep_phase,
                       const struct engine_options *options, struct error *err)
{
    struct pattern start = *pattern;
    start.generation %= 2; /* so that running on cannot pass MAX_GENERATION */
    TRY(lookahead_restart(&orbit->first, &start, options, err));
    struct cell_list seen = {.budget = options->budget};
    int64_t best = 0;
    const enum status status = run_one_period(orbit, &best, &seen, err);
    cell_list_release(&seen);
    TRY(status);
    TRY(lookahead_restart(&orbit->first, &start, options, err));
    if (orbit->period > 0 && best > 0 && !keep_phase)
        TRY(lookahead_advance(&orbit->first, best, err));
    return lookahead_restart(&orbit->ahead, &orbit->first.pattern, options, err);
}

void orbit_release(struct orbit *orbit)
{
    lookahead_release(&orbit->first);
    lookahead_release(&orbit->ahead);
    for (size_t i = 0; i < ORBIT_STORED_PHASES; i++)
        cells_free(orbit->later[i]);
}

static enum status unfold_next(struct cells **out, struct lookahead *lookahead, struct error *err)
{
    TRY(lookahead_advance(lookahead, 1, err));
    struct unfolding unfolding;
    enum status status = unfold(&unfolding, &lookahead->pattern, lookahead->options.budget, err);
    if (status == STATUS_OK)
        status = cell_list_to_cells(out, &unfolding.list, err);
    unfolding_release(&unfolding);
    return status;
}

static bool is_alive(struct cells *stored, struct point cell)
{
    const struct point corner = block_corner(cell);
    const struct block *block = blocks_find(cells_blocks(stored), corner);
    return block && block->rows[cell.y - corner.y] >> (cell.x - corner.x) & 1;
}

enum status orbit_check_persists(struct orbit *orbit, struct instance instance, bool *persists,
                                 struct error *err)
{
    const struct grid *grid = &orbit->first.pattern.grid;
    /* A spaceship's cells are checked only while they are within the unfolded area. */
    const struct rect unfolded = unfolding_rect(grid);
    *persists = true;
    for (int64_t time = 0; time < min64(orbit->period, ORBIT_STORED_PHASES) && *persists; time++) {
        if (!orbit->later[time])
            TRY(unfold_next(&orbit->later[time], &orbit->ahead, err));
        const struct object_phase phase = instance_at(instance, time + 1);
        for (size_t i = 0; i < phase.count && *persists; i++) {
            const struct point cell = {phase.cells[i].x + phase.offset.x,
                                       phase.cells[i].y + phase.offset.y};
            *persists = !rect_has(unfolded, cell) || is_alive(orbit->later[time], cell);
        }
    }
    return STATUS_OK;
}
