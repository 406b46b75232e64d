#include "analysis/identify/period_torus.h"

#include "pattern/planes.h"

/* One way around the torus: going `length` cells down leads to the same cell as going `shift` cells
 * to the right. */
struct torus_axis {
    int64_t length, shift;
};

static struct point transposed(struct point point)
{
    return (struct point){point.y, point.x};
}

/* The equivalent cell in the `length` rows that start at `top`. */
static struct point wrap(struct torus_axis axis, struct point cell, int64_t top)
{
    const int64_t turns = axis.length ? floor_div(cell.y - top, axis.length) : 0;
    return (struct point){cell.x + turns * axis.shift, cell.y - turns * axis.length};
}

static int64_t distance_around(struct torus_axis axis, int64_t from, int64_t to)
{
    return min64(floor_mod(from - to, axis.length), floor_mod(to - from, axis.length));
}

static void wrap_all(struct cell_list *list, struct torus_axis axis, int64_t top)
{
    for (size_t i = 0; i < list->count; i++)
        list->points[i] = wrap(axis, list->points[i], top);
}

/* Returns the first row below the cut. */
static int64_t cut_between_rows(struct cell_list *list, struct torus_axis axis, int64_t wanted_top)
{
    if (axis.length == 0 || list->count == 0)
        return 0;
    wrap_all(list, axis, 0);
    points_sort(list->points, list->count);
    int64_t top = 0, widest = 0, above = list->points[list->count - 1].y - axis.length;
    for (size_t i = 0; i < list->count; i++) {
        const int64_t row = list->points[i].y, gap = row - above;
        if (gap > widest || (gap == widest && distance_around(axis, row, wanted_top) <
                                                  distance_around(axis, top, wanted_top))) {
            widest = gap;
            top = row;
        }
        above = row;
    }
    wrap_all(list, axis, top);
    return top;
}

static void transpose(struct cell_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        list->points[i] = transposed(list->points[i]);
}

/* An axis with a shift must be cut first, because that moves cells along the other axis. */
struct point torus_cut_open(struct cell_list *list, const struct grid *torus, struct point corner)
{
    const struct torus_axis down = {torus->size.height, torus->shift.x};
    struct point cut = {0, 0};
    if (down.shift != 0)
        cut.y = cut_between_rows(list, down, corner.y);
    transpose(list);
    cut.x =
        cut_between_rows(list, (struct torus_axis){torus->size.width, torus->shift.y}, corner.x);
    transpose(list);
    if (down.shift == 0)
        cut.y = cut_between_rows(list, down, corner.y);
    return cut;
}

/* Under a shift, going around one axis moves the cell along the other. After many turns that
 * distance needs more than 64 bits. */
struct point torus_wrap(const struct grid *torus, struct point cell, struct point corner)
{
    const struct size size = torus->size;
    const int128 x = (int128)cell.x - corner.x, y = (int128)cell.y - corner.y;
    const int128 across = x + (torus->shift.x ? floor_div128(y, size.height) * torus->shift.x : 0);
    const int128 down = y + (torus->shift.y ? floor_div128(x, size.width) * torus->shift.y : 0);
    if (size.width)
        cell.x = corner.x + (int64_t)(across - floor_div128(across, size.width) * size.width);
    if (size.height)
        cell.y = corner.y + (int64_t)(down - floor_div128(down, size.height) * size.height);
    return cell;
}

static void cut_at(struct cell_list *list, const struct grid *torus, struct point cut)
{
    for (size_t i = 0; i < list->count; i++)
        list->points[i] = torus_wrap(torus, list->points[i], cut);
}

enum status torus_cut_cells(struct cells **out, const struct pattern *pattern, struct point cut,
                            struct cell_list *list, struct error *err)
{
    struct planes planes;
    enum status status = planes_copy(&planes, pattern->cells, WHOLE_PLANE, list->budget, err);
    for (unsigned i = 0; i < planes.count && status == STATUS_OK; i++) {
        status = cell_list_read(list, planes.at[i], err);
        if (status != STATUS_OK)
            break;
        cut_at(list, &pattern->grid, cut);
        cells_free(planes.at[i]);
        status = cell_list_to_cells(&planes.at[i], list, err);
    }
    if (status == STATUS_OK)
        return planes_join(out, &planes, list->budget, err);
    planes_release(&planes);
    return status;
}

bool torus_is_in_one_piece(const struct grid *torus, struct rect box)
{
    return (torus->size.width == 0 || rect_width(box) <= torus->size.width / 2) &&
           (torus->size.height == 0 || rect_height(box) <= torus->size.height / 2);
}

struct point torus_shorten(const struct grid *torus, struct point displacement)
{
    const struct point corner = {-(torus->size.width / 2), -(torus->size.height / 2)};
    return torus_wrap(torus, displacement, corner);
}
