/* Settles many of Catagolue's soups, and counts what they leave. */
#ifndef LIFE_ANALYSIS_CENSUS_SOUP_SEARCH_H
#define LIFE_ANALYSIS_CENSUS_SOUP_SEARCH_H

#include "analysis/census/tally.h"
#include "engine/engine.h"

/* A soup that grows past this is given up as unsettled. */
enum { SOUP_MAX_POPULATION = 20000 };

struct soup_search {
    const char *seed;     /* each soup's is this and its number */
    int64_t first, count; /* the numbers */
    int64_t limit;        /* generations for a soup to settle in */
    const struct rule *rule;
    struct grid grid; /* it holds a soup */
};

/* Adds to the tally, which does not depend on the threads. After STATUS_STOPPED it holds the first
 * `*done` soups and no others. The watch is told that number in place of a generation, on any of
 * the pool's threads, but on one at a time. */
MUST_CHECK enum status soup_search_run(struct tally *tally, int64_t *done,
                                       const struct soup_search *search,
                                       const struct engine_options *options, struct error *err);

#endif
