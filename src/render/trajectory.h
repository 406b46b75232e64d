/* The motion of a pattern, measured from its frames, so that the camera can follow it.
 *
 * The camera has one velocity for the whole run. It is exact if the caller knows the period, or if
 * a frame repeats an earlier one in another place. Otherwise it is the average velocity of the
 * centre of the bounding box, from the first frame to the last. A torus without a shift is unrolled
 * (tiled over the plane), so that its joined edges do not show. Along an axis on which the pattern
 * fills a grid, the camera shows the whole grid, and rests unless it has a loop to close. */
#ifndef LIFE_RENDER_TRAJECTORY_H
#define LIFE_RENDER_TRAJECTORY_H

#include "pattern/pattern.h"
#include "render/camera.h"

/* The upper convex hull of the positions (y) of one edge of the bounding box over time (x).
 * Whatever the velocity turns out to be, the edge is furthest ahead of the camera at one of these
 * few points, so no others need be kept. */
struct edge_hull {
    struct point *points;
    size_t count, capacity;
};

/* The cells from `first` up to, but not including, `end` along one axis. */
struct cell_range {
    int64_t first, end;
};

struct trajectory_axis {
    int64_t side; /* of the grid, or 0 */
    bool fills_grid;
    struct cell_range first, latest;       /* bounds in the first and latest frames, unrolled */
    struct edge_hull end_hull, first_hull; /* of a range's `end`, and of its `first` negated */
    int128 distance; /* the velocity is this over the trajectory's `duration` */
};

/* Enough about a frame to recognise it when it repeats in another place. */
struct frame_signature {
    int64_t time;
    struct rect bounds;
    uint128 population;
    uint64_t digest;
};

struct trajectory {
    struct budget *budget;
    bool wraps;      /* the grid is a torus without a shift */
    uint64_t frames; /* added so far, not counting empty ones */
    int64_t start;   /* the generation of the first frame; times count from it */
    int64_t latest;  /* the time of the latest frame */
    struct trajectory_axis x, y;
    int128 duration;
    bool repeats; /* a repeat has been found, so the velocity is exact */
    bool is_loop; /* the camera has always been moving, and never rests */
    bool died;    /* the last frame is empty, so the camera stops at `latest` */
    struct frame_signature references[2]; /* frame 0, and the latest of frames 1, 2, 4, 8... */
};

void trajectory_init(struct trajectory *trajectory, const struct grid *grid, struct budget *budget);
void trajectory_release(struct trajectory *trajectory);

/* Optional, before the first frame: the pattern moves by `displacement` in each period. */
void trajectory_set_velocity(struct trajectory *trajectory, struct point displacement,
                             int64_t period, bool is_loop);

/* Must be given every frame, in order. */
MUST_CHECK enum status trajectory_add(struct trajectory *trajectory, const struct pattern *pattern,
                                      struct error *err);

/* Call this after the last frame is added. It makes the camera for the first frame, with a view
 * large enough to hold every later frame as the camera moves. */
MUST_CHECK enum status trajectory_fit_camera(struct trajectory *trajectory, struct camera *camera,
                                             const struct camera_options *options,
                                             struct error *err);

/* Returns `start`, the camera from trajectory_fit_camera, moved to where it is at `generation`. */
struct camera trajectory_move_camera(const struct trajectory *trajectory,
                                     const struct camera *start, int64_t generation);

/* Copies the cells in `window` of the unrolled torus to *out, which the caller frees. *out is NULL
 * on failure, and also if no unrolling is needed and `cells` can be used as they are. */
MUST_CHECK enum status trajectory_unroll(const struct trajectory *trajectory, struct cells **out,
                                         struct cells *cells, struct rect window,
                                         struct error *err);

#endif
