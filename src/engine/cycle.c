#include "engine/cycle.h"

#include "pattern/compare.h"

/* Compressed cells with a higher population may have too many blocks to visit. */
#define MAX_COMPRESSED_CELLS (1 << 24)

void cycle_release(struct cycle *cycle)
{
    cells_free(cycle->saved_cells);
    cycle->saved_cells = NULL;
}

/* Equal digests are no proof. So the first match saves the cells, and the next one compares
 * them. */
static enum status confirm(struct cycle *cycle, const struct pattern *pattern,
                           struct budget *budget, struct error *err)
{
    if (!cycle->saved_cells) {
        cycle->saved_generation = pattern->generation;
        return cells_copy(&cycle->saved_cells, pattern->cells, budget, err);
    }
    bool equal;
    TRY(cells_equal(cycle->saved_cells, pattern->cells, &equal, budget, err));
    if (equal)
        cycle->period = pattern->generation - cycle->saved_generation;
    cycle_release(cycle);
    return STATUS_OK;
}

enum status cycle_sample(struct cycle *cycle, const struct pattern *pattern, struct budget *budget,
                         struct error *err)
{
    uint128 population;
    TRY(cells_population(pattern->cells, &population, err));
    cycle->samples++;
    const bool should_save = (cycle->samples & (cycle->samples - 1)) == 0;
    if ((!should_save && population != cycle->saved_population) ||
        (cells_are_compressed(pattern->cells) && population > MAX_COMPRESSED_CELLS))
        return STATUS_OK;
    uint64_t digest;
    TRY(cells_digest(pattern->cells, &digest, err));
    if (cycle->samples > 1 && population == cycle->saved_population &&
        digest == cycle->saved_digest)
        return confirm(cycle, pattern, budget, err);
    if (should_save) {
        cycle_release(cycle);
        cycle->saved_generation = pattern->generation;
        cycle->saved_population = population;
        cycle->saved_digest = digest;
    }
    return STATUS_OK;
}
