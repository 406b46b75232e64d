/* Lays a grid out on the plane, with what is seen beyond its seams around it, so that an object
 * across a seam is whole again. */
#ifndef LIFE_ANALYSIS_OBJECTS_UNFOLD_H
#define LIFE_ANALYSIS_OBJECTS_UNFOLD_H

#include "analysis/objects/object_cache.h"

struct unfolding {
    struct rect grid;
    struct shape shape; /* the grid's own cells, then their images */
    size_t own_count;
    struct shape originals;   /* of each image */
    struct point_index index; /* of the images */
};

/* The part of the plane that an unfolding fills. */
struct rect unfolding_rect(const struct grid *grid);

/* Release it after a failure too. */
MUST_CHECK enum status unfold(struct unfolding *unfolding, const struct pattern *pattern,
                              struct budget *budget, struct error *err);
void unfolding_release(struct unfolding *unfolding);

/* Of the copies of a body that was found in the unfolded shape, all but one are images. */
enum copy {
    COPY_IMAGE,
    COPY_OWN,
    COPY_ENDLESS, /* it joins its own image, so it ends only where the unfolding does */
};

enum copy unfolding_classify(const struct unfolding *unfolding, struct body body);

#endif
