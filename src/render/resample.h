/* Draws a shot: cells at any scale and position, averaged into pixels. */
#ifndef LIFE_RENDER_RESAMPLE_H
#define LIFE_RENDER_RESAMPLE_H

#include "render/draw.h"

/* Fills a cleared picture of DEPTH_BYTE, whose camera has a shot, and sets its palette. */
MUST_CHECK enum status resample_draw(struct picture *picture, const struct scene *scene,
                                     struct budget *budget, struct error *err);

#endif
