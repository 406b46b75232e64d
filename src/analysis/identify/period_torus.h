/* On a torus an object may lie across the edges, and has to be put together first. */
#ifndef LIFE_ANALYSIS_IDENTIFY_PERIOD_TORUS_H
#define LIFE_ANALYSIS_IDENTIFY_PERIOD_TORUS_H

#include "analysis/cell_list.h"
#include "rule/grid.h"

/* Cuts the torus along its widest empty stripes and lays the cells out on the plane. Among equal
 * stripes, those win that put the corner of the cells' box nearest to `corner`. */
void torus_unroll(struct cell_list *list, const struct grid *torus, struct point corner);

/* Whether cells in this box need no unrolling, as the widest stripes lie outside it. */
bool torus_leaves_whole(const struct grid *torus, struct rect box);

/* The shortest displacement that leads to the same place. */
struct point torus_shorten(const struct grid *torus, struct point displacement);

#endif
