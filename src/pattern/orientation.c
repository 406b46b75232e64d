#include "pattern/orientation.h"

/* Entry k selects the columns whose number lacks bit k. */
static const uint64_t left_halves[BLOCK_LEVEL] = {
    0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
    0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff,
};

struct point point_oriented(struct point cell, enum orientation orientation)
{
    if (orientation & ORIENT_TRANSPOSE)
        cell = (struct point){cell.y, cell.x};
    return (struct point){orientation & ORIENT_FLIP_X ? -cell.x : cell.x,
                          orientation & ORIENT_FLIP_Y ? -cell.y : cell.y};
}

struct rect rect_oriented(struct rect rect, enum orientation orientation)
{
    if (orientation & ORIENT_TRANSPOSE)
        rect = (struct rect){rect.top, rect.left, rect.bottom, rect.right};
    if (orientation & ORIENT_FLIP_X)
        rect = (struct rect){-rect.right, rect.top, -rect.left, rect.bottom};
    if (orientation & ORIENT_FLIP_Y)
        rect = (struct rect){rect.left, -rect.bottom, rect.right, -rect.top};
    return rect;
}

/* Swaps the NE and SW quadrants of every aligned square, of every size. */
static void transpose(struct block *block)
{
    for (unsigned level = 0; level < BLOCK_LEVEL; level++) {
        const unsigned half = 1U << level;
        for (unsigned top = 0; top < BLOCK_SIDE; top += 2 * half) {
            for (unsigned y = top; y < top + half; y++) {
                const uint64_t change =
                    (block->rows[y] >> half ^ block->rows[y + half]) & left_halves[level];
                block->rows[y] ^= change << half;
                block->rows[y + half] ^= change;
            }
        }
    }
}

static void flip_x(struct block *block)
{
    for (unsigned level = 0; level < BLOCK_LEVEL; level++) {
        const unsigned half = 1U << level;
        const uint64_t left = left_halves[level];
        for (unsigned y = 0; y < BLOCK_SIDE; y++)
            block->rows[y] = (block->rows[y] & left) << half | (block->rows[y] >> half & left);
    }
}

static void flip_y(struct block *block)
{
    for (unsigned y = 0; y < BLOCK_SIDE / 2; y++) {
        const uint64_t row = block->rows[y];
        block->rows[y] = block->rows[BLOCK_SIDE - 1 - y];
        block->rows[BLOCK_SIDE - 1 - y] = row;
    }
}

void block_orient(struct block *block, enum orientation orientation)
{
    if (orientation & ORIENT_TRANSPOSE)
        transpose(block);
    if (orientation & ORIENT_FLIP_X)
        flip_x(block);
    if (orientation & ORIENT_FLIP_Y)
        flip_y(block);
}
