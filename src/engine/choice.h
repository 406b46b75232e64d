/* The automatic choice of engine. Timing sways it, which is harmless: all give the same cells. */
#ifndef LIFE_ENGINE_CHOICE_H
#define LIFE_ENGINE_CHOICE_H

#include "engine/context.h"

/* Starts as all zeros. Times are in seconds that the engines have worked. */
struct choice {
    enum engine_kind kind; /* the one at work; ENGINE_AUTO before the first */
    bool ruled_out[ENGINE_KINDS];
    int64_t last_generation;
    int64_t span; /* the generations that the caller asked for at once */
    double now, next_review;
    double switched_at, switch_cost;
    double reviewed_at, worked_at_review; /* the latter by seconds_worked */
    int64_t reviewed_generation;
    double rival_cost; /* of a live cell for a generation, without the hash engine */
    double trial;      /* how long the hash engine may lag behind that */
    double give_up_at; /* the end of that time */
    double lost_to_trials;
    int first_exponent;             /* of the first step of the trial just decided on, or 0 */
    double unit_cost[ENGINE_KINDS]; /* of a dense cell and of an awake tile, once measured */
    double first_population;
    double populations[2], population_noted_at; /* two recent ones, the older first */
};

/* The caller adds to `now` by the clock on the wall, and this corrects it. */
bool choice_review_is_due(struct choice *choice);

/* Says which engine should go on. */
MUST_CHECK enum status choice_review(struct choice *choice, const struct engine_context *ctx,
                                     enum engine_kind *kind, struct error *err);

/* Rules out an engine that ran out of memory, and names one that needs less, or ENGINE_AUTO. */
enum engine_kind choice_fall_back(struct choice *choice, const struct engine_context *ctx,
                                  enum engine_kind failed);

/* Records that loading another engine took `seconds`. */
void choice_switched(struct choice *choice, const struct engine_context *ctx, enum engine_kind kind,
                     double seconds);

/* How many generations the pattern is sure to stay clear of the grid's edges. */
int64_t edge_clearance(const struct grid *grid, struct rect bounds);

/* The hash engine knows no edges, so it leaves a grid to the others when it comes this close. */
enum { HASH_CLEARANCE = 2048 };

#endif
