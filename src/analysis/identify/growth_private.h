/* The parts of the growth proof (see growth.c) that have files of their own. */
#ifndef LIFE_ANALYSIS_IDENTIFY_GROWTH_PRIVATE_H
#define LIFE_ANALYSIS_IDENTIFY_GROWTH_PRIVATE_H

#include "analysis/identify/growth.h"

/* The width of a guard band just inside the window's border. It keeps the instances outside the
 * window from being near anything in the rest of it. */
enum { GUARD = NEAR + 1 };

/* Both boxes move with `motion`. Instances that overlap `core` are part of the core. Any other
 * instance that overlaps `window` is the newest object of a stream, such as the gliders of a gun: a
 * new copy takes its place every period. */
struct growth_region {
    struct motion motion;
    struct rect core, window;
};

/* True if some stream leaves the window, and nothing outside the core ever meets anything else or
 * enters the window. */
bool growth_escapes(const struct growth_region *region, const struct ash *ash);

/* Proves growth for a puffer whose trail is connected, and so cannot be divided into objects. The
 * trail is what the puffer leaves behind, and its head is the moving end. `trail` is the bounding
 * box of what seems to lengthen at this velocity, and `ash` has classified `now`. The proof's core
 * is the trail's head. */
MUST_CHECK enum status trail_prove(struct growth_proof *proof, const struct pattern *now,
                                   const struct ash *ash, struct rect trail, struct motion velocity,
                                   const struct engine_options *options, struct error *err);

#endif
