/* How something that comes back gets along. */
#ifndef LIFE_ANALYSIS_MOTION_H
#define LIFE_ANALYSIS_MOTION_H

#include "base/geometry.h"
#include "base/number.h"

struct motion {
    int64_t period;            /* 0 if it was not seen to come back */
    struct point displacement; /* in one period */
};

static inline bool motion_moves(struct motion motion)
{
    return motion.displacement.x != 0 || motion.displacement.y != 0;
}

/* Where the motion leads in this many generations, rounded down. */
static inline struct point motion_after(struct motion motion, int64_t generations)
{
    return (struct point){
        (int64_t)floor_div128((int128)motion.displacement.x * generations, motion.period),
        (int64_t)floor_div128((int128)motion.displacement.y * generations, motion.period)};
}

/* The motion of `a` as seen from `b`. What has no period counts as at rest. */
static inline struct motion motion_relative(struct motion a, struct motion b)
{
    const int64_t a_lap = max64(a.period, 1), b_lap = max64(b.period, 1);
    return (struct motion){a_lap * b_lap,
                           {a.displacement.x * b_lap - b.displacement.x * a_lap,
                            a.displacement.y * b_lap - b.displacement.y * a_lap}};
}

static inline bool same_velocity(struct motion a, struct motion b)
{
    return !motion_moves(motion_relative(a, b));
}

#endif
