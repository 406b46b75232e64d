#include "render/draw.h"

#include <string.h>

#include "render/density.h"
#include "render/resample.h"

static void choose_colors(struct picture *picture, const struct scene *scene, struct scale scale)
{
    const struct theme *theme = scene->heat_map->theme;
    if (scene->states)
        picture->palette = scale.cells == 1 ? scene->states->cells : scene->states->zoomed_out;
    else if (scale.cells == 1)
        theme_cell_palette(theme, &picture->palette);
    else
        theme_density_palette(theme, &picture->palette);
    const bool has_lines = scene->grid_lines && scale.pixels >= MIN_GRID_LINES_SCALE;
    picture->grid_line = has_lines ? theme_add_grid_line(theme, &picture->palette) : 0;
    caption_choose_colors(&picture->caption, &picture->palette);
    picture->depth = picture->palette.count == 2 ? DEPTH_BIT : DEPTH_BYTE;
}

static enum status clear(struct picture *picture, const struct camera *camera,
                         struct budget *budget, struct error *err)
{
    const size_t bytes = picture_bytes(camera, picture->depth);
    uint64_t *samples = budget_enlarge(budget, picture->samples, bytes, 1, err);
    if (!samples)
        return STATUS_LIMIT;
    picture->samples = memset(samples, 0, bytes);
    picture->camera = *camera;
    picture->size = camera_samples(camera);
    picture->row_words = words_for_row(picture->size.width, picture->depth);
    return STATUS_OK;
}

/* Draws the block at `corner` from `count` bit planes, each of which holds one bit of every cell's
 * palette index. */
static void copy_planes(const struct picture *picture, struct point corner,
                        const struct block *planes, int count)
{
    const struct rect view = picture->camera.view;
    const struct rect part = rect_intersection(view, block_rect(corner));
    for (int64_t y = part.top; y < part.bottom; y++) {
        uint8_t indices[BLOCK_SIDE];
        planes_row_indices(planes, count, y - corner.y, indices);
        memcpy((uint8_t *)picture_row(picture, y - view.top) + (part.left - view.left),
               indices + (part.left - corner.x), (size_t)rect_width(part));
    }
}

static enum status copy_block(void *context, struct point corner, const struct block *block,
                              struct error *err)
{
    (void)err;
    const struct picture *picture = context;
    if (picture->depth == DEPTH_BYTE) {
        copy_planes(picture, corner, block, 1);
        return STATUS_OK;
    }
    const struct rect view = picture->camera.view;
    const struct rect part = rect_intersection(view, block_rect(corner));
    for (int64_t y = part.top; y < part.bottom; y++)
        row_add_bits(picture_row(picture, y - view.top), corner.x - view.left,
                     block->rows[y - corner.y]);
    return STATUS_OK;
}

static enum status copy_states(void *context, struct point corner, const struct state_block *block,
                               struct error *err)
{
    (void)err;
    copy_planes(context, corner, block->planes, (int)block->plane_count);
    return STATUS_OK;
}

static enum status draw_states(struct picture *picture, const struct scene *scene,
                               struct budget *budget, struct error *err)
{
    if (picture->camera.scale.cells != 1)
        return density_draw_states(picture, scene->cells, scene->states, budget, err);
    TRY(cells_visit_states(scene->cells, picture->camera.view, copy_states, picture, err));
    /* Where grid lines took the index of the last state, it is drawn as the one before. */
    if (picture->grid_line == scene->states->cells.count - 1) {
        uint8_t *samples = (uint8_t *)picture->samples;
        const size_t count = picture_bytes(&picture->camera, DEPTH_BYTE);
        for (size_t i = 0; i < count; i++)
            if (samples[i] == picture->grid_line)
                samples[i]--;
    }
    return STATUS_OK;
}

enum status picture_draw(struct picture *picture, const struct scene *scene,
                         const struct camera *camera, struct budget *budget, struct error *err)
{
    const struct heat_map *heat_map = scene->heat_map;
    if (camera_has_shot(camera)) {
        picture->depth = DEPTH_BYTE;
        picture->grid_line = 0;
        TRY(clear(picture, camera, budget, err));
        TRY(resample_draw(picture, scene, budget, err));
        caption_choose_colors(&picture->caption, &picture->palette);
        return STATUS_OK;
    }
    choose_colors(picture, scene, camera->scale);
    TRY(clear(picture, camera, budget, err));
    if (scene->states)
        return draw_states(picture, scene, budget, err);
    if (camera->scale.cells != 1)
        return heat_map->valid ? density_draw_heat(picture, heat_map, err)
                               : density_draw(picture, scene->cells, budget, err);
    if (!heat_map->valid)
        return cells_visit_occupied(scene->cells, camera->view, copy_block, picture, err);
    for (size_t i = 0; i < heat_map->blocks.count; i++) {
        const struct heat_block *heat = &heat_map->blocks.items[i];
        copy_planes(picture, heat->corner, heat->planes, heat_map->theme->heat_bits + 1);
    }
    return STATUS_OK;
}
