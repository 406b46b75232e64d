/* On a torus an object may lie across the edges, and has to be put together first. */
#ifndef LIFE_ANALYSIS_IDENTIFY_PERIOD_TORUS_H
#define LIFE_ANALYSIS_IDENTIFY_PERIOD_TORUS_H

#include "analysis/cell_list.h"
#include "pattern/pattern.h"

/* Cuts the torus along its widest stripe of empty rows and its widest stripe of empty columns, and
 * lays the cells out on the plane. Where stripes are equally wide, it cuts so that the top left of
 * the cells' box is nearest to `corner`. Returns where it cut. */
struct point torus_cut_open(struct cell_list *list, const struct grid *torus, struct point corner);

/* Lays out a pattern's cells, with their states, along the cut that torus_cut_open returned. `list`
 * is scratch space. */
MUST_CHECK enum status torus_cut_cells(struct cells **out, const struct pattern *pattern,
                                       struct point cut, struct cell_list *list, struct error *err);

/* The equivalent cell in the rectangle of the torus's size whose top left cell is `corner`. */
struct point torus_wrap(const struct grid *torus, struct point cell, struct point corner);

/* Whether cells in this box need no torus_cut_open, because the widest stripes lie outside it. */
bool torus_is_in_one_piece(const struct grid *torus, struct rect box);

/* The shortest displacement that leads to the same cell of the torus. */
struct point torus_shorten(const struct grid *torus, struct point displacement);

#endif
