/* The chooser, which picks engines for ENGINE_AUTO. Its choices depend on timing, and so differ
 * from run to run. That is harmless, because all engines compute the same cells. */
#ifndef LIFE_ENGINE_CHOICE_H
#define LIFE_ENGINE_CHOICE_H

#include "engine/variant_trial.h"

/* The caller sets the first six members, and the rest start as zeros. Times are in seconds, and
 * count only what the engines have spent on loading and advancing. */
struct choice {
    const struct engine_ops *const *engines; /* as engines_for gives them */
    double (*cpu_clock)(void);               /* the only clock that the chooser reads */
    int64_t last_generation;                 /* where the whole run ends, or 0 if unknown */
    int64_t target, advance_length;          /* where the current advance ends, and its length */
    double seconds_to_deadline;              /* until the run is cut short; may be infinite */

    enum engine_kind kind; /* the running engine, or ENGINE_AUTO before the first is loaded */
    int64_t first_generation;
    bool ran_out_of_memory[ENGINE_KINDS];
    double cost_seconds[ENGINE_KINDS]; /* measured time for an engine_cost of 1, or 0 */

    /* A review is a point at which the chooser reconsiders which engine should run. */
    double now, next_review;
    double reviewed_at, cpu_clock_at_review;
    int64_t reviewed_generation;
    int64_t switched_generation;
    double switched_at;    /* when the running engine was loaded */
    double switch_seconds; /* how long that took */

    /* A trial is a stretch of the run that is given to a memoizing engine. */
    double baseline;       /* seconds per live cell and generation in the last predictable engine */
    double trial_baseline; /* the same in the last trial, if it failed; or 0 */
    double trial_seconds;  /* how long the engine on trial may stay slower than the baseline */
    double give_up_at;     /* when that time is over */
    double lost_to_trials; /* the time spent on trials that failed */
    double tried_population; /* when the last of those ended, or at the start */
    unsigned failed_trials[ENGINE_KINDS];
    int first_exponent; /* a trial that is about to begin starts with 2^this generations; or 0 */
    struct variant_trial variant_trial;

    /* The last marked change in the population. Its time leaves out lost_to_trials. */
    double noted_population, population_changed_at;
    bool population_fell;
};

/* The caller adds elapsed wall-clock time to `now`. Before it answers true, this subtracts from
 * `now` the time in which other programs had the processor. */
bool choice_review_is_due(struct choice *choice);

/* Sets *kind to the engine that should run next, and schedules the next review. */
MUST_CHECK enum status choice_review(struct choice *choice, const struct engine_context *ctx,
                                     enum engine_kind *kind, struct error *err);

/* The pattern's default engine, which is the first predictable one that supports it. */
enum engine_kind choice_default(const struct choice *choice, const struct pattern *pattern);

/* Records that `failed` ran out of memory. Returns an engine that may need less, or ENGINE_AUTO if
 * there is none. */
enum engine_kind choice_fall_back(struct choice *choice, const struct pattern *pattern,
                                  enum engine_kind failed);

/* Records that `kind` is now running, and that loading it took `seconds`. */
void choice_switched(struct choice *choice, const struct pattern *pattern, enum engine_kind kind,
                     double seconds);

/* The number of cells between `bounds` and the nearest edge. A pattern spreads by at most one cell
 * a generation, so no edge matters for that many generations. */
int64_t edge_distance(const struct grid *grid, struct rect bounds);

#endif
