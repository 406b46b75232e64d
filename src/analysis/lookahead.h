/* A copy of a pattern with its own engine, for running ahead without changing the original. */
#ifndef LIFE_ANALYSIS_LOOKAHEAD_H
#define LIFE_ANALYSIS_LOOKAHEAD_H

#include "engine/engine.h"

/* The tile engine is fastest with multiples of this many generations. The number is even, so that
 * under a B0 rule each step ends on the same background. */
enum { LOOKAHEAD_STRIDE = 4 };

/* The engine points into this struct, so do not move it after the first advance. It is safe to
 * release one that is all zeros. */
struct lookahead {
    struct pattern pattern; /* without comments */
    struct engine_options options;
    struct engine *engine; /* NULL until it is needed */
    uint128 population;    /* as of the latest advance */
};

/* Starts on `cells`, and takes ownership of them. The rule, grid and generation come from
 * `like`. */
void lookahead_adopt(struct lookahead *lookahead, const struct pattern *like, struct cells *cells,
                     const struct engine_options *options);

/* Releases what the lookahead held, and starts on a copy of `pattern`. */
MUST_CHECK enum status lookahead_restart(struct lookahead *lookahead, const struct pattern *pattern,
                                         const struct engine_options *options, struct error *err);

/* Polls the watch callback first, so that a loop of short steps can be cancelled too. */
MUST_CHECK enum status lookahead_advance(struct lookahead *lookahead, int64_t generations,
                                         struct error *err);

void lookahead_change_engine(struct lookahead *lookahead, enum engine_kind kind);
void lookahead_release(struct lookahead *lookahead);

#endif
