/* Any rule of range 1 as a decision tree, the form of Golly's @TREE. Each node branches on the
 * state of one cell, in the order NW, NE, SW, SE, N, W, E, S, centre. Equal subtrees are stored
 * once. */
#ifndef LIFE_RULE_DECISION_TREE_H
#define LIFE_RULE_DECISION_TREE_H

#include <stddef.h>

#include "rule/rule.h"

/* One allocation, for budget_free. */
struct decision_tree {
    unsigned states;
    bool has_corners; /* if not, the root branches on N */
    uint32_t root;
    size_t length;
    /* A node is `states` entries in a row, and is named by the index of its first. The entries of a
     * node for the centre are next states, and those of any other are nodes. */
    uint32_t entries[];
};

/* The next state of the cell at `centre`, in rows of bytes that start `stride` apart. */
static inline uint8_t decision_tree_next(const struct decision_tree *tree, const uint8_t *centre,
                                         ptrdiff_t stride)
{
    const uint32_t *entries = tree->entries;
    const uint8_t *above = centre - stride, *below = centre + stride;
    uint32_t node = tree->root;
    if (tree->has_corners) {
        node = entries[entries[node + above[-1]] + above[1]];
        node = entries[entries[node + below[-1]] + below[1]];
    }
    node = entries[entries[node + *above] + centre[-1]];
    node = entries[entries[node + centre[1]] + *below];
    return (uint8_t)entries[node + *centre];
}

#endif
