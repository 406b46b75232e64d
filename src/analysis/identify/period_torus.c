#include "analysis/identify/period_torus.h"

/* Going `length` down leads to the same cell as going `shift` to the right. */
struct loop {
    int64_t length, shift;
};

static struct point transposed(struct point point)
{
    return (struct point){point.y, point.x};
}

/* The same cell, in one of the rows from `top` on. */
static struct point wind(struct loop loop, struct point cell, int64_t top)
{
    const int64_t laps = loop.length ? floor_div(cell.y - top, loop.length) : 0;
    return (struct point){cell.x + laps * loop.shift, cell.y - laps * loop.length};
}

static int64_t distance_around(struct loop loop, int64_t from, int64_t to)
{
    return min64(floor_mod(from - to, loop.length), floor_mod(to - from, loop.length));
}

static void wind_all(struct shape *shape, struct loop loop, int64_t top)
{
    for (size_t i = 0; i < shape->count; i++)
        shape->cells[i] = wind(loop, shape->cells[i], top);
}

static void unroll_rows(struct shape *shape, struct loop loop, int64_t wanted_top)
{
    if (loop.length == 0 || shape->count == 0)
        return;
    wind_all(shape, loop, 0);
    points_sort(shape->cells, shape->count);
    int64_t top = 0, widest = 0, above = shape->cells[shape->count - 1].y - loop.length;
    for (size_t i = 0; i < shape->count; i++) {
        const int64_t row = shape->cells[i].y, gap = row - above;
        if (gap > widest || (gap == widest && distance_around(loop, row, wanted_top) <
                                                  distance_around(loop, top, wanted_top))) {
            widest = gap;
            top = row;
        }
        above = row;
    }
    wind_all(shape, loop, top);
}

static void transpose(struct shape *shape)
{
    for (size_t i = 0; i < shape->count; i++)
        shape->cells[i] = transposed(shape->cells[i]);
}

/* The loop with a shift, if there is one, must go first, as it moves cells along the other. */
void torus_unroll(struct shape *shape, const struct grid *torus, struct point corner)
{
    const struct loop down = {torus->size.height, torus->shift.x};
    if (down.shift != 0)
        unroll_rows(shape, down, corner.y);
    transpose(shape);
    unroll_rows(shape, (struct loop){torus->size.width, torus->shift.y}, corner.x);
    transpose(shape);
    if (down.shift == 0)
        unroll_rows(shape, down, corner.y);
}

bool torus_leaves_whole(const struct grid *torus, struct rect box)
{
    return (torus->size.width == 0 || rect_width(box) <= torus->size.width / 2) &&
           (torus->size.height == 0 || rect_height(box) <= torus->size.height / 2);
}

struct point torus_shorten(const struct grid *torus, struct point displacement)
{
    const struct loop down = {torus->size.height, torus->shift.x};
    const struct loop across = {torus->size.width, torus->shift.y};
    if (down.shift != 0)
        displacement = wind(down, displacement, -(down.length / 2));
    displacement = transposed(wind(across, transposed(displacement), -(across.length / 2)));
    return wind(down, displacement, -(down.length / 2));
}
