/* Computes when two boxes that move at constant velocities are near each other. */
#ifndef LIFE_PATTERN_APPROACH_H
#define LIFE_PATTERN_APPROACH_H

#include "base/geometry.h"

/* Cells further apart than this share no neighbour, so they cannot interact in one generation. */
enum { NEAR = 2 };

/* The end of an interval that never ends. Times too large for an int64_t are clamped to it. */
#define FOR_EVER INT64_MAX

/* Times from `first` to `last`, both included. */
struct interval {
    int64_t first, last;
};

/* The boxes are given at time 0. Relative to `other`, `mover` travels by `displacement` in each
 * `period`. */
struct approach {
    struct rect mover, other;
    struct point displacement;
    int64_t period;
};

/* Narrows `when` to the times at which they are within `distance`. False if there are none. */
bool approach_within(const struct approach *approach, int64_t distance, struct interval *when);

#endif
