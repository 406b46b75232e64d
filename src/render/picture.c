#include "render/picture.h"

#include <string.h>

#include "render/density.h"

static enum depth depth_for(const struct camera *camera)
{
    return camera->scale.cells == 1 ? DEPTH_BIT : DEPTH_BYTE;
}

size_t picture_bytes(const struct camera *camera)
{
    const struct size size = camera_samples(camera);
    return words_for_row(size.width, depth_for(camera)) * (size_t)size.height * sizeof(uint64_t);
}

static enum status clear(struct picture *picture, const struct camera *camera,
                         struct budget *budget, struct error *err)
{
    const size_t bytes = picture_bytes(camera);
    uint64_t *samples = budget_enlarge(budget, picture->samples, bytes, 1, err);
    if (!samples)
        return STATUS_LIMIT;
    picture->samples = memset(samples, 0, bytes);
    picture->camera = *camera;
    picture->depth = depth_for(camera);
    picture->size = camera_samples(camera);
    picture->row_words = words_for_row(picture->size.width, picture->depth);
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

enum status picture_draw(struct picture *picture, struct cells *cells, const struct camera *camera,
                         const struct theme *theme, struct budget *budget, struct error *err)
{
    TRY(clear(picture, camera, budget, err));
    if (picture->depth == DEPTH_BYTE) {
        theme_palette(theme, DENSITY_SHADES, &picture->palette);
        return density_draw(picture, cells, budget, err);
    }
    theme_palette(theme, 1, &picture->palette);
    return cells_visit(cells, camera->view, copy_block, picture, err);
}

void picture_release(struct picture *picture)
{
    budget_free(picture->samples);
    picture->samples = NULL;
}
