/* Larger than Life and HROT. A cell's fate depends on a weighted sum over its neighbourhood: it is
 * born or survives if the sum is in a list. Cells that do not survive age as in Generations. */
#ifndef LIFE_RULE_LONG_RANGE_H
#define LIFE_RULE_LONG_RANGE_H

#include "base/budget.h"
#include "rule/grid.h"
#include "rule/rule.h"

enum { MAX_RANGE = 500 };

/* Both ends are included. */
struct sum_interval {
    int32_t low, high;
};

/* A set of sums. The intervals are in rising order, with gaps between them. */
struct sum_set {
    struct sum_interval *at;
    size_t count;
};

struct long_range {
    struct rule_data data;
    struct point reach; /* the largest offset of a neighbour along each axis */
    /* For each offset in reading order, the centre included. See long_range_weight. */
    int16_t *weights;
    /* Cells are triangles: one whose coordinates have an odd sum has the weights upside down. On a
     * bounded grid, those coordinates count from its top left corner. */
    bool triangular;
    /* The factor on a cell's weight. Without `weighs_states`, it is 1 for state 1, and else 0. */
    uint8_t state_weights[MAX_STATES];
    bool weighs_states;
    int32_t least_sum, largest_sum;
    struct sum_set births, survivals;
};

/* The rule must be of FAMILY_LONG_RANGE. */
static inline const struct long_range *long_range_of(const struct rule *rule)
{
    return (const struct long_range *)rule->data;
}

static inline int16_t *long_range_weight(const struct long_range *rule, struct point offset)
{
    return &rule->weights[(offset.y + rule->reach.y) * (2 * rule->reach.x + 1) + offset.x +
                          rule->reach.x];
}

/* Makes a rule with one owner, and nothing else filled in. */
MUST_CHECK enum status long_range_new(struct long_range **out, struct budget *budget,
                                      struct error *err);

/* The weight of an offset in the neighbourhood with this lower-case letter. */
int long_range_shape_weight(char letter, int64_t range, struct point offset);

/* Sets `least_sum` and `largest_sum` from the weights. */
void long_range_find_extremes(struct long_range *rule);

bool sum_set_has(struct sum_set set, int64_t sum);

/* Sorts the intervals, and joins those that overlap or touch. */
void sum_set_normalise(struct sum_set *set);

/* As rule_for_stored_cells. Each set must have room for one interval more than the longer of the
 * rule's own. */
void long_range_stored_sets(const struct long_range *rule, int64_t generation,
                            struct sum_set *births, struct sum_set *survivals);

/* Whether a pattern that is moved by `offset` still runs in the same way under a rule of any
 * family. Triangles must not be turned over, and an odd side of a torus has a seam where they do
 * not alternate. */
bool long_range_allows_move(const struct rule *rule, const struct grid *grid, struct point offset);

/* Fails unless Golly's notation can express the rule, of any family, on this grid. */
MUST_CHECK enum status long_range_check_grid(const struct rule *rule, const struct grid *grid,
                                             struct error *err);

#endif
