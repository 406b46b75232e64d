#include "render/trajectory.h"

#include <stdlib.h>

#include "base/array.h"
#include "pattern/digest.h"
#include "pattern/torus.h"

enum {
    STRIPS = 8,                      /* how many strips join_across_edge cuts a torus into */
    MAX_DIGEST_POPULATION = 1 << 20, /* larger patterns are not searched for repeats */
};

static struct cell_range range_of(struct rect rect, bool is_x)
{
    return is_x ? (struct cell_range){rect.left, rect.right}
                : (struct cell_range){rect.top, rect.bottom};
}

static struct rect rect_of(struct cell_range x, struct cell_range y)
{
    return (struct rect){x.first, y.first, x.end, y.end};
}

/* The centre is doubled so that it is a whole number. */
static int128 twice_centre(struct cell_range range)
{
    return (int128)range.first + range.end;
}

/* Appends a point, after removing those that it leaves on or below the hull. */
static enum status hull_add(struct edge_hull *hull, struct point point, struct budget *budget,
                            struct error *err)
{
    for (; hull->count >= 2; hull->count--) {
        const struct point a = hull->points[hull->count - 2], b = hull->points[hull->count - 1];
        if (((int128)b.y - a.y) * (point.x - a.x) > ((int128)point.y - a.y) * (b.x - a.x))
            break;
    }
    TRY(ARRAY_RESERVE(budget, hull->points, hull->capacity, hull->count + 1, err));
    hull->points[hull->count++] = point;
    return STATUS_OK;
}

/* The greatest position of one edge of the bounding box, rounded up, relative to a camera that
 * moves by `distance` in `duration` generations. */
static int128 hull_max(const struct edge_hull *hull, int128 distance, int128 duration)
{
    int128 max = hull->points[0].y;
    for (size_t i = 1; i < hull->count; i++) {
        const struct point point = hull->points[i];
        const int128 position = point.y - floor_div128(distance * point.x, duration);
        max = position > max ? position : max;
    }
    return max;
}

static enum status widen_bounds(void *context, struct point corner, const struct block *block,
                                struct error *err)
{
    (void)err;
    struct rect *bounds = context;
    *bounds = rect_union(*bounds, block_bounds(block, corner));
    return STATUS_OK;
}

/* A pattern that lies across the edge of a torus seems to span all of it. This finds the widest gap
 * between live cells, and makes the range run from there around the torus. */
static enum status join_across_edge(struct cell_range *range, struct cells *cells, int64_t side,
                                    bool is_x, struct error *err)
{
    const struct cell_range whole = *range, all = range_of(WHOLE_PLANE, is_x);
    int64_t widest = side - (whole.end - whole.first), end = whole.first;
    for (int64_t i = 0; i < STRIPS && widest < side / 2; i++) {
        const struct cell_range strip = {side * i / STRIPS - side / 2,
                                         side * (i + 1) / STRIPS - side / 2};
        struct rect bounds = {0};
        TRY(cells_visit_occupied(cells, is_x ? rect_of(strip, all) : rect_of(all, strip),
                                 widen_bounds, &bounds, err));
        if (rect_is_empty(bounds))
            continue;
        const struct cell_range found = range_of(bounds, is_x);
        if (found.first - end > widest) {
            widest = found.first - end;
            *range = (struct cell_range){found.first, end + side};
        }
        end = found.end;
    }
    return STATUS_OK;
}

/* Moves the range to the copy on the unrolled torus that is nearest to where the velocity so far
 * would have taken the pattern. */
static struct cell_range nearest_copy(const struct trajectory *trajectory,
                                      const struct trajectory_axis *axis, struct cell_range range,
                                      int64_t time)
{
    const int128 expected = twice_centre(axis->latest) +
                            axis->distance * (time - trajectory->latest) / trajectory->duration * 2;
    const int128 copies =
        floor_div128(expected - twice_centre(range) + axis->side, (int128)2 * axis->side);
    return (struct cell_range){clamp_coordinate(range.first + copies * axis->side),
                               clamp_coordinate(range.end + copies * axis->side)};
}

static enum status add_range(struct trajectory *trajectory, struct cells *cells, struct rect bounds,
                             bool is_x, int64_t time, struct error *err)
{
    struct trajectory_axis *axis = is_x ? &trajectory->x : &trajectory->y;
    struct cell_range range = range_of(bounds, is_x);
    if (trajectory->wraps && axis->side != 0 && !axis->fills_grid) {
        TRY(join_across_edge(&range, cells, axis->side, is_x, err));
        if (trajectory->frames != 0)
            range = nearest_copy(trajectory, axis, range, time);
    }
    /* A gap narrower than a strip may be missed, so such a pattern counts as filling the grid. */
    axis->fills_grid |=
        axis->side != 0 && range.end - range.first > axis->side - axis->side / STRIPS;
    axis->latest = range;
    if (trajectory->frames == 0)
        axis->first = range;
    TRY(hull_add(&axis->end_hull, (struct point){time, range.end}, trajectory->budget, err));
    return hull_add(&axis->first_hull, (struct point){time, -range.first}, trajectory->budget, err);
}

static bool same_size(const struct frame_signature *a, const struct frame_signature *b)
{
    return a->population == b->population && rect_width(a->bounds) == rect_width(b->bounds) &&
           rect_height(a->bounds) == rect_height(b->bounds);
}

/* Compares the latest frame with frame 0 and, as in Brent's cycle detection, with the latest frame
 * whose number is a power of two. If it repeats either, that sets the velocity. */
static enum status look_for_repeat(struct trajectory *trajectory, struct cells *cells,
                                   struct error *err)
{
    struct frame_signature now = {.time = trajectory->latest,
                                  .bounds = rect_of(trajectory->x.latest, trajectory->y.latest)};
    struct frame_signature *references = trajectory->references;
    const bool is_reference = (trajectory->frames & (trajectory->frames - 1)) == 0;
    TRY(cells_population(cells, &now.population, err));
    if (now.population > MAX_DIGEST_POPULATION ||
        !(is_reference || same_size(&now, &references[0]) || same_size(&now, &references[1])))
        return STATUS_OK;
    TRY(cells_digest_from(cells, (struct point){now.bounds.left, now.bounds.top},
                          (struct size){trajectory->x.side, trajectory->y.side}, &now.digest, err));
    for (size_t i = 0; i < COUNT_OF(trajectory->references); i++) {
        if (same_size(&now, &references[i]) && now.digest == references[i].digest) {
            trajectory->repeats = true;
            trajectory->x.distance = (int128)now.bounds.left - references[i].bounds.left;
            trajectory->y.distance = (int128)now.bounds.top - references[i].bounds.top;
            trajectory->duration = now.time - references[i].time;
        }
    }
    if (is_reference)
        references[trajectory->frames != 0] = now;
    return STATUS_OK;
}

static void use_average_velocity(struct trajectory *trajectory)
{
    trajectory->x.distance = twice_centre(trajectory->x.latest) - twice_centre(trajectory->x.first);
    trajectory->y.distance = twice_centre(trajectory->y.latest) - twice_centre(trajectory->y.first);
    trajectory->duration = (int128)2 * max64(1, trajectory->latest);
}

void trajectory_init(struct trajectory *trajectory, const struct grid *grid, struct budget *budget)
{
    *trajectory = (struct trajectory){
        .budget = budget,
        .wraps = grid_is_plain_torus(grid),
        .x.side = grid->size.width,
        .y.side = grid->size.height,
        .duration = 1,
    };
}

void trajectory_release(struct trajectory *trajectory)
{
    budget_free(trajectory->x.end_hull.points);
    budget_free(trajectory->x.first_hull.points);
    budget_free(trajectory->y.end_hull.points);
    budget_free(trajectory->y.first_hull.points);
}

void trajectory_set_velocity(struct trajectory *trajectory, struct point displacement,
                             int64_t period, bool is_loop)
{
    trajectory->x.distance = displacement.x;
    trajectory->y.distance = displacement.y;
    trajectory->duration = period;
    trajectory->repeats = true;
    trajectory->is_loop = is_loop;
}

enum status trajectory_add(struct trajectory *trajectory, const struct pattern *pattern,
                           struct error *err)
{
    struct rect bounds;
    TRY(cells_bounds(pattern->cells, &bounds, err));
    trajectory->died = rect_is_empty(bounds);
    if (trajectory->died)
        return STATUS_OK;
    if (trajectory->frames == 0)
        trajectory->start = pattern->generation;
    const int64_t time = pattern->generation - trajectory->start;
    TRY(add_range(trajectory, pattern->cells, bounds, true, time, err));
    TRY(add_range(trajectory, pattern->cells, bounds, false, time, err));
    trajectory->latest = time;
    if (!trajectory->repeats) {
        use_average_velocity(trajectory);
        TRY(look_for_repeat(trajectory, pattern->cells, err));
    }
    trajectory->frames++;
    return STATUS_OK;
}

/* The range that the camera's first view must cover along one axis. If that is the whole grid, the
 * velocity along the axis becomes 0, except in a loop. */
static struct cell_range finish_axis(const struct trajectory *trajectory,
                                     struct trajectory_axis *axis)
{
    struct cell_range range = {0};
    if (trajectory->frames != 0)
        range = (struct cell_range){
            clamp_coordinate(-hull_max(&axis->first_hull, -axis->distance, trajectory->duration)),
            clamp_coordinate(hull_max(&axis->end_hull, axis->distance, trajectory->duration))};
    axis->fills_grid |=
        axis->side != 0 && (trajectory->frames == 0 || range.end - range.first >= axis->side);
    if (axis->fills_grid && !trajectory->is_loop)
        axis->distance = 0;
    return range;
}

static bool is_unrolled(const struct trajectory *trajectory, const struct trajectory_axis *axis)
{
    return trajectory->wraps && (!axis->fills_grid || axis->distance != 0);
}

/* The distance between copies of the torus, or 0 along an axis on which it is not unrolled. */
static struct size copy_spacing(const struct trajectory *trajectory)
{
    const struct trajectory_axis *x = &trajectory->x, *y = &trajectory->y;
    return (struct size){is_unrolled(trajectory, x) ? x->side : 0,
                         is_unrolled(trajectory, y) ? y->side : 0};
}

/* Lowers the scale, where it is large enough, to one at which the camera moves by a whole number of
 * pixels in each generation. Every step is then the same. */
static struct scale scale_for_even_steps(const struct trajectory *trajectory, struct scale scale)
{
    const int64_t period = (int64_t)trajectory->duration;
    const int64_t common = gcd64(llabs((int64_t)trajectory->x.distance),
                                 gcd64(llabs((int64_t)trajectory->y.distance), period));
    if (scale.pixels >= period / common)
        scale.pixels -= scale.pixels % (period / common);
    return scale;
}

/* Gives the camera a shot where a still one would get it, but not over a torus's seams, and not if
 * it moves in a far view. That is drawn from sums of cells at fixed places on the plane, so a ship
 * would not look exactly the same a period later. */
static void refine(const struct trajectory *trajectory, struct camera *camera,
                   const struct camera_options *options)
{
    const double max_cells_per_pixel = 2;
    const bool rests = trajectory->x.distance == 0 && trajectory->y.distance == 0;
    if (!is_unrolled(trajectory, &trajectory->x) && !is_unrolled(trajectory, &trajectory->y) &&
        (rests || shot_of_view(camera->view, camera->size).cells_per_pixel <= max_cells_per_pixel))
        camera_refine(camera, options);
}

enum status trajectory_fit_camera(struct trajectory *trajectory, struct camera *camera,
                                  const struct camera_options *options, struct error *err)
{
    const struct rect bounds =
        rect_of(finish_axis(trajectory, &trajectory->x), finish_axis(trajectory, &trajectory->y));
    const struct grid edges = {.size = {trajectory->x.fills_grid ? trajectory->x.side : 0,
                                        trajectory->y.fills_grid ? trajectory->y.side : 0}};
    const struct size spacing = copy_spacing(trajectory);
    /* Limit the margin, so that only a few copies of the torus are ever needed. */
    struct camera_options limited = *options;
    limited.margin = min64(limited.margin, spacing.width ? spacing.width : INT64_MAX);
    limited.margin = min64(limited.margin, spacing.height ? spacing.height : INT64_MAX);
    TRY(camera_init(camera, &limited, &edges, bounds, err));
    if (trajectory->is_loop && options->scale.pixels == 0 && options->size.width == 0) {
        limited.scale = scale_for_even_steps(trajectory, camera->scale);
        TRY(camera_init(camera, &limited, &edges, bounds, err));
    }
    refine(trajectory, camera, options);
    if (!camera_has_shot(camera))
        camera_fill_frame(camera, spacing);
    return STATUS_OK;
}

/* How far the camera has moved along an axis after `time` generations, in the units of
 * camera_pan. */
static int128 camera_travel(const struct trajectory *trajectory, const struct trajectory_axis *axis,
                            int64_t time, int64_t pixels)
{
    const int128 product = axis->distance * time,
                 cells = floor_div128(product, trajectory->duration);
    return cells * pixels +
           (product - cells * trajectory->duration) * pixels / trajectory->duration;
}

/* Whole cells go to the origin, so that the offset is exactly the same in every period. */
static void move_shot(int64_t *origin, double *offset, int128 distance, int128 duration)
{
    const int128 cells = floor_div128(distance, duration);
    *origin = clamp_coordinate(*origin + cells);
    *offset += (double)(distance - cells * duration) / (double)duration;
}

struct camera trajectory_move_camera(const struct trajectory *trajectory,
                                     const struct camera *start, int64_t generation)
{
    const int64_t earliest = trajectory->is_loop ? INT64_MIN : 0;
    const int64_t time = min64(max64(earliest, generation - trajectory->start),
                               trajectory->died ? trajectory->latest : INT64_MAX);
    if (camera_has_shot(start)) {
        struct shot shot = start->shot;
        move_shot(&shot.origin.x, &shot.x, trajectory->x.distance * time, trajectory->duration);
        move_shot(&shot.origin.y, &shot.y, trajectory->y.distance * time, trajectory->duration);
        return camera_of_shot(shot, start->size);
    }
    struct camera camera = *start;
    camera_pan(&camera, camera_travel(trajectory, &trajectory->x, time, camera.scale.pixels),
               camera_travel(trajectory, &trajectory->y, time, camera.scale.pixels));
    return camera;
}

enum status trajectory_unroll(const struct trajectory *trajectory, struct cells **out,
                              struct cells *cells, struct rect window, struct error *err)
{
    const struct size spacing = copy_spacing(trajectory);
    *out = NULL;
    if (rect_equal(torus_copies_in(spacing, window), (struct rect){0, 0, 1, 1}))
        return STATUS_OK;
    return torus_repeat(out, cells, spacing, (struct point){0, 0}, window, trajectory->budget, err);
}
