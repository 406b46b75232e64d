#include "engine/cycle.h"

#include "pattern/compare.h"

/* A quadtree with more cells than this may have too many blocks to visit. */
#define MOST_TREE_CELLS (1 << 24)

void cycle_release(struct cycle *cycle)
{
    cells_free(cycle->mark_cells);
    cycle->mark_cells = NULL;
}

static enum status confirm(struct cycle *cycle, const struct pattern *pattern,
                           struct budget *budget, struct error *err)
{
    if (!cycle->mark_cells) {
        cycle->mark_generation = pattern->generation;
        return cells_copy(&cycle->mark_cells, pattern->cells, budget, err);
    }
    bool equal;
    TRY(cells_equal(cycle->mark_cells, pattern->cells, &equal, budget, err));
    if (equal)
        cycle->period = pattern->generation - cycle->mark_generation;
    cycle_release(cycle);
    return STATUS_OK;
}

enum status cycle_sample(struct cycle *cycle, const struct pattern *pattern, struct budget *budget,
                         struct error *err)
{
    uint128 population;
    TRY(cells_population(pattern->cells, &population, err));
    cycle->samples++;
    const bool mark_is_due = (cycle->samples & (cycle->samples - 1)) == 0;
    if ((!mark_is_due && population != cycle->mark_population) ||
        (cells_tree(pattern->cells) && population > MOST_TREE_CELLS))
        return STATUS_OK;
    uint64_t digest;
    TRY(cells_digest(pattern->cells, &digest, err));
    if (cycle->samples > 1 && population == cycle->mark_population && digest == cycle->mark_digest)
        return confirm(cycle, pattern, budget, err);
    if (mark_is_due) {
        cycle_release(cycle);
        cycle->mark_generation = pattern->generation;
        cycle->mark_population = population;
        cycle->mark_digest = digest;
    }
    return STATUS_OK;
}
