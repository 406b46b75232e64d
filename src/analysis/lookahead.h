/* A copy of a pattern with an engine of its own, for looking ahead. */
#ifndef LIFE_ANALYSIS_LOOKAHEAD_H
#define LIFE_ANALYSIS_LOOKAHEAD_H

#include "engine/engine.h"

/* The tile engine is at its best with steps of this length, or multiples. It is even, as B0 rules
 * need. */
enum { TRIAL_STRIDE = 4 };

/* It must not move once it has started. All zeros can be stopped too. */
struct trial {
    struct pattern pattern; /* without comments */
    struct engine_options options;
    struct engine *engine; /* NULL until it is needed */
    uint128 population;    /* as of the latest advance */
};

/* Takes the rule, grid and generation of `like`, and owns `cells` from now on. */
void trial_adopt(struct trial *trial, const struct pattern *like, struct cells *cells,
                 const struct engine_options *options);

/* Stops what the trial was running, and starts on a copy of `pattern`. */
MUST_CHECK enum status trial_restart(struct trial *trial, const struct pattern *pattern,
                                     const struct engine_options *options, struct error *err);

/* Asks the watch first, so that even the shortest steps can be stopped. */
MUST_CHECK enum status trial_advance(struct trial *trial, int64_t generations, struct error *err);

void trial_change_engine(struct trial *trial, enum engine_kind kind);
void trial_stop(struct trial *trial);

#endif
