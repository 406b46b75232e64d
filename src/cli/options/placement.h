/* The value of --place: SOURCE:X,Y[:STEP]... Each failure is STATUS_USAGE. */
#ifndef LIFE_CLI_OPTIONS_PLACEMENT_H
#define LIFE_CLI_OPTIONS_PLACEMENT_H

#include "base/error.h"
#include "base/span.h"
#include "pattern/orientation.h"

/* What the placed cells do to those beneath them. */
enum placement_mode { PLACE_ADD, PLACE_XOR, PLACE_ERASE };

struct placement {
    struct span source;
    struct point corner;
    const char *steps; /* each with a colon before it */
    enum placement_mode mode;
};

/* A step advances the pattern, changes its orientation, or sets the mode. Unused members are 0. */
struct placement_step {
    int64_t generations;
    enum orientation orientation;
    enum placement_mode mode;
};

/* Parses the source and the position, and validates the steps. `out` points into `text`. */
MUST_CHECK enum status placement_parse(struct placement *out, const char *text, struct error *err);

/* Consumes the first of `steps`, which is not empty. */
MUST_CHECK enum status placement_take_step(struct placement_step *out, const char **steps,
                                           struct error *err);

#endif
