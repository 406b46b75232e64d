/* A 16x16 bitmap at any position on the plane. */
#ifndef LIFE_ENGINE_TILES_PATCH_H
#define LIFE_ENGINE_TILES_PATCH_H

#include "pattern/block.h"

enum { PATCH_SIDE = 16 };

/* Bit x of row y is a cell, counted from the corner of the box. Those outside the box are dead. */
struct cell_patch {
    struct rect box;
    uint16_t rows[PATCH_SIDE];
};

static inline struct block patch_to_block(const struct cell_patch *patch)
{
    struct block block = {0};
    for (size_t y = 0; y < PATCH_SIDE; y++)
        block.rows[y] = patch->rows[y];
    return block;
}

#endif
