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

struct tree_pair {
    const struct tree *a, *b;
    node_id *matches; /* for each node of `a`, its equal in `b` once that is known */
};

static bool nodes_equal(const struct tree_pair *trees, node_id a, node_id b, int level)
{
    if (a == EMPTY_NODE || trees->matches[a] != EMPTY_NODE)
        return trees->matches[a] == b;
    if (b == EMPTY_NODE)
        return false;
    trees->matches[a] = b; /* safe to assume, since a mismatch ends the whole comparison */
    if (level == BLOCK_LEVEL) {
        struct block block_a, block_b;
        tree_read_block(trees->a, a, &block_a);
        tree_read_block(trees->b, b, &block_b);
        return memcmp(&block_a, &block_b, sizeof block_a) == 0;
    }
    const struct quad quad_a = tree_split(trees->a, a), quad_b = tree_split(trees->b, b);
    for (int q = 0; q < QUADRANTS; q++)
        if (!nodes_equal(trees, quad_a.at[q], quad_b.at[q], level - 1))
            return false;
    return true;
}

static enum status trees_equal(const struct tree *a, const struct tree *b, bool *equal,
                               struct budget *budget, struct error *err)
{
    node_id *matches = budget_alloc(budget, tree_id_limit(a), sizeof *matches, err);
    if (!matches)
        return STATUS_LIMIT;
    const struct root root_a = tree_root(a), root_b = tree_root(b);
    *equal = root_a.level == root_b.level && nodes_equal(&(struct tree_pair){a, b, matches},
                                                         root_a.node, root_b.node, root_a.level);
    budget_free(matches);
    return STATUS_OK;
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
    if (cells_have_states(a) || cells_have_states(b))
        return states_equal(a, b, equal, budget, err);
    if (cells_tree(a) && cells_tree(b))
        return trees_equal(cells_tree(a), cells_tree(b), equal, budget, err);
    struct cells *copy = NULL;
    if (!cells_blocks(a))
        TRY(blocks_copy(&copy, a, WHOLE_PLANE, (struct point){0, 0}, budget, err));
    const enum status status =
        cells_visit_occupied(b, WHOLE_PLANE, stop_if_different, cells_blocks(copy ? copy : a), err);
    cells_free(copy);
    *equal = status == STATUS_OK;
    return status == STATUS_STOPPED ? STATUS_OK : status;
}
