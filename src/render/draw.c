#include "render/picture.h"

#include <string.h>

#include "render/density.h"
#include "render/tint.h"

enum { GRID_LINES_FROM = 4 /* pixels a cell */ };

static size_t sample_bytes(const struct camera *camera, enum depth depth)
{
    const struct size size = camera_samples(camera);
    return words_for_row(size.width, depth) * (size_t)size.height * sizeof(uint64_t);
}

size_t picture_bytes(const struct camera *camera)
{
    return sample_bytes(camera, DEPTH_BYTE);
}

static void choose_colors(struct picture *picture, const struct scene *scene, struct scale scale)
{
    const struct theme *theme = scene->history->theme;
    if (scale.cells == 1)
        theme_cell_palette(theme, &picture->palette);
    else
        theme_density_palette(theme, &picture->palette);
    const bool ruled = scene->grid_lines && scale.pixels >= GRID_LINES_FROM;
    picture->grid_line = ruled ? theme_add_grid_line(theme, &picture->palette) : 0;
    picture->depth = picture->palette.count == 2 ? DEPTH_BIT : DEPTH_BYTE;
}

static enum status clear(struct picture *picture, const struct camera *camera,
                         struct budget *budget, struct error *err)
{
    const size_t bytes = sample_bytes(camera, picture->depth);
    uint64_t *samples = budget_enlarge(budget, picture->samples, bytes, 1, err);
    if (!samples)
        return STATUS_LIMIT;
    picture->samples = memset(samples, 0, bytes);
    picture->camera = *camera;
    picture->size = camera_samples(camera);
    picture->row_words = words_for_row(picture->size.width, picture->depth);
    return STATUS_OK;
}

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

static enum status spread_block(void *context, struct point corner, const struct block *block,
                                struct error *err)
{
    (void)err;
    copy_planes(context, corner, block, 1);
    return STATUS_OK;
}

static enum status copy_block(void *context, struct point corner, const struct block *block,
                              struct error *err)
{
    (void)err;
    const struct picture *picture = context;
    const struct rect view = picture->camera.view;
    const struct rect part = rect_intersection(view, block_rect(corner));
    for (int64_t y = part.top; y < part.bottom; y++)
        row_add_bits(picture_row(picture, y - view.top), corner.x - view.left,
                     block->rows[y - corner.y]);
    return STATUS_OK;
}

enum status picture_draw(struct picture *picture, const struct scene *scene,
                         const struct camera *camera, struct budget *budget, struct error *err)
{
    const struct history *history = scene->history;
    choose_colors(picture, scene, camera->scale);
    TRY(clear(picture, camera, budget, err));
    if (camera->scale.cells != 1)
        return history->known ? tint_draw(picture, history, err)
                              : density_draw(picture, scene->cells, budget, err);
    if (!history->known)
        return cells_visit(scene->cells, camera->view,
                           picture->depth == DEPTH_BIT ? copy_block : spread_block, picture, err);
    for (size_t i = 0; i < history->patches.count; i++) {
        const struct patch *patch = &history->patches.items[i];
        copy_planes(picture, patch->corner, patch->planes, history->theme->heat_bits + 1);
    }
    return STATUS_OK;
}

void picture_release(struct picture *picture)
{
    budget_free(picture->samples);
    picture->samples = NULL;
}
