/* Whether all that lies around the core of a gun or puffer keeps out of trouble for ever. */
#ifndef LIFE_ANALYSIS_IDENTIFY_GROWTH_ESCAPE_H
#define LIFE_ANALYSIS_IDENTIFY_GROWTH_ESCAPE_H

#include "analysis/identify/period.h"
#include "analysis/objects/ash.h"

/* The yard's outermost cells only keep bodies clear of the rest. */
enum { FENCE = NEAR + 1 };

/* Both boxes move with the core. Bodies that reach into `core` are part of it. Each other body that
 * reaches into `yard` heads a stream: another like it will be in its place every period. */
struct works {
    struct motion motion;
    struct rect core, yard;
};

/* True if some stream leaves the yard, and nothing outside the core ever meets anything else or
 * enters the yard. */
bool output_escapes(const struct works *works, const struct ash *ash);

#endif
