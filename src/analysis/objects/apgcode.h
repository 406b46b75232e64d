/* Catagolue's names for periodic objects, such as xq4_153 for the glider. */
#ifndef LIFE_ANALYSIS_OBJECTS_APGCODE_H
#define LIFE_ANALYSIS_OBJECTS_APGCODE_H

#include "analysis/cell_list.h"
#include "analysis/motion.h"
#include "engine/engine.h"
#include "pattern/apgcode_decode.h"

enum { APGCODE_MAX_LENGTH = 16 << 20 };

/* Gives the apgcode of a pattern on the plane that repeats after `period` generations, displaced if
 * it `moves`. The caller frees *out with budget_free; on failure it is NULL. */
MUST_CHECK enum status apgcode_encode(char **out, const struct pattern *pattern, int64_t period,
                                      bool moves, const struct engine_options *options,
                                      struct error *err);

/* Like apgcode_encode, for a pattern that has this motion on a bounded grid. *out is NULL unless
 * the same cells, put on the plane, go through the same phases with the same period. */
MUST_CHECK enum status apgcode_encode_from_grid(char **out, const struct pattern *pattern,
                                                struct motion motion,
                                                const struct engine_options *options,
                                                struct error *err);

/* The object's name in Life, or NULL. */
const char *apgcode_name(const char *apgcode);

/* The search for the canonical code, for callers that already have the phases. The canonical code
 * is the shortest over all phases and orientations. Call apgcode_search_start, apgcode_search_phase
 * for each phase, apgcode_search_finish, and then apgcode_search_release. */
struct apgcode_search {
    unsigned symmetries; /* a bit for each rotation or reflection that preserves the rule */
    /* Set under B0 rules: only even generations count, as a decoded pattern starts at generation
     * 0. */
    bool even_only;
    struct engine_watch watch; /* optional; polled before each orientation */
    size_t population;
    struct cell_list transformed;
    struct apgcode_text {
        char *text;
        size_t length, capacity;
    } best, candidate;
};

void apgcode_search_start(struct apgcode_search *search, const struct rule *rule,
                          struct budget *budget);
MUST_CHECK enum status apgcode_search_phase(struct apgcode_search *search,
                                            const struct point *cells, size_t count,
                                            int64_t generation, struct error *err);

/* Gives *out as apgcode_encode does, and makes the search ready for another object. */
MUST_CHECK enum status apgcode_search_finish(struct apgcode_search *search, char **out,
                                             int64_t period, bool moves, struct error *err);
void apgcode_search_release(struct apgcode_search *search);

/* Objects and their apgcodes exist only under two-state rules of range 1. */
static inline bool rule_has_objects(const struct rule *rule)
{
    return rule->family == FAMILY_TWO_STATE;
}

#endif
