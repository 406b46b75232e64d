#include "rule/grid.h"

struct rect grid_rect(const struct grid *grid)
{
    struct rect rect = rect_centred(grid->size);
    if (grid->size.width == 0) {
        rect.left = WHOLE_PLANE.left;
        rect.right = WHOLE_PLANE.right;
    }
    if (grid->size.height == 0) {
        rect.top = WHOLE_PLANE.top;
        rect.bottom = WHOLE_PLANE.bottom;
    }
    return rect;
}

/* -1 before the grid, 1 after it, 0 inside. */
static int side_of(int64_t index, int64_t length)
{
    return length == 0 ? 0 : (index >= length) - (index < 0);
}

static int64_t wrapped(int64_t index, int64_t length)
{
    return length == 0 ? index : floor_mod(index, length);
}

/* Mirrors an index in the edge that it has crossed, if any. */
static int64_t reflected(int64_t index, int64_t length)
{
    const int side = side_of(index, length);
    return side == 0 ? index : (side > 0 ? 2 * length : 0) - 1 - index;
}

/* Applies the twist or shift of the edges that `at` has crossed. Positions count from the top left
 * corner of the grid, and the caller reduces the result modulo its size. */
static struct point across_edges(const struct grid *grid, struct point at, struct point side)
{
    const struct point mirrored = {grid->size.width - 1 - at.x, grid->size.height - 1 - at.y};
    const struct point inside = {reflected(at.x, grid->size.width),
                                 reflected(at.y, grid->size.height)};
    const bool at_corner = side.x != 0 && side.y != 0;
    switch (grid->topology) {
    case TOPOLOGY_KLEIN:
        if (grid->twisted_width)
            return (struct point){side.y ? mirrored.x - (grid->shift.x != 0) : at.x, at.y};
        return (struct point){at.x, side.x ? mirrored.y - (grid->shift.y != 0) : at.y};
    case TOPOLOGY_CROSS:
        if (at_corner)
            return inside;
        return (struct point){side.y ? mirrored.x : at.x, side.x ? mirrored.y : at.y};
    case TOPOLOGY_SPHERE:
        return at_corner ? inside : (struct point){inside.y, inside.x};
    default:
        return (struct point){at.x + side.y * grid->shift.x, at.y + side.x * grid->shift.y};
    }
}

bool grid_wrap(const struct grid *grid, struct point *position)
{
    const struct size size = grid->size;
    const struct point corner = {-(size.width / 2), -(size.height / 2)};
    const struct point at = {position->x - corner.x, position->y - corner.y};
    const struct point side = {side_of(at.x, size.width), side_of(at.y, size.height)};
    if (side.x == 0 && side.y == 0)
        return true;
    if (grid->topology == TOPOLOGY_PLANE)
        return false;
    const struct point beyond = across_edges(grid, at, side);
    *position = (struct point){corner.x + wrapped(beyond.x, size.width),
                               corner.y + wrapped(beyond.y, size.height)};
    return true;
}
