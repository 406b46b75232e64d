/* Runs a pattern until there is proof that it has settled, some time after it has. */
#ifndef LIFE_ANALYSIS_SETTLE_PROOF_H
#define LIFE_ANALYSIS_SETTLE_PROOF_H

#include "analysis/lookahead.h"
#include "analysis/objects/ash.h"

enum proof_kind {
    PROOF_NONE,
    PROOF_ASH,   /* the latest survey is final */
    PROOF_CYCLE, /* the whole pattern has come back, perhaps in another place */
};

struct proof {
    enum proof_kind kind;
    int64_t generation; /* by which it had settled */
    int64_t period;     /* of a cycle: a multiple of the true one */
    struct point displacement;
};

struct pursuit {
    int64_t limit;      /* what has not settled by this generation is of no interest */
    uint128 most_cells; /* nor is what grows past this; 0 for no bound */
    int64_t patience;   /* generations before the first thorough look */
    /* NULL, or two trials that get copies from along the way: the older, then the newer. */
    struct trial *milestones;
};

MUST_CHECK enum status proof_seek(struct proof *proof, struct trial *trial, struct ash *ash,
                                  const struct pursuit *pursuit, struct error *err);

/* Whether `later` is `earlier`, moved by `displacement` and wrapped if the grid is a torus. */
MUST_CHECK enum status proof_compare(const struct trial *earlier, const struct trial *later,
                                     struct point displacement, bool *equal, struct error *err);

#endif
