/* Between keys, the scale changes by a steady factor, about the one point that is in the same place
 * in both views.
 *
 * VIEW_AUTO has seen the whole run in the prescan, so it starts to move ahead of time. Its centre
 * is a moving average of the core's. Its scale is a moving average of the widest that is needed
 * nearby, and since each of those is wide enough for the present frame, so is their average. */
#include "render/camera_path.h"

#include <math.h>

#define KEY_RAMP_SHARE 0.2    /* of the time between two keys, for starting and for stopping */
#define SMOOTHING_SECONDS 3.0 /* to each side of a moving average */
#define HEADROOM 1.08         /* the view of VIEW_AUTO over what it must hold, without --margin */

enum { MAX_AUTO_STOPS = 512 };

struct path_stop {
    struct rect bounds; /* of the cells to show; for VIEW_AUTO, in all frames up to the next stop */
    struct shot shot;
};

static bool has_keys(const struct camera_path *path)
{
    return path->options->view == VIEW_KEYS;
}

/* The frames from one stop of VIEW_AUTO to the next. */
static uint64_t stride(const struct camera_path *path)
{
    return path->options->frames / MAX_AUTO_STOPS + 1;
}

static enum status allocate_stops(struct camera_path *path, struct error *err)
{
    if (path->stops)
        return STATUS_OK;
    path->count = has_keys(path) ? path->options->keys.count : 1;
    path->stops = budget_alloc(path->budget, has_keys(path) ? path->count : MAX_AUTO_STOPS,
                               sizeof *path->stops, err);
    return path->stops ? STATUS_OK : STATUS_LIMIT;
}

void camera_path_release(struct camera_path *path)
{
    budget_free(path->stops);
}

/* Later keys get these bounds too, in case the time limit ends the prescan before them. */
static enum status add_to_keys(struct camera_path *path, const struct pattern *pattern,
                               struct core_source core, struct error *err)
{
    struct rect all, core_box = {0};
    TRY(cells_bounds(pattern->cells, &all, err));
    for (size_t i = 0; i < path->count; i++) {
        const struct key *key = &path->options->keys.list[i];
        const bool shows_core = key->view == KEY_CORE && key->generation == pattern->generation;
        if (shows_core && rect_is_empty(core_box))
            TRY(core.extend(core.context, pattern, &core_box, err));
        /* Where nothing is left alive, the view stays that of the key before. */
        if (key->generation >= pattern->generation && !rect_is_empty(all))
            path->stops[i].bounds = shows_core && !rect_is_empty(core_box) ? core_box : all;
    }
    return STATUS_OK;
}

enum status camera_path_add(struct camera_path *path, const struct pattern *pattern,
                            struct core_source core, struct error *err)
{
    TRY(allocate_stops(path, err));
    if (has_keys(path))
        return add_to_keys(path, pattern, core, err);
    path->count = (size_t)(path->frames_seen++ / stride(path)) + 1;
    return core.extend(core.context, pattern, &path->stops[path->count - 1].bounds, err);
}

static struct rect view_at(const struct camera_path *path, size_t stop)
{
    if (has_keys(path) && path->options->keys.list[stop].view == KEY_WINDOW)
        return path->options->keys.list[stop].window;
    return camera_fitted_view(path->options, path->grid, path->stops[stop].bounds);
}

/* The same shot, with its centre measured from another cell. */
static struct shot from_origin(struct shot shot, struct point origin)
{
    return (struct shot){origin, shot.x + (double)(shot.origin.x - origin.x),
                         shot.y + (double)(shot.origin.y - origin.y), shot.cells_per_pixel};
}

/* An index past either end stands for that end. */
static size_t clamp_stop(const struct camera_path *path, int64_t stop)
{
    return (size_t)max64(0, min64(stop, (int64_t)path->count - 1));
}

/* The weights of a moving average, a raised cosine. They add up to 1 from -radius to radius. */
static double weight_at(int64_t offset, int64_t radius)
{
    return (1 + cos(M_PI * (double)offset / (double)(radius + 1))) / (double)(2 * radius + 2);
}

/* Past either end the core's track is continued by a reflection in that end, so that the average
 * does not lag behind a ship there. */
static void smooth_centres(struct camera_path *path, struct size frame, int64_t radius)
{
    for (size_t stop = 0; stop < path->count; stop++) {
        struct shot *shot = &path->stops[stop].shot;
        shot->x = shot->y = 0;
        for (int64_t offset = -radius; offset <= radius; offset++) {
            const size_t end = clamp_stop(path, (int64_t)stop + offset);
            const size_t mirrored = clamp_stop(path, 2 * (int64_t)end - (int64_t)stop - offset);
            const struct shot a =
                from_origin(shot_of_view(view_at(path, end), frame), shot->origin);
            const struct shot b =
                from_origin(shot_of_view(view_at(path, mirrored), frame), shot->origin);
            shot->x += weight_at(offset, radius) * (2 * a.x - b.x);
            shot->y += weight_at(offset, radius) * (2 * a.y - b.y);
        }
    }
}

/* The scale that shows a stop's view from its own centre, and from those of its neighbours. */
static double needed_scale(const struct camera_path *path, size_t stop, struct size frame)
{
    const struct rect view = view_at(path, stop);
    const struct shot fitted = shot_of_view(view, frame);
    double scale = 0;
    for (int64_t offset = -1; offset <= 1; offset++) {
        const struct shot shot =
            from_origin(path->stops[clamp_stop(path, (int64_t)stop + offset)].shot, fitted.origin);
        const double width = (double)rect_width(view) + 2 * fabs(shot.x - fitted.x);
        const double height = (double)rect_height(view) + 2 * fabs(shot.y - fitted.y);
        scale = fmax(scale, fmax(width / (double)frame.width, height / (double)frame.height));
    }
    return path->options->has_margin || grid_is_finite(path->grid) ? scale : scale * HEADROOM;
}

/* The camera never zooms in only to zoom out again: a stop's scale is raised to the widest before
 * it or the widest after it, whichever is less. Both ranges extend `reach` stops past this one, for
 * the moving average. */
static void smooth_scales(struct camera_path *path, struct size frame, int64_t radius)
{
    double up_to[MAX_AUTO_STOPS], from[MAX_AUTO_STOPS];
    const size_t last = path->count - 1;
    for (size_t i = 0; i <= last; i++) {
        up_to[i] = fmax(needed_scale(path, i, frame), i > 0 ? up_to[i - 1] : 0);
        from[last - i] = fmax(needed_scale(path, last - i, frame), i > 0 ? from[last - i + 1] : 0);
    }
    const int64_t reach = radius + 1;
    for (int64_t stop = 0; stop <= (int64_t)last; stop++) {
        double logarithm = 0;
        for (int64_t near = stop - radius; near <= stop + radius; near++)
            logarithm +=
                weight_at(near - stop, radius) * log(fmin(up_to[clamp_stop(path, near + reach)],
                                                          from[clamp_stop(path, near - reach)]));
        path->stops[stop].shot.cells_per_pixel = exp(logarithm);
    }
}

enum status camera_path_plan(struct camera_path *path, struct camera *camera, struct error *err)
{
    TRY(allocate_stops(path, err));
    struct camera_options still = *path->options;
    still.view = VIEW_WINDOW;
    for (size_t i = 0; i < path->count; i++) {
        if (i > 0 && rect_is_empty(path->stops[i].bounds))
            path->stops[i].bounds = path->stops[i - 1].bounds;
        if (rect_longer_side(view_at(path, i)) > rect_longer_side(still.window))
            still.window = view_at(path, i);
    }
    TRY(camera_init(camera, &still, path->grid, still.window, err));
    for (size_t i = 0; i < path->count; i++)
        path->stops[i].shot = shot_of_view(view_at(path, i), camera->size);
    if (!has_keys(path)) {
        const double stops = SMOOTHING_SECONDS * path->options->fps / (double)stride(path);
        const int64_t radius = min64((int64_t)ceil(stops), (int64_t)path->count / 4);
        smooth_centres(path, camera->size, radius);
        smooth_scales(path, camera->size, radius);
    }
    *camera = camera_of_shot(camera_path_shot(path, 0), camera->size);
    return STATUS_OK;
}

/* The shot at `share` of the way from `near` to `far`, whose scale is at least as wide. Measuring
 * from the nearer keeps the precision where single cells show. */
static struct shot zoom_out(struct shot near, struct shot far, double share)
{
    const double zoom = log(far.cells_per_pixel / near.cells_per_pixel);
    const double moved = zoom == 0 ? share : expm1(share * zoom) / expm1(zoom);
    far = from_origin(far, near.origin);
    return (struct shot){near.origin, near.x + moved * (far.x - near.x),
                         near.y + moved * (far.y - near.y),
                         near.cells_per_pixel * exp(share * zoom)};
}

static struct shot shot_between_keys(const struct camera_path *path, uint64_t frame)
{
    const struct keys keys = path->options->keys;
    const size_t next = min_size(keys_next(keys, frame), keys.count - 1);
    if (next == 0 || frame >= keys.list[next].frame)
        return path->stops[next].shot;
    const uint64_t first = keys.list[next - 1].frame;
    const double frames = (double)(keys.list[next].frame - first), ramp = KEY_RAMP_SHARE * frames;
    const double share = eased_distance((double)(frame - first), frames, ramp, ramp) /
                         eased_distance(frames, frames, ramp, ramp);
    const struct shot from = path->stops[next - 1].shot, to = path->stops[next].shot;
    return from.cells_per_pixel <= to.cells_per_pixel ? zoom_out(from, to, share)
                                                      : zoom_out(to, from, 1 - share);
}

/* A quadratic B-spline over the frame's stop and its two neighbours. */
static struct shot shot_between_stops(const struct camera_path *path, uint64_t frame)
{
    const int64_t stop = (int64_t)(frame / stride(path));
    const double t = ((double)(frame % stride(path)) + 0.5) / (double)stride(path);
    const double weights[] = {(1 - t) * (1 - t) / 2, 0.5 + t * (1 - t), t * t / 2};
    struct shot sum = {path->stops[clamp_stop(path, stop)].shot.origin, 0, 0, 0};
    for (int64_t i = 0; i < 3; i++) {
        const struct shot shot =
            from_origin(path->stops[clamp_stop(path, stop + i - 1)].shot, sum.origin);
        sum.x += weights[i] * shot.x;
        sum.y += weights[i] * shot.y;
        sum.cells_per_pixel += weights[i] * shot.cells_per_pixel;
    }
    return sum;
}

struct shot camera_path_shot(const struct camera_path *path, uint64_t frame)
{
    return has_keys(path) ? shot_between_keys(path, frame) : shot_between_stops(path, frame);
}

/* Without keys, each frame is at least one generation after the one before. */
struct rect camera_path_window(const struct camera_path *path, struct size size, uint64_t frame,
                               int64_t generation, int64_t ahead)
{
    struct rect window = shot_window(camera_path_shot(path, frame), size);
    for (uint64_t later = frame + 1; later < path->options->frames; later++) {
        const int64_t distance = has_keys(path)
                                     ? keys_generation(path->options->keys, later) - generation
                                     : (int64_t)(later - frame);
        if (distance > ahead)
            break;
        window = rect_union(window, shot_window(camera_path_shot(path, later), size));
    }
    return window;
}
