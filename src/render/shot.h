/* The position and scale of a camera, neither of which need be a whole number. */
#ifndef LIFE_RENDER_SHOT_H
#define LIFE_RENDER_SHOT_H

#include "rule/grid.h"

/* The centre of the frame is `x` cells to the right of the top left corner of the cell `origin`,
 * and `y` cells below it. A double alone could not tell cells apart far out on the plane. */
struct shot {
    struct point origin;
    double x, y;
    double cells_per_pixel; /* above 0 */
};

/* The closest shot that shows all of `view`, which is not empty, centred in a frame of pixels. */
struct shot shot_of_view(struct rect view, struct size frame);

/* The cells on which the pixels of the frame depend. Never empty, and inside WHOLE_PLANE. */
struct rect shot_window(struct shot shot, struct size frame);

#endif
