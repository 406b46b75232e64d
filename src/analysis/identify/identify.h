/* Finds out what kind of pattern this is. Every answer is proved; without a proof it is
 * KIND_UNKNOWN. */
#ifndef LIFE_ANALYSIS_IDENTIFY_IDENTIFY_H
#define LIFE_ANALYSIS_IDENTIFY_IDENTIFY_H

#include "analysis/identify/period.h"

enum kind {
    KIND_UNKNOWN,
    KIND_EMPTY,
    KIND_STILL_LIFE,
    KIND_OSCILLATOR,
    KIND_SPACESHIP,
    KIND_GUN,
    KIND_PUFFER,
    KIND_DIES,
    KIND_SETTLES,
    KINDS,
};

const char *kind_name(enum kind kind);

/* Whether the pattern as a whole is periodic. */
static inline bool kind_is_object(enum kind kind)
{
    return KIND_EMPTY <= kind && kind <= KIND_SPACESHIP;
}

struct identify_limits {
    int64_t generations;
    bool stops_if_large; /* give up sooner on a pattern that has grown very large */
};

struct verdict {
    enum kind kind;
    struct motion motion; /* of the pattern, or of the part of it that makes it grow */
    int64_t age;          /* the lifespan of what dies or settles; otherwise how far it was run */
    int64_t cycle;        /* of a gun or puffer, from that age on: see struct growth_proof */
    uint128 population;   /* at the end of a lifespan, else at the start */
};

/* Runs copies of `start`, which is not changed. */
MUST_CHECK enum status identify(struct verdict *verdict, const struct pattern *start,
                                struct identify_limits limits, const struct engine_options *options,
                                struct error *err);

/* The verdict's kind must satisfy kind_is_object. Sets *code as apgcode_encode does, or to NULL if
 * the pattern is on a bounded grid and would behave differently on the plane. */
MUST_CHECK enum status identify_apgcode(char **code, const struct pattern *start,
                                        const struct verdict *verdict,
                                        const struct engine_options *options, struct error *err);

enum { SPEED_TEXT_SIZE = 72 };

/* Writes a speed in lowest terms, as "2c/5 orthogonal" or "(2,1)c/6", and returns `text`. */
char *speed_text(struct motion motion, char text[SPEED_TEXT_SIZE]);

#endif
