/* 64x64 cells: the unit in which cells pass between readers, engines and writers. */
#ifndef LIFE_PATTERN_BLOCK_H
#define LIFE_PATTERN_BLOCK_H

#include "base/geometry.h"

enum { BLOCK_LEVEL = 6, BLOCK_SIDE = 1 << BLOCK_LEVEL };

/* Bit x of rows[y] is the cell x to the right of the corner and y below it. */
struct block {
    uint64_t rows[BLOCK_SIDE];
};

/* The corner of the aligned block that holds `cell`. */
static inline struct point block_corner(struct point cell)
{
    return (struct point){cell.x & -(int64_t)BLOCK_SIDE, cell.y & -(int64_t)BLOCK_SIDE};
}

static inline struct rect block_rect(struct point corner)
{
    return rect_at(corner, (struct size){BLOCK_SIDE, BLOCK_SIDE});
}

bool block_is_empty(const struct block *block);
uint32_t block_population(const struct block *block);
struct rect block_bounds(const struct block *block, struct point corner);

/* Kills the cells outside `window`. */
void block_clip(struct block *block, struct point corner, struct rect window);

#endif
