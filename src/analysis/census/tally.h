/* The table of a census: a count for each apgcode. */
#ifndef LIFE_ANALYSIS_CENSUS_TALLY_H
#define LIFE_ANALYSIS_CENSUS_TALLY_H

#include "base/hash_index.h"

/* Row names for what has no apgcode. */
#define TALLY_ACTIVE "active"       /* clusters that are not periodic objects yet */
#define TALLY_PERIODIC "periodic"   /* clusters of a settled pattern that are not periodic alone */
#define TALLY_UNSETTLED "unsettled" /* soups that did not settle */

struct tally_row {
    char *apgcode; /* the key */
    /* The shortest seed given, and among equals the first in ASCII order. It may be NULL. */
    char *sample;
    uint128 count;
};

/* Initialise it with a budget and zeros. */
struct tally {
    struct budget *budget;
    struct tally_row *rows;
    size_t count, capacity;
    struct hash_index index;
};

/* `sample` is the seed of a soup that produced the object, or NULL. */
MUST_CHECK enum status tally_add(struct tally *tally, const char *apgcode, uint128 count,
                                 const char *sample, struct error *err);

/* Sorts the rows by descending count, then by apgcode. */
void tally_sort(struct tally *tally);

/* Frees the memory. The tally is then empty, and can be used again. */
void tally_release(struct tally *tally);

#endif
