/* The part of the chooser that decides between two variants of a memoizing engine (see ops.h),
 * such as HashLife and StreamLife. */
#ifndef LIFE_ENGINE_VARIANT_TRIAL_H
#define LIFE_ENGINE_VARIANT_TRIAL_H

#include "engine/ops.h"

/* It starts as zeros. Times are in seconds, on the chooser's clock. */
struct variant_trial {
    struct engine_pace to_beat; /* of the engine that was replaced; its rate is 0 if none was */
    double trial_seconds;       /* how long the running engine may stay slower than that */
    double give_up_at;          /* when that time is over */
    /* The time given to all trials. Those that succeeded count too, so that the loser is not tried
     * again soon. */
    double allotted;
};

/* The state of the run at a review. */
struct variant_review {
    struct engine_pace pace; /* of the running engine */
    double now;
    double spent;        /* since one of the two took over from a predictable engine */
    double seconds_left; /* at this pace */
    double max_trial;    /* the longest that a trial may be for other reasons */
};

/* Returns 0 if the running engine should stay. Otherwise its variant should take over, and begin
 * with a step of 2^result generations. */
int variant_trial_review(struct variant_trial *trial, struct variant_review review);

#endif
