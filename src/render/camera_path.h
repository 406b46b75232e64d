/* The shot of each frame, for a camera that glides and zooms: VIEW_KEYS and VIEW_AUTO. The path
 * passes through stops, which are the keys, or else a bounded number of evenly spaced frames. */
#ifndef LIFE_RENDER_CAMERA_PATH_H
#define LIFE_RENDER_CAMERA_PATH_H

#include "pattern/pattern.h"
#include "render/camera.h"

/* Widens `box` to hold a pattern's core. That takes an analysis, so the sink supplies it. */
struct core_source {
    enum status (*extend)(void *context, const struct pattern *pattern, struct rect *box,
                          struct error *err);
    void *context;
};

/* The owner sets the first three members, and zeroes the rest. */
struct camera_path {
    const struct camera_options *options;
    const struct grid *grid;
    struct budget *budget;
    struct path_stop *stops;
    size_t count;
    uint64_t frames_seen; /* by the prescan of VIEW_AUTO */
};

/* Takes each frame of the prescan in turn. With keys, the frames of the keys are enough. */
MUST_CHECK enum status camera_path_add(struct camera_path *path, const struct pattern *pattern,
                                       struct core_source core, struct error *err);

/* After the prescan: plans the path, and sets the camera of the first frame. It may be called again
 * for another size of frame. Fails as camera_init does. */
MUST_CHECK enum status camera_path_plan(struct camera_path *path, struct camera *camera,
                                        struct error *err);

struct shot camera_path_shot(const struct camera_path *path, uint64_t frame);

/* Holds the windows of `frame`, and of the later frames that are at most `ahead` generations past
 * `generation`. */
struct rect camera_path_window(const struct camera_path *path, struct size size, uint64_t frame,
                               int64_t generation, int64_t ahead);

void camera_path_release(struct camera_path *path);

#endif
