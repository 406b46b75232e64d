/* Draws cells into a picture. */
#ifndef LIFE_RENDER_DRAW_H
#define LIFE_RENDER_DRAW_H

#include "render/heat.h"
#include "render/picture.h"
#include "render/state_colors.h"

enum { MIN_GRID_LINES_SCALE = 4 /* pixels per cell */ };

struct scene {
    struct cells *cells;
    const struct heat_map *heat_map;   /* gives the theme; unless it is valid, no cell has heat */
    bool grid_lines;                   /* drawn only if the cells are large enough */
    const struct state_colors *states; /* NULL under a rule of two states */
};

/* Replaces what the picture held, and uses its memory again. */
MUST_CHECK enum status picture_draw(struct picture *picture, const struct scene *scene,
                                    const struct camera *camera, struct budget *budget,
                                    struct error *err);

#endif
