/* Zooming out: each sample is shaded by the share of its cells that are alive. */
#ifndef LIFE_RENDER_DENSITY_H
#define LIFE_RENDER_DENSITY_H

#include "render/heat.h"
#include "render/picture.h"
#include "render/sample_strip.h"
#include "render/state_colors.h"

/* The shade, from 1 to DENSITY_SHADES, for a share of live cells above 0. */
uint8_t density_shade(double density);

/* Fills a cleared picture of DEPTH_BYTE with indices into theme_density_palette. */
MUST_CHECK enum status density_draw(struct picture *picture, struct cells *cells,
                                    struct budget *budget, struct error *err);

/* As density_draw, but from a heat map, so that a sample's colour also shows how recently its cells
 * changed. The edges of samples are never moved. */
MUST_CHECK enum status density_draw_heat(struct picture *picture, const struct heat_map *heat_map,
                                         struct error *err);

/* As density_draw, but with indices into `colors->zoomed_out`, so that a sample also shows the
 * states of its cells. */
MUST_CHECK enum status density_draw_states(struct picture *picture, struct cells *cells,
                                           const struct state_colors *colors, struct budget *budget,
                                           struct error *err);

#endif
