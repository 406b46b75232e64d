/* The figures by which pattern collections describe a pattern, such as its heat and symmetry. */
#ifndef LIFE_ANALYSIS_PROPERTIES_PROPERTIES_H
#define LIFE_ANALYSIS_PROPERTIES_PROPERTIES_H

#include "analysis/identify/identify.h"

/* A set of properties is a union of these. */
enum property {
    PROPERTY_MOD = 1 << 0,
    PROPERTY_HEAT = 1 << 1,
    PROPERTY_VOLATILITY = 1 << 2,
    PROPERTY_STRICT_VOLATILITY = 1 << 3,
    PROPERTY_POPULATIONS = 1 << 4,
    PROPERTY_SIZE = 1 << 5,
    PROPERTY_SYMMETRY = 1 << 6,
    PROPERTY_RULES = 1 << 7,
    PROPERTY_EMITS = 1 << 8,
    ALL_PROPERTIES = (1 << 9) - 1,
};

struct ratio {
    uint128 numerator, denominator;
};

struct properties {
    unsigned known; /* the set of properties whose members below are valid */
    int64_t mod;
    struct ratio heat, volatility, strict_volatility;
    uint128 min_population, max_population;
    struct size size;
    const char *symmetry;
    struct rule min_rule, max_rule;
    char *emits; /* "APGCODE*COUNT ...", the commonest first */
};

/* Finds those of the `wanted` properties that apply to a pattern with this verdict. After a
 * failure, the ones that were finished are known. Release *out in either case. */
MUST_CHECK enum status properties_find(struct properties *out, unsigned wanted,
                                       const struct pattern *start, const struct verdict *verdict,
                                       const struct engine_options *options, struct error *err);

void properties_release(struct properties *properties);

#endif
