/* Cells are split by each plane in turn into those that have its bit and those that do not. Empty
 * parts are dropped, so the work depends on the states that occur, not on those of the rule. */
#include "pattern/state_counts.h"

#include "pattern/copy.h"
#include "pattern/edit.h"
#include "pattern/planes.h"
#include "rule/notation.h"

/* Compressed cells with a higher population may have too many blocks to visit. */
enum { MAX_VISITED_CELLS = 1 << 20 };

/* The states of the cells in `part` equal `state` in the bits below `plane`. */
static void split_block(struct state_counts *counts, const struct state_block *block,
                        const struct block *part, unsigned plane, unsigned state)
{
    if (plane == block->plane_count) {
        counts->of[state] += block_population(part);
        return;
    }
    for (unsigned bit = 0; bit < 2; bit++) {
        const uint64_t invert = bit ? 0 : UINT64_MAX;
        struct block half;
        for (int y = 0; y < BLOCK_SIDE; y++)
            half.rows[y] = part->rows[y] & (block->planes[plane].rows[y] ^ invert);
        if (!block_is_empty(&half))
            split_block(counts, block, &half, plane + 1, state | bit << plane);
    }
}

static enum status count_block(void *counts, struct point corner, const struct state_block *block,
                               struct error *err)
{
    (void)corner, (void)err;
    struct block occupied;
    state_block_occupied(block, &occupied);
    split_block(counts, block, &occupied, 0, 0);
    return STATUS_OK;
}

struct plane_split {
    struct state_counts *counts;
    struct planes planes;
    struct budget *budget;
};

/* As split_block, for whole planes. It uses up the cells of *part. */
static enum status split_cells(const struct plane_split *split, struct cells **part, unsigned plane,
                               unsigned state, struct error *err)
{
    uint128 population;
    TRY(cells_population(*part, &population, err));
    if (population == 0 || plane == split->planes.count) {
        split->counts->of[state] += population;
        return STATUS_OK;
    }
    struct cells *without;
    TRY(cells_copy(&without, *part, split->budget, err));
    enum status status = cells_remove(&without, split->planes.at[plane], split->budget, err);
    if (status == STATUS_OK)
        status = cells_remove(part, without, split->budget, err);
    if (status == STATUS_OK)
        status = split_cells(split, &without, plane + 1, state, err);
    cells_free(without);
    TRY(status);
    return split_cells(split, part, plane + 1, state | 1U << plane, err);
}

static enum status count_planes(struct cells *cells, struct state_counts *counts,
                                struct budget *budget, struct error *err)
{
    struct plane_split split = {counts, .budget = budget};
    TRY(planes_copy(&split.planes, cells, WHOLE_PLANE, budget, err));
    struct cells *occupied;
    enum status status = cells_copy(&occupied, split.planes.at[0], budget, err);
    for (unsigned i = 1; i < split.planes.count && status == STATUS_OK; i++)
        status = cells_add(&occupied, split.planes.at[i], budget, err);
    if (status == STATUS_OK)
        status = split_cells(&split, &occupied, 0, 0, err);
    cells_free(occupied);
    planes_release(&split.planes);
    return status;
}

enum status cells_count_states(struct cells *cells, struct state_counts *counts,
                               struct budget *budget, struct error *err)
{
    *counts = (struct state_counts){0};
    if (!cells_have_states(cells))
        return cells_population(cells, &counts->of[1], err);
    uint128 population = 0;
    if (cells_are_compressed(cells))
        TRY(cells_population(cells, &population, err));
    return population > MAX_VISITED_CELLS
               ? count_planes(cells, counts, budget, err)
               : cells_visit_states(cells, WHOLE_PLANE, count_block, counts, err);
}

enum status cells_check_states(struct cells *cells, const struct rule *rule, struct budget *budget,
                               struct error *err)
{
    struct state_counts counts;
    TRY(cells_count_states(cells, &counts, budget, err));
    char text[NOTATION_SIZE];
    for (unsigned state = MAX_STATES - 1; state >= rule_states(rule); state--)
        if (counts.of[state] != 0)
            return fail(err, STATUS_BAD_INPUT,
                        "it has cells in state %u, but %.100s has only %u states; -r chooses",
                        state, notation_text(rule, &(struct grid){0}, text), rule_states(rule));
    return STATUS_OK;
}
