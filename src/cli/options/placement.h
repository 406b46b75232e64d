/* The value of --place: SOURCE:X,Y[:STEP]... Each failure is STATUS_USAGE. */
#ifndef LIFE_CLI_OPTIONS_PLACEMENT_H
#define LIFE_CLI_OPTIONS_PLACEMENT_H

#include "base/error.h"
#include "base/span.h"
#include "pattern/orientation.h"

struct placement {
    struct span source;
    struct point corner;
    const char *steps; /* each with a colon before it */
};

/* A step either advances the pattern or changes its orientation. The unused member is 0. */
struct placement_step {
    int64_t generations;
    enum orientation orientation;
};

/* Parses the source and the position, and validates the steps. `out` points into `text`. */
MUST_CHECK enum status placement_parse(struct placement *out, const char *text, struct error *err);

/* Consumes the first of `steps`, which is not empty. */
MUST_CHECK enum status placement_take_step(struct placement_step *out, const char **steps,
                                           struct error *err);

#endif
