/* The part of the growth proof (see growth.c) that deals with the objects outside the core: they
 * must never collide. */
#ifndef LIFE_ANALYSIS_IDENTIFY_GROWTH_ESCAPE_H
#define LIFE_ANALYSIS_IDENTIFY_GROWTH_ESCAPE_H

#include "analysis/identify/period.h"
#include "analysis/objects/ash.h"

/* The width of a guard band just inside the window's border. It keeps the instances outside the
 * window from being near anything in the rest of it. */
enum { GUARD = NEAR + 1 };

/* Both boxes move with `motion`. Instances that overlap `core` are part of the core. Any other
 * instance that overlaps `window` is the head of a stream: a new copy takes its place every
 * period. */
struct growth_region {
    struct motion motion;
    struct rect core, window;
};

/* True if some stream leaves the window, and nothing outside the core ever meets anything else or
 * enters the window. */
bool growth_escapes(const struct growth_region *region, const struct ash *ash);

#endif
