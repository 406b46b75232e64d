#include "render/renderer.h"

static bool follows(const struct studio *studio)
{
    return studio->options.view == VIEW_FOLLOW;
}

static enum status aim_steady(struct studio *studio, struct error *err)
{
    TRY(camera_aim(&studio->camera, &studio->options, &studio->grid, studio->bounds, err));
    /* Dead cells may lie outside the fitted view, and should not end short of the frame's edge. */
    if (studio->theme.died.count != 0 && camera_needs_bounds(&studio->options, &studio->grid))
        camera_fill_frame(&studio->camera, (struct size){0, 0});
    return STATUS_OK;
}

enum status studio_init(struct studio *studio, const struct camera_options *options,
                        const struct style *style, const struct grid *grid, struct budget *budget,
                        struct error *err)
{
    *studio = (struct studio){
        .options = *options,
        .grid = *grid,
        .theme = theme_for(style),
        .grid_lines = style->grid_lines,
        .history = {.theme = &studio->theme, .budget = budget},
        .surveyed = !camera_needs_bounds(options, grid),
    };
    track_init(&studio->track, grid, budget);
    if (follows(studio))
        return camera_aim(&studio->camera, options, &(struct grid){0}, studio->bounds, err);
    return aim_steady(studio, err);
}

void studio_release(struct studio *studio)
{
    track_release(&studio->track);
    history_release(&studio->history);
}

enum status studio_resize(struct studio *studio, struct size size, struct error *err)
{
    studio->options.size = size;
    studio->rolling = false;
    return follows(studio) ? STATUS_OK : aim_steady(studio, err);
}

/* A lone frame can be surveyed when it comes, unless its past must be recorded unrolled. */
bool studio_needs_survey(const struct studio *studio, uint64_t frames)
{
    const bool unrolls = follows(studio) && studio->track.wraps;
    return !studio->surveyed && (frames > 1 || (unrolls && studio->theme.heat_bits != 0));
}

enum status studio_survey(struct studio *studio, const struct pattern *pattern, struct error *err)
{
    studio->surveyed = true;
    if (follows(studio))
        return track_add(&studio->track, pattern, err);
    struct rect bounds;
    TRY(cells_bounds(pattern->cells, &bounds, err));
    studio->bounds = rect_union(studio->bounds, bounds);
    return aim_steady(studio, err);
}

enum status studio_aim(struct studio *studio, const struct pattern *pattern, struct error *err)
{
    if (!studio->surveyed)
        TRY(studio_survey(studio, pattern, err));
    if (!studio->rolling && follows(studio))
        TRY(track_aim(&studio->track, &studio->camera, &studio->options, err));
    studio->rolling = true;
    return STATUS_OK;
}

static struct camera camera_at(const struct studio *studio, int64_t generation)
{
    return follows(studio) ? track_camera(&studio->track, &studio->camera, generation)
                           : studio->camera;
}

/* Records a generation wherever a frame may yet show its traces, and draws it if asked. */
static enum status take(struct studio *studio, const struct pattern *pattern,
                        struct picture *picture, struct error *err)
{
    const int64_t now = pattern->generation, memory = theme_memory(&studio->theme);
    const struct camera camera = camera_at(studio, now);
    const struct rect window = rect_union(camera.view, camera_at(studio, now + memory).view);
    struct cells *unrolled = NULL;
    enum status status = follows(studio)
                             ? track_unroll(&studio->track, &unrolled, pattern->cells, window, err)
                             : STATUS_OK;
    const struct scene scene = {unrolled ? unrolled : pattern->cells, &studio->history,
                                studio->grid_lines};
    if (status == STATUS_OK && memory != 0)
        status = history_record(&studio->history, scene.cells, now, window, err);
    if (status == STATUS_OK && picture)
        status = picture_draw(picture, &scene, &camera, studio->history.budget, err);
    cells_free(unrolled);
    return status;
}

enum status studio_observe(struct studio *studio, const struct pattern *pattern, struct error *err)
{
    if (!studio->surveyed)
        return history_record(&studio->history, pattern->cells, pattern->generation, WHOLE_PLANE,
                              err);
    TRY(studio_aim(studio, pattern, err));
    return take(studio, pattern, NULL, err);
}

enum status studio_draw(struct studio *studio, const struct pattern *pattern,
                        struct picture *picture, struct error *err)
{
    return take(studio, pattern, picture, err);
}
