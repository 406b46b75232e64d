/* How many there are of each object. */
#ifndef LIFE_ANALYSIS_CENSUS_TALLY_H
#define LIFE_ANALYSIS_CENSUS_TALLY_H

#include "pattern/point_index.h"

/* Rows for what has no apgcode. */
#define TALLY_ACTIVE "active"       /* clusters that are not periodic objects yet */
#define TALLY_PERIODIC "periodic"   /* clusters of a settled pattern that are none on their own */
#define TALLY_UNSETTLED "unsettled" /* soups */

struct tally_row {
    struct point key; /* a hash, and how many rows had it before */
    char *apgcode;
    char *sample; /* of the seeds offered, the shortest, then the first in ASCII order; or NULL */
    uint128 count;
};

/* Starts as all zeros but for the budget. */
struct tally {
    struct budget *budget;
    struct tally_row *rows;
    size_t count, capacity;
    struct point_index index;
};

/* `sample` may be NULL. */
MUST_CHECK enum status tally_add(struct tally *tally, const char *apgcode, uint128 count,
                                 const char *sample, struct error *err);

/* Commonest first, then by apgcode. */
void tally_sort(struct tally *tally);

/* Leaves the tally empty, and fit for use. */
void tally_release(struct tally *tally);

#endif
