#include "render/renderer.h"

static bool camera_follows(const struct renderer *renderer)
{
    return renderer->options.view == VIEW_FOLLOW;
}

static enum status init_static_camera(struct renderer *renderer, struct error *err)
{
    TRY(camera_init(&renderer->camera, &renderer->options, &renderer->grid, renderer->bounds, err));
    camera_refine(&renderer->camera, &renderer->options);
    if (camera_has_shot(&renderer->camera))
        return STATUS_OK;
    /* Fading dead cells and escaped ships may lie outside the fitted view. Show them up to the edge
     * of the frame. */
    if ((renderer->theme.died.count != 0 || renderer->options.view == VIEW_CORE) &&
        camera_needs_bounds(&renderer->options, &renderer->grid))
        camera_fill_frame(&renderer->camera, (struct size){0, 0});
    return STATUS_OK;
}

enum status renderer_init(struct renderer *renderer, const struct camera_options *options,
                          const struct style *style, const struct pattern *start,
                          struct budget *budget, struct error *err)
{
    const struct grid *grid = &start->grid;
    *renderer = (struct renderer){
        .options = *options,
        .grid = *grid,
        .theme = theme_for_rule(style, start->rule),
        .has_states = rule_states(start->rule) > 2,
        .grid_lines = style->grid_lines,
        .heat_map = {.theme = &renderer->theme, .budget = budget},
        .path = {.options = &renderer->options, .grid = &renderer->grid, .budget = budget},
        .prescanned = !camera_needs_bounds(options, grid),
    };
    if (renderer->has_states)
        state_colors_init(&renderer->states, style, start->rule);
    trajectory_init(&renderer->trajectory, grid, budget);
    if (camera_follows(renderer))
        return camera_init(&renderer->camera, options, &(struct grid){0}, renderer->bounds, err);
    return init_static_camera(renderer, err);
}

void renderer_release(struct renderer *renderer)
{
    trajectory_release(&renderer->trajectory);
    camera_path_release(&renderer->path);
    heat_map_release(&renderer->heat_map);
}

enum status renderer_resize(struct renderer *renderer, struct size size, struct error *err)
{
    renderer->options.size = size;
    renderer->camera_ready = false;
    return camera_follows(renderer) ? STATUS_OK : init_static_camera(renderer, err);
}

/* A job with one frame needs no prescan, because the camera can be fitted just before that frame
 * is drawn. The exception is a heat map on an unrolled torus (see trajectory.h), where recording
 * the earlier generations already needs the trajectory. */
bool renderer_needs_prescan(const struct renderer *renderer, uint64_t frames)
{
    const bool unrolls = camera_follows(renderer) && renderer->trajectory.wraps;
    return !renderer->prescanned && (frames > 1 || (unrolls && renderer->theme.heat_bits != 0));
}

enum status renderer_prescan(struct renderer *renderer, const struct pattern *pattern,
                             struct error *err)
{
    renderer->prescanned = true;
    if (camera_follows(renderer))
        return trajectory_add(&renderer->trajectory, pattern, err);
    if (camera_has_path(&renderer->options))
        return camera_path_add(&renderer->path, pattern, renderer->core, err);
    struct rect bounds = renderer->bounds;
    TRY(renderer->options.view == VIEW_CORE
            ? renderer->core.extend(renderer->core.context, pattern, &bounds, err)
            : cells_bounds(pattern->cells, &bounds, err));
    renderer->bounds = rect_union(renderer->bounds, bounds);
    return init_static_camera(renderer, err);
}

enum status renderer_prepare_camera(struct renderer *renderer, const struct pattern *pattern,
                                    struct error *err)
{
    if (!renderer->prescanned)
        TRY(renderer_prescan(renderer, pattern, err));
    if (!renderer->camera_ready && camera_follows(renderer))
        TRY(trajectory_fit_camera(&renderer->trajectory, &renderer->camera, &renderer->options,
                                  err));
    if (!renderer->camera_ready && camera_has_path(&renderer->options))
        TRY(camera_path_plan(&renderer->path, &renderer->camera, err));
    renderer->camera_ready = true;
    return STATUS_OK;
}

/* On a path, it is the camera of the next frame, since a generation may have several. */
static struct camera camera_at(const struct renderer *renderer, int64_t generation)
{
    if (camera_has_path(&renderer->options))
        return camera_of_shot(camera_path_shot(&renderer->path, renderer->frames_drawn),
                              renderer->camera.size);
    return camera_follows(renderer)
               ? trajectory_move_camera(&renderer->trajectory, &renderer->camera, generation)
               : renderer->camera;
}

enum status renderer_draw(struct renderer *renderer, const struct pattern *pattern,
                          struct picture *picture, struct error *err)
{
    const int64_t now = pattern->generation, max_heat = theme_max_heat(&renderer->theme);
    const struct camera camera = camera_at(renderer, now);
    const bool records =
        max_heat != 0 && !(renderer->heat_map.valid && renderer->heat_map.generation == now);
    /* A moving camera may reach a cell before its heat has faded, so heat is also recorded where
     * the view will be. */
    const struct rect window =
        records && camera_has_path(&renderer->options)
            ? camera_path_window(&renderer->path, camera.size, renderer->frames_drawn, now,
                                 max_heat)
            : rect_union(camera.view, camera_at(renderer, now + max_heat).view);
    renderer->frames_drawn += picture != NULL;
    struct cells *unrolled = NULL;
    enum status status =
        camera_follows(renderer)
            ? trajectory_unroll(&renderer->trajectory, &unrolled, pattern->cells, window, err)
            : STATUS_OK;
    const struct scene scene = {unrolled ? unrolled : pattern->cells, &renderer->heat_map,
                                renderer->grid_lines,
                                renderer->has_states ? &renderer->states : NULL};
    if (status == STATUS_OK && records)
        status = heat_map_record(&renderer->heat_map, scene.cells, now, window, err);
    if (status == STATUS_OK && picture)
        status = picture_draw(picture, &scene, &camera, renderer->heat_map.budget, err);
    cells_free(unrolled);
    return status;
}

enum status renderer_observe(struct renderer *renderer, const struct pattern *pattern,
                             struct error *err)
{
    if (!renderer->prescanned)
        return heat_map_record(&renderer->heat_map, pattern->cells, pattern->generation,
                               WHOLE_PLANE, err);
    TRY(renderer_prepare_camera(renderer, pattern, err));
    return renderer_draw(renderer, pattern, NULL, err);
}
