/* Any rule of range 1 as a decision tree, the form of Golly's @TREE. Each node branches on the
 * state of one cell, in the order NW, NE, SW, SE, N, W, E, S, centre. Equal subtrees are stored
 * once. */
#ifndef LIFE_RULE_DECISION_TREE_H
#define LIFE_RULE_DECISION_TREE_H

#include <stddef.h>

#include "base/hash_index.h"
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

/* Makes the tree of any rule of range 1, or copies that of a rule file. On failure *out is NULL. */
MUST_CHECK enum status decision_tree_for_rule(struct decision_tree **out, const struct rule *rule,
                                              struct budget *budget, struct error *err);

/* Builds a tree from the leaves up. Set the first three members, and the rest to zero. */
struct decision_tree_builder {
    unsigned states;
    bool has_corners;
    struct budget *budget;

    struct decision_tree *tree;
    uint64_t *hashes; /* one for each node */
    size_t count, capacity;
    struct hash_index index;
};

/* Finds the node that has these `states` entries, and adds it if there is none. Nodes of different
 * levels are one node if their entries are equal. */
MUST_CHECK enum status decision_tree_intern(struct decision_tree_builder *builder,
                                            const uint32_t *entries, uint32_t *node,
                                            struct error *err);

/* Releases the builder and returns `status`. On success *out is the tree, and otherwise NULL. */
MUST_CHECK enum status decision_tree_finish(struct decision_tree **out,
                                            struct decision_tree_builder *builder, uint32_t root,
                                            enum status status);

#endif
