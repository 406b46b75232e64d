/* The fast path for soups. It settles the usual soup, which stays small and leaves ordinary ash,
 * and declines any other. */
#ifndef LIFE_ANALYSIS_CENSUS_FAST_SOUP_H
#define LIFE_ANALYSIS_CENSUS_FAST_SOUP_H

#include "analysis/objects/ash.h"

struct fast_soup;
struct soup_history;

/* The state for any number of soups on the plane, under the rule of `ash`, which must have objects.
 * *out is NULL if memory is too short to spend on speed, which is no failure. */
MUST_CHECK enum status fast_soup_new(struct fast_soup **out, struct ash *ash, struct error *err);

/* Accepts NULL. */
void fast_soup_free(struct fast_soup *soup);

/* Runs a copy of `cells` from generation 0. If it sets `settled`, they have settled by generation
 * `limit`, and the ash holds their instances. Otherwise nothing is known. `history` gets a log of
 * the run, unless it is NULL. After a failure, `soup` may only be freed. */
MUST_CHECK enum status fast_soup_settle(struct fast_soup *soup, struct cells *cells, int64_t limit,
                                        struct soup_history *history, bool *settled,
                                        struct error *err);

#endif
