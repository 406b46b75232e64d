/* Settles many soups, and counts what they leave. */
#ifndef LIFE_ANALYSIS_CENSUS_SOUP_SEARCH_H
#define LIFE_ANALYSIS_CENSUS_SOUP_SEARCH_H

#include "analysis/census/soup_ending.h"
#include "pattern/soup.h"

/* Receives the ending of the soup with this number. */
typedef enum status soup_ending_fn(void *context, int64_t number, struct soup_ending ending,
                                   struct error *err);

struct soup_search {
    const char *seed;     /* a soup's seed is this prefix followed by its number */
    int64_t first, count; /* the range of soup numbers */
    int64_t limit;        /* generations for a soup to settle in */
    const struct rule *rule;
    struct grid grid; /* must be large enough for a soup */
    struct soup_kind kind;
    /* If this is set, nothing is counted. It is called for each soup in order, on any thread. */
    soup_ending_fn *take_ending;
    void *context;
};

/* Adds the results to the tally, which does not depend on the number of threads. After
 * STATUS_STOPPED it holds the first `*done` soups and no others. The watch callback gets that
 * number in place of a generation. It may be called on any thread of the pool, but on only one at a
 * time. */
MUST_CHECK enum status soup_search_run(struct tally *tally, int64_t *done,
                                       const struct soup_search *search,
                                       const struct engine_options *options, struct error *err);

#endif
