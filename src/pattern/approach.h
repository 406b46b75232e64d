/* When two moving boxes are near each other. */
#ifndef LIFE_PATTERN_APPROACH_H
#define LIFE_PATTERN_APPROACH_H

#include "base/geometry.h"

/* Cells further apart than this share no neighbour, so each goes on as if it were alone. */
enum { NEAR = 2 };

/* As a time, it stands for all later ones too. */
#define FOR_EVER INT64_MAX

/* Times from `first` to `last`, both included. */
struct interval {
    int64_t first, last;
};

/* The boxes are given at time 0, and `mover` goes `way` further than `other` in each `period`. */
struct approach {
    struct rect mover, other;
    struct point displacement;
    int64_t period;
};

/* Narrows `when` to the times at which they are within `distance`. False if there are none. */
bool approach_within(const struct approach *approach, int64_t distance, struct interval *when);

#endif
