/* A decision tree in the form that byte shuffles can walk, a vector of cells at a time. At each
 * level, states that act alike form a class, and one table of at most 256 bytes takes a class and a
 * node to a node of the next level. */
#ifndef LIFE_ENGINE_KERNEL_STATE_TABLES_H
#define LIFE_ENGINE_KERNEL_STATE_TABLES_H

#include "rule/decision_tree.h"

enum { BYTE_VALUES = 256 };

struct state_level {
    uint8_t class_start[BYTE_VALUES]; /* for each state, where its class starts in `next` */
    uint8_t next[BYTE_VALUES];        /* at class_start + node; in the last level, a state */
    unsigned length;                  /* of `next` */
    ptrdiff_t offset;                 /* of the cell on which it branches, from the centre */
};

struct state_tables {
    const struct decision_tree *tree;
    size_t level_count; /* 0 if the tree is too wide, and must be walked a cell at a time */
    struct state_level levels[9];
};

/* For cells in rows that start `stride` bytes apart. The tables borrow the tree. */
void state_tables_compile(struct state_tables *tables, const struct decision_tree *tree,
                          ptrdiff_t stride);

#endif
