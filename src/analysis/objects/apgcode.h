/* Catagolue's names for periodic objects, such as xq4_153 for the glider. */
#ifndef LIFE_ANALYSIS_OBJECTS_APGCODE_H
#define LIFE_ANALYSIS_OBJECTS_APGCODE_H

#include "analysis/cell_list.h"
#include "engine/engine.h"

enum { APGCODE_MAX_LENGTH = 16 << 20 };

/* Whether `text` starts like an apgcode: xs, xp or xq, a number and an underscore. */
bool apgcode_has_prefix(const char *text);

/* The cells, with the corner of their box at the origin. On failure *out is NULL. */
MUST_CHECK enum status apgcode_decode(struct cells **out, const char *text, struct budget *budget,
                                      struct error *err);

/* The code of a pattern on the plane that returns after `period` generations, in another place if
 * it `moves`. The pattern is left as it is. The caller frees *out with budget_free; on failure it
 * is NULL. */
MUST_CHECK enum status apgcode_encode(char **out, const struct pattern *pattern, int64_t period,
                                      bool moves, const struct engine_options *options,
                                      struct error *err);

/* The object's name in Life, or NULL. */
const char *apgcode_name(const char *apgcode);

/* For callers that have the phases: start, show each phase, finish and release. */
struct apgcode_search {
    unsigned symmetries;       /* a bit for each orientation in which the rule is the same */
    bool even_only;            /* under B0, since a decoded pattern starts at generation 0 */
    struct engine_watch watch; /* none at the start; asked before each orientation */
    size_t population;
    struct shape turned;
    struct spelling {
        char *text;
        size_t length, capacity;
    } best, trial;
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

#endif
