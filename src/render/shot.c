#include "render/shot.h"

#include <math.h>

/* How far beyond its edges a frame is affected by cells, in pixels. */
enum { REACH = 3 };

struct shot shot_of_view(struct rect view, struct size frame)
{
    const int64_t width = rect_width(view), height = rect_height(view);
    return (struct shot){
        .origin = {view.left + width / 2, view.top + height / 2},
        .x = (double)(width % 2) / 2,
        .y = (double)(height % 2) / 2,
        .cells_per_pixel =
            fmax((double)width / (double)frame.width, (double)height / (double)frame.height),
    };
}

/* The cell at a distance from `origin`, or the nearest on the plane. */
static int64_t cell_at(int64_t origin, double distance)
{
    const int128 cell = origin + (int128)floor(fmax(-0x1p64, fmin(distance, 0x1p64)));
    if (cell < WHOLE_PLANE.left)
        return WHOLE_PLANE.left;
    return cell < WHOLE_PLANE.right ? (int64_t)cell : WHOLE_PLANE.right - 1;
}

struct rect shot_window(struct shot shot, struct size frame)
{
    const double across = ((double)frame.width / 2 + REACH) * shot.cells_per_pixel;
    const double down = ((double)frame.height / 2 + REACH) * shot.cells_per_pixel;
    return (struct rect){
        cell_at(shot.origin.x, shot.x - across), cell_at(shot.origin.y, shot.y - down),
        cell_at(shot.origin.x, shot.x + across) + 1, cell_at(shot.origin.y, shot.y + down) + 1};
}
