/* Zooming out with a history. A sample is shaded by the share of its cells that live, and takes
 * their mean glow for its tone. If none lives, it shows the warmest of the dead. */
#ifndef LIFE_RENDER_TINT_H
#define LIFE_RENDER_TINT_H

#include "render/picture.h"

/* Fills a cleared picture of DEPTH_BYTE with indices into theme_density_palette. */
MUST_CHECK enum status tint_draw(struct picture *picture, const struct history *history,
                                 struct error *err);

#endif
