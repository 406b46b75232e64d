/* 16x16 cells: the smallest square of a tree. */
#ifndef LIFE_PATTERN_TREE_LEAF_H
#define LIFE_PATTERN_TREE_LEAF_H

#include <stdint.h>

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

#endif
