/* Makes the pictures of one job: aims and moves the camera, and remembers what the theme needs. */
#ifndef LIFE_RENDER_RENDERER_H
#define LIFE_RENDER_RENDERER_H

#include "render/picture.h"
#include "render/trajectory.h"

/* It points into itself, so it must stay where it is. */
struct renderer {
    struct camera_options options;
    struct grid grid;
    struct theme theme;
    bool grid_lines;
    struct rect bounds; /* of the live cells in the frames surveyed so far */
    struct track track;
    struct history history;
    struct camera camera; /* at the start */
    bool prescanned;      /* the camera needs to see no more before it draws */
    bool rolling;         /* the camera is final */
};

/* Takes no memory yet. A picture that is sure to be too large is refused here or in the survey. */
MUST_CHECK enum status renderer_init(struct renderer *renderer,
                                     const struct camera_options *options,
                                     const struct style *style, const struct grid *grid,
                                     struct budget *budget, struct error *err);
void renderer_release(struct renderer *renderer);

/* Changes the size of the frames to come. */
MUST_CHECK enum status renderer_resize(struct renderer *renderer, struct size size,
                                       struct error *err);

/* Whether studio_survey must see all of so many frames before any is drawn. */
bool renderer_needs_prescan(const struct renderer *renderer, uint64_t frames);
MUST_CHECK enum status renderer_prescan(struct renderer *renderer, const struct pattern *pattern,
                                        struct error *err);

/* Must see the theme_memory() generations before each frame, apart from earlier frames. */
MUST_CHECK enum status renderer_observe(struct renderer *renderer, const struct pattern *pattern,
                                        struct error *err);

/* Comes before each studio_draw. `camera` is then final. */
MUST_CHECK enum status renderer_aim(struct renderer *renderer, const struct pattern *pattern,
                                    struct error *err);
MUST_CHECK enum status renderer_draw(struct renderer *renderer, const struct pattern *pattern,
                                     struct picture *picture, struct error *err);

#endif
