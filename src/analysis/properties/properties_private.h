/* What the files that measure properties share. */
#ifndef LIFE_ANALYSIS_PROPERTIES_PROPERTIES_PRIVATE_H
#define LIFE_ANALYSIS_PROPERTIES_PROPERTIES_PRIVATE_H

#include "analysis/properties/properties.h"
#include "pattern/orientation.h"

/* The pattern that is measured. */
struct subject {
    const struct pattern *start;
    const struct verdict *verdict;
    unsigned wanted;
    struct engine_options options;
};

/* Each of these runs the pattern, and adds to `out->known` what it has found. */
typedef enum status measure_fn(struct properties *out, const struct subject *subject,
                               struct error *err);

MUST_CHECK measure_fn measure_activity;          /* populations, heat and volatility */
MUST_CHECK measure_fn measure_strict_volatility; /* of an oscillator */
MUST_CHECK measure_fn measure_mod;
MUST_CHECK measure_fn measure_symmetry_and_size;
MUST_CHECK measure_fn measure_rules;
MUST_CHECK measure_fn measure_emissions;

/* The cells whose states differ. The caller frees *out, after a failure too. */
MUST_CHECK enum status find_differences(struct cells **out, struct cells *a, struct cells *b,
                                        struct budget *budget, struct error *err);

/* The cells that are live in some phase of an oscillator. On failure *out is NULL. */
MUST_CHECK enum status find_union_of_phases(struct cells **out, const struct subject *subject,
                                            struct error *err);

/* A set of orientations has a bit for each. */
enum { EVERY_ORIENTATION = (1 << ORIENTATIONS) - 1 };

unsigned arrangement_oriented(unsigned arrangement, enum orientation orientation);

/* The set of orientations that a two-state rule does not tell apart. */
unsigned rule_symmetries(const struct rule *rule);

/* Whether rule_symmetries(rule) are also those of the pattern's whole universe. */
bool has_known_symmetries(const struct pattern *pattern);

#endif
