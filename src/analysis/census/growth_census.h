/* Counts a soup that does not settle because it has made guns or puffers. */
#ifndef LIFE_ANALYSIS_CENSUS_GROWTH_CENSUS_H
#define LIFE_ANALYSIS_CENSUS_GROWTH_CENSUS_H

#include "analysis/census/census.h"
#include "analysis/lookahead.h"

/* If the soup consists of parts that grow linearly and of ash, this counts each part under its yl
 * code, and the objects that no part has emitted. Otherwise it counts nothing, and *counted is
 * false. The soup may be advanced. */
MUST_CHECK enum status census_of_growth(struct census *census, struct ash *ash,
                                        struct lookahead *soup, bool *counted, struct error *err);

#endif
