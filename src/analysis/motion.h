/* The period and displacement of a periodic pattern, which together give its velocity. */
#ifndef LIFE_ANALYSIS_MOTION_H
#define LIFE_ANALYSIS_MOTION_H

#include "base/geometry.h"
#include "base/number.h"

struct motion {
    int64_t period;            /* 0 if it is not known to be periodic */
    struct point displacement; /* in one period */
};

static inline bool motion_moves(struct motion motion)
{
    return motion.displacement.x != 0 || motion.displacement.y != 0;
}

/* The displacement after this many generations at constant velocity, rounded down. */
static inline struct point motion_after(struct motion motion, int64_t generations)
{
    return (struct point){
        (int64_t)floor_div128((int128)motion.displacement.x * generations, motion.period),
        (int64_t)floor_div128((int128)motion.displacement.y * generations, motion.period)};
}

/* The motion of `a` relative to `b`. A motion without a period counts as stationary. */
static inline struct motion motion_relative(struct motion a, struct motion b)
{
    const int64_t a_period = max64(a.period, 1), b_period = max64(b.period, 1);
    return (struct motion){a_period * b_period,
                           {a.displacement.x * b_period - b.displacement.x * a_period,
                            a.displacement.y * b_period - b.displacement.y * a_period}};
}

static inline bool same_velocity(struct motion a, struct motion b)
{
    return !motion_moves(motion_relative(a, b));
}

#endif
