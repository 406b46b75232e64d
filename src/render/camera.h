/* Which cells a picture shows, and at what size. */
#ifndef LIFE_RENDER_CAMERA_H
#define LIFE_RENDER_CAMERA_H

#include "base/error.h"
#include "render/keys.h"
#include "render/shot.h"

/* The largest frame, in pixels. libpng, with its default limits, opens no wider one. */
enum { MAX_FRAME_SIDE = 1000000, MAX_FRAME_PIXELS = 1 << 30 };

/* A length of `cells` cells is drawn as `pixels` pixels. --scale N is {N, 1}, and 1/N is {1, N}. */
struct scale {
    int64_t pixels, cells;
};

enum view_kind {
    VIEW_FIT,    /* the grid if it is bounded, else everything that any frame shows */
    VIEW_WINDOW, /* a fixed rectangle */
    VIEW_FOLLOW, /* moves with the pattern; see render/trajectory.h */
    VIEW_CORE,   /* as VIEW_FIT, without the ships that have escaped */
    VIEW_AUTO,   /* glides and zooms with the core; see render/camera_path.h */
    VIEW_KEYS,   /* glides and zooms from key to key */
};

/* All zeros asks for the defaults. */
struct camera_options {
    enum view_kind view;
    struct rect window; /* for VIEW_WINDOW: not empty, and inside WHOLE_PLANE */
    bool has_margin;
    int64_t margin;     /* cells around a fitted view; not negative */
    struct scale scale; /* zeros: chosen to suit the view */
    struct size size;   /* pixels; zeros: as large as the view needs */
    int64_t max_side;   /* pixels, where the format allows fewer than MAX_FRAME_SIDE; or 0 */
    bool whole_samples; /* a still camera never gets a shot, as the format has too few pixels */
    struct keys keys;   /* for VIEW_KEYS */
    uint64_t frames;    /* in the job, and */
    double fps;         /* in a second; both are needed only if camera_has_path */
};

static inline bool camera_has_path(const struct camera_options *options)
{
    return options->view == VIEW_AUTO || options->keys.count > 0;
}

/* The view is cut into samples: squares of `scale.cells` cells, counted from its top left corner.
 * Each is drawn as a square of `scale.pixels` pixels, and the rest of the frame is background. */
struct camera {
    struct rect view; /* every sample of it shows in the frame, at least in part */
    struct scale scale;
    struct size size;    /* of the frame, in pixels */
    struct point offset; /* the pixel at the view's corner; negative if the frame cuts a sample */
    struct shot shot;    /* all zeros, unless set by camera_of_shot */
};

/* A camera at any scale and position. Each pixel is a sample, and `view` is the shot's window. Its
 * pictures have a palette of their own, so in a movie either every camera has a shot or none. */
static inline struct camera camera_of_shot(struct shot shot, struct size frame)
{
    return (struct camera){shot_window(shot, frame), {1, 1}, frame, {0, 0}, shot};
}

static inline bool camera_has_shot(const struct camera *camera)
{
    return camera->shot.cells_per_pixel != 0;
}

/* Whether the camera depends on where the live cells are. */
bool camera_needs_bounds(const struct camera_options *options, const struct grid *grid);

/* Shows the whole grid along an axis where it is bounded, and `bounds`, which may be empty, along
 * one where it is not. A tube has one axis of each kind. The margin is included. */
struct rect camera_fitted_view(const struct camera_options *options, const struct grid *grid,
                               struct rect bounds);

/* Chooses the view, the scale and the size of the frame. `bounds`, which may be empty, holds the
 * live cells of all frames. Fails with STATUS_LIMIT if the frame would be too large. */
MUST_CHECK enum status camera_init(struct camera *camera, const struct camera_options *options,
                                   const struct grid *grid, struct rect bounds, struct error *err);

/* Gives a still camera a shot, unless its scale was asked for, or whole cells nearly fill the
 * frame. `camera` is as camera_init left it. */
void camera_refine(struct camera *camera, const struct camera_options *options);

/* Widens the view until it fills the frame, but to at most `max_cells` (0 for no limit). */
void camera_fill_frame(struct camera *camera, struct size max_cells);

/* Moves the view, stopping at the edge of the plane. The distances are in cells times
 * `scale.pixels`, that is, in pixels when zoomed in and in cells when zoomed out. */
void camera_pan(struct camera *camera, int128 right, int128 down);

/* The width and height of the view, in samples. */
struct size camera_samples(const struct camera *camera);

#endif
