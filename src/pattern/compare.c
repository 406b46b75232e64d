#include "pattern/compare.h"

#include <string.h>

#include "pattern/blocks.h"
#include "pattern/planes.h"
#include "pattern/tree/tree.h"

static enum status stop_if_different(void *context, struct point corner, const struct block *block,
                                     struct error *err)
{
    (void)err;
    const struct block *expected = blocks_find(context, corner);
    return expected && memcmp(expected, block, sizeof *block) == 0 ? STATUS_OK : STATUS_STOPPED;
}

/* A plane that a list lacks counts as empty. */
static enum status planes_equal(const struct planes *a, const struct planes *b, bool *equal,
                                struct budget *budget, struct error *err)
{
    *equal = true;
    for (unsigned i = 0; *equal && (i < a->count || i < b->count); i++) {
        if (i < a->count && i < b->count) {
            TRY(cells_equal(a->at[i], b->at[i], equal, budget, err));
        } else {
            struct rect box;
            TRY(cells_bounds(i < a->count ? a->at[i] : b->at[i], &box, err));
            *equal = rect_is_empty(box);
        }
    }
    return STATUS_OK;
}

static enum status states_equal(struct cells *a, struct cells *b, bool *equal,
                                struct budget *budget, struct error *err)
{
    struct planes planes_a, planes_b = {0};
    enum status status = planes_copy(&planes_a, a, WHOLE_PLANE, budget, err);
    if (status == STATUS_OK)
        status = planes_copy(&planes_b, b, WHOLE_PLANE, budget, err);
    if (status == STATUS_OK)
        status = planes_equal(&planes_a, &planes_b, equal, budget, err);
    planes_release(&planes_a);
    planes_release(&planes_b);
    return status;
}

enum status cells_equal(struct cells *a, struct cells *b, bool *equal, struct budget *budget,
                        struct error *err)
{
    uint128 population_a, population_b;
    TRY(cells_population(a, &population_a, err));
    TRY(cells_population(b, &population_b, err));
    *equal = false;
    if (population_a != population_b)
        return STATUS_OK;
    if (tree_of(a) && tree_of(b) && trees_are_alike(tree_of(a), tree_of(b)))
        return trees_equal(tree_of(a), tree_of(b), equal, budget, err);
    if (cells_have_states(a) || cells_have_states(b))
        return states_equal(a, b, equal, budget, err);
    struct cells *copy = NULL;
    if (!cells_blocks(a))
        TRY(blocks_copy(&copy, a, WHOLE_PLANE, (struct point){0, 0}, budget, err));
    const enum status status =
        cells_visit_occupied(b, WHOLE_PLANE, stop_if_different, cells_blocks(copy ? copy : a), err);
    cells_free(copy);
    *equal = status == STATUS_OK;
    return status == STATUS_STOPPED ? STATUS_OK : status;
}
