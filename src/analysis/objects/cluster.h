/* Splits cells into clusters by flood fill. Two cells are in the same cluster if a chain of live
 * cells joins them, with steps of at most `distance` along each axis. */
#ifndef LIFE_ANALYSIS_OBJECTS_CLUSTER_H
#define LIFE_ANALYSIS_OBJECTS_CLUSTER_H

#include "analysis/cell_list.h"
#include "pattern/point_index.h"

/* The cells that are not yet in a cluster. Starts as all zeros. */
struct clusters {
    struct budget *budget;
    int64_t distance; /* at most NEAR */
    struct patch *patches;
    size_t count, capacity;
    struct point_index index;
    size_t next_row; /* counted through all patches; those before it are empty */
};

MUST_CHECK enum status clusters_load(struct clusters *clusters, struct cells *cells,
                                     int64_t distance, struct budget *budget, struct error *err);

/* Moves the next cluster into `cluster`, which is left empty after the last. */
MUST_CHECK enum status clusters_take(struct clusters *clusters, struct cell_list *cluster,
                                     struct error *err);
void clusters_release(struct clusters *clusters);

#endif
