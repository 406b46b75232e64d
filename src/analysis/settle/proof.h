/* Runs a pattern until it is proved to have settled, which may be long after it did. */
#ifndef LIFE_ANALYSIS_SETTLE_PROOF_H
#define LIFE_ANALYSIS_SETTLE_PROOF_H

#include "analysis/lookahead.h"
#include "analysis/objects/ash.h"

enum proof_kind {
    PROOF_NONE,
    PROOF_ASH,   /* ash_classify found it settled */
    PROOF_CYCLE, /* the whole pattern has repeated, perhaps displaced */
};

struct proof {
    enum proof_kind kind;
    int64_t generation; /* by which it had settled */
    int64_t period;     /* of a cycle: a multiple of the true one */
    struct point displacement;
};

/* Leaves out the costly checks, also the one at the limit. What has settled may then be missed. */
#define NEVER_THOROUGH INT64_MAX

struct proof_options {
    int64_t limit;          /* give up on a pattern that has not settled by this generation */
    uint128 max_population; /* or whose population passes this; 0 for no bound */
    /* Generations before the first thorough check (see proof.c), or NEVER_THOROUGH. */
    int64_t thorough_after;
    /* NULL, or an array of two that receives copies of the pattern on the way, the older one
     * first. */
    struct lookahead *snapshots;
};

/* Advances `lookahead` until there is a proof, or a limit in `options` is reached. */
MUST_CHECK enum status proof_find(struct proof *proof, struct lookahead *lookahead, struct ash *ash,
                                  const struct proof_options *options, struct error *err);

/* The engine for a run of this length and size: `wanted`, unless that is ENGINE_AUTO and the run is
 * too small to be worth a choice, which is known only for two-state rules of range 1. */
enum engine_kind proof_engine(const struct rule *rule, enum engine_kind wanted, int64_t generations,
                              uint128 population);

/* Whether `later` is `earlier`, moved by `displacement` and wrapped if the grid is a torus. */
MUST_CHECK enum status proof_compare(const struct lookahead *earlier, const struct lookahead *later,
                                     struct point displacement, bool *equal, struct error *err);

#endif
