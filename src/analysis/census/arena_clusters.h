/* Splits the cells of an arena into clusters, as objects/cluster.h does for any cells. */
#ifndef LIFE_ANALYSIS_CENSUS_ARENA_CLUSTERS_H
#define LIFE_ANALYSIS_CENSUS_ARENA_CLUSTERS_H

#include "analysis/objects/ash.h"
#include "engine/arena/arena.h"

/* Adds an instance to the ash for each cluster, and leaves the strips empty. */
MUST_CHECK enum status arena_clusters_take(struct arena_strips *strips, struct ash *ash,
                                           struct error *err);

#endif
