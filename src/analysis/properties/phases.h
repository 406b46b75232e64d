/* Steps through the phases of a periodic pattern. On a torus it puts each in one piece. */
#ifndef LIFE_ANALYSIS_PROPERTIES_PHASES_H
#define LIFE_ANALYSIS_PROPERTIES_PHASES_H

#include "analysis/cell_list.h"
#include "analysis/lookahead.h"
#include "analysis/properties/properties_private.h"

struct phases {
    const struct subject *subject;
    struct lookahead run;
    struct cells *cells; /* the current phase: those of `run`, or `cut_open` */
    struct rect box;     /* of `cells` */
    struct cells *cut_open;
    struct cell_list scratch;
    bool needs_cut;
    struct point cut; /* for an oscillator the same in all phases */
};

/* Starts at the subject's first phase. Release `phases` even after a failure. */
MUST_CHECK enum status phases_start(struct phases *phases, const struct subject *subject,
                                    struct error *err);
MUST_CHECK enum status phases_advance(struct phases *phases, int64_t generations,
                                      struct error *err);
void phases_release(struct phases *phases);

/* Whether the current phase of `b` is that of `a` in this orientation, in any position. */
MUST_CHECK enum status phases_match(bool *equal, const struct phases *a, const struct phases *b,
                                    enum orientation orientation, struct error *err);

#endif
