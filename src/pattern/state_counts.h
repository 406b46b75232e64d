/* The population of each state. */
#ifndef LIFE_PATTERN_STATE_COUNTS_H
#define LIFE_PATTERN_STATE_COUNTS_H

#include "pattern/cells.h"
#include "rule/rule.h"

struct state_counts {
    uint128 of[MAX_STATES]; /* 0 for state 0, which is the background */
};

/* A large quadtree is counted node by node. */
MUST_CHECK enum status cells_count_states(struct cells *cells, struct state_counts *counts,
                                          struct budget *budget, struct error *err);

/* Refuses cells in a state that the rule does not have. */
MUST_CHECK enum status cells_check_states(struct cells *cells, const struct rule *rule,
                                          struct budget *budget, struct error *err);

#endif
