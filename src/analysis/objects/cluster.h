/* Splits cells into clusters by flood fill. Two cells are in the same cluster if a chain of live
 * cells joins them, with steps of at most `distance` along each axis. */
#ifndef LIFE_ANALYSIS_OBJECTS_CLUSTER_H
#define LIFE_ANALYSIS_OBJECTS_CLUSTER_H

#include "analysis/cell_list.h"
#include "base/hash_index.h"
#include "pattern/block_list.h"

/* The cells that are not yet in a cluster. Starts as all zeros. */
struct clusters {
    int64_t distance; /* at most NEAR */
    struct block_list blocks;
    struct hash_index index; /* of the blocks, by corner */
    size_t next_row;         /* counted through all blocks; the rows before it are empty */
};

MUST_CHECK enum status clusters_load(struct clusters *clusters, struct cells *cells,
                                     int64_t distance, struct budget *budget, struct error *err);

/* Moves the next cluster into `cluster`, which is left empty after the last. */
MUST_CHECK enum status clusters_take(struct clusters *clusters, struct cell_list *cluster,
                                     struct error *err);
void clusters_release(struct clusters *clusters);

#endif
