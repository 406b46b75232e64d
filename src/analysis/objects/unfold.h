/* Lays a bounded grid out on the plane, surrounded by images: copies of its cells as they are seen
 * across its joined edges. The result is called an unfolding. An object that straddles an edge is
 * then in one piece. */
#ifndef LIFE_ANALYSIS_OBJECTS_UNFOLD_H
#define LIFE_ANALYSIS_OBJECTS_UNFOLD_H

#include "analysis/objects/object_cache.h"

struct unfolding {
    struct rect grid;
    struct cell_list list; /* the grid's own cells, then their images */
    size_t own_count;
    struct cell_list originals; /* for each image, the grid cell that it shows */
    struct hash_index index;    /* of the images */
};

/* The part of the plane that an unfolding fills. */
struct rect unfolding_rect(const struct grid *grid);

/* Call unfolding_release after a failure too. */
MUST_CHECK enum status unfold(struct unfolding *unfolding, const struct pattern *pattern,
                              struct budget *budget, struct error *err);
void unfolding_release(struct unfolding *unfolding);

/* An object near an edge appears several times in an unfolding, and must be counted only once. */
enum unfolded_copy {
    COPY_IMAGE,   /* a duplicate */
    COPY_OWN,     /* the one to count */
    COPY_ENDLESS, /* it wraps around the grid and joins its own image */
};

enum unfolded_copy unfolding_classify(const struct unfolding *unfolding, struct instance instance);

#endif
