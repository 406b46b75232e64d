/* Makes the pictures of one job. It places and moves the camera, and keeps the heat map. A camera
 * that depends on the live cells needs a prescan: a first pass over all the frames. */
#ifndef LIFE_RENDER_RENDERER_H
#define LIFE_RENDER_RENDERER_H

#include "render/camera_path.h"
#include "render/draw.h"
#include "render/trajectory.h"

/* It points into itself, so it must stay where it is. */
struct renderer {
    struct camera_options options;
    struct grid grid;
    struct theme theme;
    struct state_colors states;
    struct rect bounds; /* of the live cells in the frames prescanned so far */
    struct trajectory trajectory;
    struct camera_path path;
    struct core_source core; /* the owner sets it after renderer_init, if a view shows the core */
    uint64_t frames_drawn;
    struct heat_map heat_map;
    struct camera camera; /* for the first frame */
    bool has_states;      /* the rule has more than two; only then is `states` set */
    bool grid_lines;
    bool prescanned;   /* also true if the camera needs no prescan */
    bool camera_ready; /* renderer_prepare_camera has been called */
};

/* Allocates nothing. A picture that is sure to be too large is refused here or in the prescan. */
MUST_CHECK enum status renderer_init(struct renderer *renderer,
                                     const struct camera_options *options,
                                     const struct style *style, const struct pattern *start,
                                     struct budget *budget, struct error *err);
void renderer_release(struct renderer *renderer);

/* Changes the size of the frames to come. */
MUST_CHECK enum status renderer_resize(struct renderer *renderer, struct size size,
                                       struct error *err);

/* Whether renderer_prescan must see every frame before any is drawn, in a job of `frames`. */
bool renderer_needs_prescan(const struct renderer *renderer, uint64_t frames);
MUST_CHECK enum status renderer_prescan(struct renderer *renderer, const struct pattern *pattern,
                                        struct error *err);

/* Records the heat of a generation that is not a frame. It must be called for the theme_max_heat()
 * generations before each frame. */
MUST_CHECK enum status renderer_observe(struct renderer *renderer, const struct pattern *pattern,
                                        struct error *err);

/* Must be called before renderer_draw. Afterwards `camera` has its final size and scale. */
MUST_CHECK enum status renderer_prepare_camera(struct renderer *renderer,
                                               const struct pattern *pattern, struct error *err);

/* Records the heat of a generation, and draws it unless `picture` is NULL. */
MUST_CHECK enum status renderer_draw(struct renderer *renderer, const struct pattern *pattern,
                                     struct picture *picture, struct error *err);

#endif
