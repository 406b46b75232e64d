#include "render/density.h"

#include <math.h>

/* Large patterns are rarely more than a few percent alive, so the fourth root is used to spread the
 * low densities over more shades. */
uint8_t density_shade(double density)
{
    return (uint8_t)(1.5 + (DENSITY_SHADES - 1) * sqrt(sqrt(density)));
}

/* Leaves the counts at zero for the next strip. */
static void shade_strip(const struct sample_strip *strip, const struct picture *picture)
{
    for (int64_t y = strip->top; y < strip->bottom; y++) {
        const double height = sample_length(&strip->down, y);
        uint8_t *shades = (uint8_t *)picture_row(picture, y);
        uint128 *counts = strip_row(strip, y);
        for (int64_t x = 0; x < strip->across.samples; x++) {
            if (counts[x] == 0)
                continue;
            shades[x] =
                density_shade((double)counts[x] / (sample_length(&strip->across, x) * height));
            counts[x] = 0;
        }
    }
}

enum status density_draw(struct picture *picture, struct cells *cells, struct budget *budget,
                         struct error *err)
{
    struct sample_strip strip;
    enum status status = strip_init(&strip, &picture->camera, budget, err);
    while (status == STATUS_OK && strip_next(&strip)) {
        status = strip_count(&strip, cells, err);
        shade_strip(&strip, picture);
    }
    budget_free(strip.counts);
    return status;
}
