/* The smallest square of a tree: 16x16 cells of one bit, or 4x4 cells with states. */
#ifndef LIFE_PATTERN_TREE_LEAF_H
#define LIFE_PATTERN_TREE_LEAF_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { LEAF_LEVEL = 4, LEAF_SIDE = 1 << LEAF_LEVEL };

/* Two rows to a word, in the order in which the square kernel loads them: pairs[h][i] holds
 * row 4i + 2h in its low half and the next row in its high half. */
struct leaf {
    uint32_t pairs[2][4];
};

static inline uint16_t leaf_row(const struct leaf *leaf, unsigned y)
{
    return (uint16_t)(leaf->pairs[y / 2 % 2][y / 4] >> y % 2 * LEAF_SIDE);
}

static inline void leaf_add_row(struct leaf *leaf, unsigned y, uint16_t cells)
{
    leaf->pairs[y / 2 % 2][y / 4] |= (uint32_t)cells << y % 2 * LEAF_SIDE;
}

/* A cell with states costs far more to advance than a bit does, so it pays to memoize much smaller
 * squares. Row y is the four bytes of pairs[0][y], and the rest of the leaf is zero. */
enum { STATE_LEAF_LEVEL = 2, STATE_LEAF_SIDE = 1 << STATE_LEAF_LEVEL };

/* Convert to and from a byte for each cell, in rows that start `stride` bytes apart. */
static inline struct leaf leaf_from_states(const uint8_t *states, size_t stride)
{
    struct leaf leaf = {0};
    for (size_t y = 0; y < STATE_LEAF_SIDE; y++)
        memcpy(&leaf.pairs[0][y], states + y * stride, STATE_LEAF_SIDE);
    return leaf;
}

static inline void leaf_to_states(const struct leaf *leaf, uint8_t *states, size_t stride)
{
    for (size_t y = 0; y < STATE_LEAF_SIDE; y++)
        memcpy(states + y * stride, &leaf->pairs[0][y], STATE_LEAF_SIDE);
}

#endif
