/* Zooming out: each sample is shaded by the share of its cells that live.
 *
 * Below DENSITY_COARSE_FROM cells a side, a sample counts exactly its own cells. From there on
 * that would take time in proportion to its side, even in a quadtree. So the edges between samples
 * move, by at most a quarter of a sample, onto the aligned squares whose populations a quadtree
 * knows: those of which two to four span a sample. Every cell still counts exactly once, and a
 * share is taken of the area really counted, so an even pattern shows no stripes. */
#ifndef LIFE_RENDER_DENSITY_H
#define LIFE_RENDER_DENSITY_H

#include "render/picture.h"

enum { DENSITY_COARSE_FROM = 2 * BLOCK_SIDE };

/* 1 to DENSITY_SHADES, for a share of live cells above 0. */
uint8_t density_shade(double density);

/* Fills a cleared picture of DEPTH_BYTE: 1 to DENSITY_SHADES wherever a cell lives. */
MUST_CHECK enum status density_draw(struct picture *picture, struct cells *cells,
                                    struct budget *budget, struct error *err);

#endif
