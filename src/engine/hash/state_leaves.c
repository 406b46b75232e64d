#include "engine/hash/state_leaves.h"

enum { SIDE = 2 * STATE_LEAF_SIDE, MARGIN = STATE_LEAF_SIDE / 2 };

/* Finds the next states of the cells that are at least `margin` from each side. */
static inline void step_inside(const struct decision_tree *rule, const uint8_t *restrict cells,
                               uint8_t *restrict next, int margin)
{
    for (int y = margin; y < SIDE - margin; y++)
#pragma GCC unroll 6
        for (int x = margin; x < SIDE - margin; x++)
            next[y * SIDE + x] = decision_tree_next(rule, &cells[y * SIDE + x], SIDE);
}

struct leaf step_state_leaves(const struct decision_tree *rule, unsigned generations,
                              const struct leaf *const leaves[4])
{
    uint8_t cells[MARGIN + 1][SIDE * SIDE]; /* by generation */
    for (int q = 0; q < 4; q++)
        leaf_to_states(leaves[q], &cells[0][(q / 2 * SIDE + q % 2) * STATE_LEAF_SIDE], SIDE);
    if (generations == 2)
        step_inside(rule, cells[0], cells[1], MARGIN - 1);
    if (generations > 0)
        step_inside(rule, cells[generations - 1], cells[generations], MARGIN);
    return leaf_from_states(&cells[generations][MARGIN * SIDE + MARGIN], SIDE);
}
