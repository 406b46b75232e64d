#include "render/camera.h"

enum { DEFAULT_MARGIN = 2, DEFAULT_LONGER_SIDE = 800 };

/* `dividend` and `divisor` are positive, here and below. */
static int64_t divide_up(int64_t dividend, int64_t divisor)
{
    return (dividend - 1) / divisor + 1;
}

static int64_t divide_to_nearest(int64_t dividend, int64_t divisor)
{
    return dividend / divisor + (dividend % divisor * 2 >= divisor);
}

/* Widens one axis of a view, as far as the plane goes. */
static void add_margin(int64_t *first, int64_t *end, int64_t margin)
{
    *first -= min64(margin, *first - WHOLE_PLANE.left);
    *end += min64(margin, WHOLE_PLANE.right - *end);
}

/* Each axis on its own, because a tube has edges one way only. */
static struct rect fitted_view(const struct camera_options *options, const struct grid *grid,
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
    const int64_t longer = max64(rect_width(view), rect_height(view));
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

/* Video codecs want even sides. Any side past the limit stands for all of them. */
static int64_t padded_side(int64_t samples, int64_t pixels_each)
{
    if (samples > FRAME_MAX_SIDE / pixels_each)
        return FRAME_MAX_SIDE + 1;
    const int64_t side = samples * pixels_each;
    return side + side % 2;
}

/* Centres one axis of the view in `side` pixels, drops the samples that then lie outside, and
 * returns the offset. */
static int64_t centre(int64_t *first, int64_t *end, struct scale scale, int64_t side)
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
    return camera->scale.pixels > FRAME_MAX_SIDE || size.width > FRAME_MAX_SIDE ||
           size.height > FRAME_MAX_SIDE || size.width * size.height > FRAME_MAX_PIXELS;
}

bool camera_needs_bounds(const struct camera_options *options, const struct grid *grid)
{
    return options->view == VIEW_FIT && !grid_is_finite(grid);
}

enum status camera_aim(struct camera *camera, const struct camera_options *options,
                       const struct grid *grid, struct rect bounds, struct error *err)
{
    const bool sized = options->size.width != 0;
    struct rect *view = &camera->view;
    *camera = (struct camera){.scale = options->scale, .size = options->size};
    *view = options->view == VIEW_WINDOW ? options->window : fitted_view(options, grid, bounds);
    if (camera->scale.pixels == 0)
        camera->scale = sized ? scale_to_fit(*view, camera->size) : default_scale(*view);
    if (!sized) {
        const struct size samples = camera_samples(camera);
        camera->size = (struct size){padded_side(samples.width, camera->scale.pixels),
                                     padded_side(samples.height, camera->scale.pixels)};
    }
    if (is_too_large(camera))
        return fail(err, STATUS_LIMIT,
                    "a picture may have %d pixels a side and %d in all; use a smaller %s",
                    FRAME_MAX_SIDE, FRAME_MAX_PIXELS,
                    sized ? "--size or --scale" : "--scale or --view");
    if (sized) {
        camera->offset.x = centre(&view->left, &view->right, camera->scale, camera->size.width);
        camera->offset.y = centre(&view->top, &view->bottom, camera->scale, camera->size.height);
    }
    return STATUS_OK;
}

struct size camera_samples(const struct camera *camera)
{
    return (struct size){divide_up(rect_width(camera->view), camera->scale.cells),
                         divide_up(rect_height(camera->view), camera->scale.cells)};
}
