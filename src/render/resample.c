#include "render/resample.h"

#include <math.h>

static void fill_square(const struct picture *picture, struct point corner, double side)
{
    const struct shot shot = picture->camera.shot;
    const double scale = 1 / shot.cells_per_pixel;
    const double left =
        ((double)(corner.x - shot.origin.x) - shot.x) * scale + (double)picture->size.width / 2;
    const double top =
        ((double)(corner.y - shot.origin.y) - shot.y) * scale + (double)picture->size.height / 2;
    const int64_t right = min64(picture->size.width, (int64_t)ceil(left + side * scale));
    const int64_t bottom = min64(picture->size.height, (int64_t)ceil(top + side * scale));
    for (int64_t y = max64(0, (int64_t)top); y < bottom; y++)
        for (int64_t x = max64(0, (int64_t)left); x < right; x++)
            ((uint8_t *)picture_row(picture, y))[x] = DENSITY_SHADES;
}

static enum status fill_cells(void *context, struct point corner, const struct block *block,
                              struct error *err)
{
    (void)err;
    for (int y = 0; y < BLOCK_SIDE; y++)
        for (uint64_t live = block->rows[y]; live != 0; live &= live - 1)
            fill_square(context, (struct point){corner.x + __builtin_ctzll(live), corner.y + y}, 1);
    return STATUS_OK;
}

enum status resample_draw(struct picture *picture, const struct scene *scene, struct budget *budget,
                          struct error *err)
{
    (void)budget;
    return cells_visit_occupied(scene->cells, picture->camera.view, fill_cells, picture, err);
}
