#include "render/camera.h"

#include <inttypes.h>

enum { DEFAULT_MARGIN = 2, DEFAULT_LONGER_SIDE = 800 };

/* In both divisions, `dividend` and `divisor` must be positive. */
static int64_t divide_up(int64_t dividend, int64_t divisor)
{
    return (dividend - 1) / divisor + 1;
}

static int64_t divide_to_nearest(int64_t dividend, int64_t divisor)
{
    return dividend / divisor + (dividend % divisor * 2 >= divisor);
}

/* Widens one axis of a view, but not past the edge of the plane. */
static void add_margin(int64_t *first, int64_t *end, int64_t margin)
{
    *first -= min64(margin, *first - WHOLE_PLANE.left);
    *end += min64(margin, WHOLE_PLANE.right - *end);
}

struct rect camera_fitted_view(const struct camera_options *options, const struct grid *grid,
                               struct rect bounds)
{
    const struct rect edges = grid_rect(grid);
    struct rect view = rect_is_empty(bounds) ? (struct rect){0, 0, 1, 1} : bounds;
    struct size margin = {DEFAULT_MARGIN, DEFAULT_MARGIN};
    if (grid->size.width != 0) {
        view.left = edges.left;
        view.right = edges.right;
        margin.width = 0;
    }
    if (grid->size.height != 0) {
        view.top = edges.top;
        view.bottom = edges.bottom;
        margin.height = 0;
    }
    if (options->has_margin)
        margin = (struct size){options->margin, options->margin};
    add_margin(&view.left, &view.right, margin.width);
    add_margin(&view.top, &view.bottom, margin.height);
    return view;
}

static struct scale default_scale(struct rect view)
{
    const int64_t longer = rect_longer_side(view);
    if (longer <= DEFAULT_LONGER_SIDE)
        return (struct scale){divide_to_nearest(DEFAULT_LONGER_SIDE, longer), 1};
    return (struct scale){1, divide_to_nearest(longer, DEFAULT_LONGER_SIDE)};
}

/* The largest scale at which all of the view shows. */
static struct scale scale_to_fit(struct rect view, struct size frame)
{
    const int64_t width = rect_width(view), height = rect_height(view);
    return (struct scale){
        .pixels = max64(1, min64(frame.width / width, frame.height / height)),
        .cells = max64(divide_up(width, frame.width), divide_up(height, frame.height)),
    };
}

/* The side of the frame in pixels, made even because video codecs require that. Any side past the
 * limit is given as MAX_FRAME_SIDE + 1, which avoids overflow. */
static int64_t padded_side(int64_t samples, int64_t pixels_each)
{
    if (samples > MAX_FRAME_SIDE / pixels_each)
        return MAX_FRAME_SIDE + 1;
    const int64_t side = samples * pixels_each;
    return side + side % 2;
}

/* Centres one axis of the view in `side` pixels, and drops the samples that then lie outside the
 * frame. Returns the pixel at which the view starts. */
static int64_t centre_axis(int64_t *first, int64_t *end, struct scale scale, int64_t side)
{
    const int128 extent = (int128)divide_up(*end - *first, scale.cells) * scale.pixels;
    if (extent <= side)
        return (side - (int64_t)extent) / 2;
    const int128 hidden = (extent - side) / 2;
    const int64_t cut = (int64_t)(hidden % scale.pixels);
    *first += (int64_t)(hidden / scale.pixels) * scale.cells;
    const int128 shown = (int128)divide_up(cut + side, scale.pixels) * scale.cells;
    if (shown < *end - *first)
        *end = *first + (int64_t)shown;
    return -cut;
}

static bool is_too_large(const struct camera *camera)
{
    const struct size size = camera->size;
    return camera->scale.pixels > MAX_FRAME_SIDE || size.width > MAX_FRAME_SIDE ||
           size.height > MAX_FRAME_SIDE || size.width * size.height > MAX_FRAME_PIXELS;
}

bool camera_needs_bounds(const struct camera_options *options, const struct grid *grid)
{
    bool fits = options->view != VIEW_WINDOW && options->view != VIEW_KEYS;
    for (size_t i = 0; i < options->keys.count; i++)
        fits |= options->keys.list[i].view != KEY_WINDOW;
    return options->view == VIEW_FOLLOW || (fits && !grid_is_finite(grid));
}

enum status camera_init(struct camera *camera, const struct camera_options *options,
                        const struct grid *grid, struct rect bounds, struct error *err)
{
    const bool sized = options->size.width != 0;
    struct rect *view = &camera->view;
    *camera = (struct camera){.scale = options->scale, .size = options->size};
    *view =
        options->view == VIEW_WINDOW ? options->window : camera_fitted_view(options, grid, bounds);
    if (camera->scale.pixels == 0)
        camera->scale = sized ? scale_to_fit(*view, camera->size) : default_scale(*view);
    if (!sized) {
        const struct size samples = camera_samples(camera);
        camera->size = (struct size){padded_side(samples.width, camera->scale.pixels),
                                     padded_side(samples.height, camera->scale.pixels)};
    }
    const char *remedy = sized ? "--size or --scale" : "--scale or --view";
    if (options->max_side != 0 &&
        max64(camera->size.width, camera->size.height) > options->max_side)
        return fail(err, STATUS_LIMIT,
                    "this format may have %" PRId64 " pixels a side; use a smaller %s",
                    options->max_side, remedy);
    if (is_too_large(camera))
        return fail(err, STATUS_LIMIT,
                    "a picture may have %d pixels a side and %d in all; use a smaller %s",
                    MAX_FRAME_SIDE, MAX_FRAME_PIXELS, remedy);
    if (sized) {
        camera->offset.x =
            centre_axis(&view->left, &view->right, camera->scale, camera->size.width);
        camera->offset.y =
            centre_axis(&view->top, &view->bottom, camera->scale, camera->size.height);
    }
    return STATUS_OK;
}

void camera_refine(struct camera *camera, const struct camera_options *options)
{
    const double min_share = 0.75; /* of the frame's width or height */
    const struct shot shot = shot_of_view(camera->view, camera->size);
    const bool is_crisp = camera->scale.cells == 1 &&
                          (options->size.width == 0 ||
                           (double)camera->scale.pixels * shot.cells_per_pixel >= min_share);
    if (options->scale.pixels == 0 && !options->whole_samples && !is_crisp)
        *camera = camera_of_shot(shot, camera->size);
}

/* Points to the members of a camera for x or for y, so that one function serves both. */
struct camera_axis {
    int64_t *first, *end, *offset;
    int64_t side; /* of the frame */
};

static struct camera_axis x_axis(struct camera *camera)
{
    return (struct camera_axis){&camera->view.left, &camera->view.right, &camera->offset.x,
                                camera->size.width};
}

static struct camera_axis y_axis(struct camera *camera)
{
    return (struct camera_axis){&camera->view.top, &camera->view.bottom, &camera->offset.y,
                                camera->size.height};
}

/* Moves the end of the view to the far edge of the frame, but not past `limit`. */
static void end_at_frame(struct camera_axis axis, struct scale scale, int128 limit)
{
    const int128 end =
        *axis.first + (int128)divide_up(axis.side - *axis.offset, scale.pixels) * scale.cells;
    limit = limit < WHOLE_PLANE.right ? limit : WHOLE_PLANE.right;
    *axis.end = (int64_t)(end < limit ? end : limit);
}

/* Does camera_fill_frame for one axis. `room` is how many cells each end of the view may gain. */
static void fill_axis(struct camera_axis axis, struct scale scale, int64_t max_cells)
{
    const int64_t room =
        max_cells == 0 ? INT64_MAX : max64(0, max_cells - (*axis.end - *axis.first)) / 2;
    const int64_t wanted = *axis.offset > 0 ? divide_up(*axis.offset, scale.pixels) : 0;
    const int64_t added = min64(wanted, min64(room, *axis.first - WHOLE_PLANE.left) / scale.cells);
    *axis.first -= added * scale.cells;
    *axis.offset -= added * scale.pixels;
    end_at_frame(axis, scale, (int128)*axis.end + room);
}

void camera_fill_frame(struct camera *camera, struct size max_cells)
{
    fill_axis(x_axis(camera), camera->scale, max_cells.width);
    fill_axis(y_axis(camera), camera->scale, max_cells.height);
}

/* Does camera_pan for one axis. Whole cells move the view, and the remaining pixels its offset. */
static void pan_axis(struct camera_axis axis, struct scale scale, int128 distance)
{
    const int128 min = (int128)(WHOLE_PLANE.left - *axis.first) * scale.pixels;
    const int128 max = (int128)(WHOLE_PLANE.right - *axis.end) * scale.pixels;
    distance = distance < min ? min : distance;
    distance = distance > max ? max : distance;
    const int64_t cells = (int64_t)floor_div128(distance, scale.pixels);
    const int64_t pixels = (int64_t)(distance - (int128)cells * scale.pixels);
    *axis.first += cells;
    *axis.offset -= pixels;
    if (*axis.offset <= -scale.pixels) {
        ++*axis.first;
        *axis.offset += scale.pixels;
    }
    end_at_frame(axis, scale, (int128)*axis.end + cells + (pixels != 0));
}

void camera_pan(struct camera *camera, int128 right, int128 down)
{
    pan_axis(x_axis(camera), camera->scale, right);
    pan_axis(y_axis(camera), camera->scale, down);
}

struct size camera_samples(const struct camera *camera)
{
    if (camera_has_shot(camera))
        return camera->size;
    return (struct size){divide_up(rect_width(camera->view), camera->scale.cells),
                         divide_up(rect_height(camera->view), camera->scale.cells)};
}
