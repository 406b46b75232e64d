/* Zooming out: each sample is shaded by the share of its cells that are alive.
 *
 * While a sample is narrower than DENSITY_COARSE_FROM cells, exactly its own cells are counted. For
 * wider ones that would take time in proportion to the width, even in a quadtree. So their edges
 * are moved, by at most a quarter of a sample, onto aligned squares whose populations a quadtree
 * knows. Two to four such squares span a sample. Every cell still counts exactly once, and the
 * count is divided by the area really counted, so a uniform pattern shows no stripes. */
#ifndef LIFE_RENDER_DENSITY_H
#define LIFE_RENDER_DENSITY_H

#include "render/heat.h"
#include "render/picture.h"

enum { DENSITY_COARSE_FROM = 2 * BLOCK_SIDE };

/* The shade, from 1 to DENSITY_SHADES, for a share of live cells above 0. */
uint8_t density_shade(double density);

/* Fills a cleared picture of DEPTH_BYTE with indices into theme_density_palette. */
MUST_CHECK enum status density_draw(struct picture *picture, struct cells *cells,
                                    struct budget *budget, struct error *err);

/* As density_draw, but from a heat map, so that a sample's colour also shows how recently its cells
 * changed. The edges of samples are never moved. */
MUST_CHECK enum status density_draw_heat(struct picture *picture, const struct heat_map *heat_map,
                                         struct error *err);

#endif
