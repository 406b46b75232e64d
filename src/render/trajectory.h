/* Where a pattern goes, learnt from its frames, so that a camera can glide along with it.
 *
 * The camera has one velocity for the whole run. If a frame repeats an earlier one in another
 * place, that gives it exactly; otherwise it is that of the middle of the pattern, from the first
 * frame to the last. A plain torus is unrolled, so that its seam does not show. Along an axis on
 * which the pattern fills a grid there is nothing to follow, and the camera rests on the grid. */
#ifndef LIFE_RENDER_TRAJECTORY_H
#define LIFE_RENDER_TRAJECTORY_H

#include "pattern/pattern.h"
#include "render/camera.h"

/* The upper convex hull of an edge's places (y) over time (x). Whatever the velocity turns out to
 * be, the edge is furthest ahead of the camera at one of these few points. */
struct hull {
    struct point *points;
    size_t count, capacity;
};

/* The cells from `first` up to `end` along one axis. */
struct extent {
    int64_t first, end;
};

struct track_axis {
    int64_t side; /* of the grid, or 0 */
    bool filled;
    struct extent first, latest;
    struct hull ahead, behind; /* of `end`, and of minus `first` */
    int128 distance;           /* the velocity, with the track's `duration` */
};

/* A frame that a later one may repeat. */
struct landmark {
    int64_t time;
    struct rect bounds;
    uint128 population;
    uint64_t shape;
};

struct track {
    struct budget *budget;
    bool wraps;
    uint64_t frames;       /* with live cells */
    int64_t start, latest; /* a generation, and the time since then */
    struct track_axis across, down;
    int128 duration;
    bool repeats;
    bool died;                    /* so the camera stops at `latest`; otherwise it glides on */
    struct landmark landmarks[2]; /* the first frame, and the latest numbered a power of two */
};

void track_init(struct track *track, const struct grid *grid, struct budget *budget);
void track_release(struct track *track);

/* Takes the frames in order. */
MUST_CHECK enum status track_add(struct track *track, const struct pattern *pattern,
                                 struct error *err);

/* After the last frame: the camera at the start, with a view that will hold every frame. */
MUST_CHECK enum status track_aim(struct track *track, struct camera *camera,
                                 const struct camera_options *options, struct error *err);

/* That camera at a later generation. */
struct camera track_camera(const struct track *track, const struct camera *start,
                           int64_t generation);

/* The cells in `window` of the unrolled torus, to be freed; or NULL if `cells` will do as they are.
 * *out must be freed after a failure too. */
MUST_CHECK enum status track_unroll(const struct track *track, struct cells **out,
                                    struct cells *cells, struct rect window, struct error *err);

#endif
