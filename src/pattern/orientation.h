/* The eight ways to turn and mirror a square. */
#ifndef LIFE_PATTERN_ORIENTATION_H
#define LIFE_PATTERN_ORIENTATION_H

#include "pattern/block.h"

/* Each bit is one step, and the steps are applied in this order. Turns are clockwise. */
enum orientation {
    ORIENT_SAME = 0,
    ORIENT_TRANSPOSE = 1 << 0,
    ORIENT_FLIP_X = 1 << 1, /* swaps left and right */
    ORIENT_FLIP_Y = 1 << 2,
    ORIENT_TURN_90 = ORIENT_TRANSPOSE | ORIENT_FLIP_X,
    ORIENT_TURN_180 = ORIENT_FLIP_X | ORIENT_FLIP_Y,
    ORIENT_TURN_270 = ORIENT_TRANSPOSE | ORIENT_FLIP_Y,
    ORIENTATIONS = 1 << 3,
};

/* Orients about the centre of cell (0, 0), which stays in place. */
struct point point_oriented(struct point cell, enum orientation orientation);

/* Orients about the top left corner of cell (0, 0). A flip takes x to -1 - x, so an aligned square
 * stays aligned. */
struct rect rect_oriented(struct rect rect, enum orientation orientation);

void block_orient(struct block *block, enum orientation orientation);

#endif
