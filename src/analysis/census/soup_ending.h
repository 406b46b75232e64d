/* Finds the exact generation at which a soup settles, which a census has no need of. */
#ifndef LIFE_ANALYSIS_CENSUS_SOUP_ENDING_H
#define LIFE_ANALYSIS_CENSUS_SOUP_ENDING_H

#include "analysis/census/soup_census.h"

struct soup_ending {
    int64_t generation;
    struct cells *cells; /* at that generation; NULL if the soup was not seen to settle */
};

/* Even after a failure, this frees `cells`, and the caller frees those of the ending. */
MUST_CHECK enum status soup_ending_find(struct soup_ending *ending, struct soup_census *soups,
                                        struct cells *cells, struct error *err);

#endif
