/* Settles one soup at a time, and counts what it leaves. */
#ifndef LIFE_ANALYSIS_CENSUS_SOUP_CENSUS_H
#define LIFE_ANALYSIS_CENSUS_SOUP_CENSUS_H

#include "analysis/census/tally.h"
#include "analysis/objects/ash.h"

/* A soup that grows past this is given up as unsettled. */
enum { SOUP_MAX_POPULATION = 20000 };

/* Generations before the first thorough check (see settle/proof.c). Few soups are still active by
 * then, so few of these expensive checks are wasted. */
enum { SOUP_THOROUGH_AFTER = 8192 };

/* What one thread keeps from soup to soup. It must not be moved after soup_census_init. */
struct soup_census {
    const struct rule *rule;
    struct grid grid;
    int64_t limit;          /* generations for a soup to settle in */
    uint128 max_population; /* SOUP_MAX_POPULATION, unless the caller raises it for large soups */
    struct engine_options options;
    struct ash ash;
    struct fast_soup *fast;       /* NULL unless a soup has used the fast path */
    struct soup_history *history; /* if this is set, the fast path keeps a log in it */
};

void soup_census_init(struct soup_census *soups, const struct rule *rule, struct grid grid,
                      int64_t limit, const struct engine_options *options);
void soup_census_release(struct soup_census *soups);

/* Settles `cells` and adds their objects to the tally, each with `sample`. It frees the cells, also
 * if it fails. */
MUST_CHECK enum status soup_census_add(struct soup_census *soups, struct cells *cells,
                                       struct tally *tally, const char *sample, struct error *err);

/* If it sets `settled`, the ash holds the instances of `cells`. Otherwise nothing is known. */
MUST_CHECK enum status soup_census_try_fast_path(struct soup_census *soups, struct cells *cells,
                                                 bool *settled, struct error *err);

#endif
