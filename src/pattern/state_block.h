/* 64x64 cells of a rule with many states, as bit planes: plane i holds bit i of each state. */
#ifndef LIFE_PATTERN_STATE_BLOCK_H
#define LIFE_PATTERN_STATE_BLOCK_H

#include <stddef.h>

#include "pattern/block.h"

enum { MAX_PLANES = 8 };

struct state_block {
    unsigned plane_count; /* at least 1. Later planes count as empty, whatever they hold. */
    struct block planes[MAX_PLANES];
};

/* The number of planes that the states below `state_count` need. */
static inline unsigned planes_for(unsigned state_count)
{
    return state_count <= 2 ? 1 : 32 - (unsigned)__builtin_clz(state_count - 1);
}

/* The cells whose state is not 0. */
void state_block_occupied(const struct state_block *block, struct block *occupied);

/* The cells that are in `state`. */
void state_block_select(const struct state_block *block, unsigned state, struct block *selected);

/* Convert to and from a byte for each cell, in 64 rows that start `stride` bytes apart. */
void state_block_to_bytes(const struct state_block *block, uint8_t *bytes, size_t stride);
void state_block_from_bytes(struct state_block *block, unsigned plane_count, const uint8_t *bytes,
                            size_t stride);

#endif
