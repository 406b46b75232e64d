#include "render/renderer.h"

static bool follows(const struct renderer *renderer)
{
    return renderer->options.view == VIEW_FOLLOW;
}

static enum status aim_steady(struct renderer *renderer, struct error *err)
{
    TRY(camera_aim(&renderer->camera, &renderer->options, &renderer->grid, renderer->bounds, err));
    /* Dead cells may lie outside the fitted view, and should not end short of the frame's edge. */
    if (renderer->theme.died.count != 0 && camera_needs_bounds(&renderer->options, &renderer->grid))
        camera_fill_frame(&renderer->camera, (struct size){0, 0});
    return STATUS_OK;
}

enum status renderer_init(struct renderer *renderer, const struct camera_options *options,
                          const struct style *style, const struct grid *grid, struct budget *budget,
                          struct error *err)
{
    *renderer = (struct renderer){
        .options = *options,
        .grid = *grid,
        .theme = theme_for(style),
        .grid_lines = style->grid_lines,
        .history = {.theme = &renderer->theme, .budget = budget},
        .prescanned = !camera_needs_bounds(options, grid),
    };
    track_init(&renderer->track, grid, budget);
    if (follows(renderer))
        return camera_aim(&renderer->camera, options, &(struct grid){0}, renderer->bounds, err);
    return aim_steady(renderer, err);
}

void renderer_release(struct renderer *renderer)
{
    track_release(&renderer->track);
    history_release(&renderer->history);
}

enum status renderer_resize(struct renderer *renderer, struct size size, struct error *err)
{
    renderer->options.size = size;
    renderer->rolling = false;
    return follows(renderer) ? STATUS_OK : aim_steady(renderer, err);
}

/* A lone frame can be surveyed when it comes, unless its past must be recorded unrolled. */
bool renderer_needs_prescan(const struct renderer *renderer, uint64_t frames)
{
    const bool unrolls = follows(renderer) && renderer->track.wraps;
    return !renderer->prescanned && (frames > 1 || (unrolls && renderer->theme.heat_bits != 0));
}

enum status renderer_prescan(struct renderer *renderer, const struct pattern *pattern,
                             struct error *err)
{
    renderer->prescanned = true;
    if (follows(renderer))
        return track_add(&renderer->track, pattern, err);
    struct rect bounds;
    TRY(cells_bounds(pattern->cells, &bounds, err));
    renderer->bounds = rect_union(renderer->bounds, bounds);
    return aim_steady(renderer, err);
}

enum status renderer_aim(struct renderer *renderer, const struct pattern *pattern,
                         struct error *err)
{
    if (!renderer->prescanned)
        TRY(renderer_prescan(renderer, pattern, err));
    if (!renderer->rolling && follows(renderer))
        TRY(track_aim(&renderer->track, &renderer->camera, &renderer->options, err));
    renderer->rolling = true;
    return STATUS_OK;
}

static struct camera camera_at(const struct renderer *renderer, int64_t generation)
{
    return follows(renderer) ? track_camera(&renderer->track, &renderer->camera, generation)
                             : renderer->camera;
}

/* Records a generation wherever a frame may yet show its traces, and draws it if asked. */
static enum status take(struct renderer *renderer, const struct pattern *pattern,
                        struct picture *picture, struct error *err)
{
    const int64_t now = pattern->generation, memory = theme_memory(&renderer->theme);
    const struct camera camera = camera_at(renderer, now);
    const struct rect window = rect_union(camera.view, camera_at(renderer, now + memory).view);
    struct cells *unrolled = NULL;
    enum status status =
        follows(renderer) ? track_unroll(&renderer->track, &unrolled, pattern->cells, window, err)
                          : STATUS_OK;
    const struct scene scene = {unrolled ? unrolled : pattern->cells, &renderer->history,
                                renderer->grid_lines};
    if (status == STATUS_OK && memory != 0)
        status = history_record(&renderer->history, scene.cells, now, window, err);
    if (status == STATUS_OK && picture)
        status = picture_draw(picture, &scene, &camera, renderer->history.budget, err);
    cells_free(unrolled);
    return status;
}

enum status renderer_observe(struct renderer *renderer, const struct pattern *pattern,
                             struct error *err)
{
    if (!renderer->prescanned)
        return history_record(&renderer->history, pattern->cells, pattern->generation, WHOLE_PLANE,
                              err);
    TRY(renderer_aim(renderer, pattern, err));
    return take(renderer, pattern, NULL, err);
}

enum status renderer_draw(struct renderer *renderer, const struct pattern *pattern,
                          struct picture *picture, struct error *err)
{
    return take(renderer, pattern, picture, err);
}
