/* A whole frame with a palette index in each byte, for formats that look at more than one row. */
#ifndef LIFE_RENDER_RASTER_H
#define LIFE_RENDER_RASTER_H

#include "render/picture.h"

struct raster {
    struct size size;
    uint8_t *pixels;
};

/* All background. The caller frees `pixels`, which is NULL on failure. */
MUST_CHECK enum status raster_init(struct raster *raster, struct size size, struct budget *budget,
                                   struct error *err);

/* The picture's frame has the raster's size. */
MUST_CHECK enum status raster_draw(struct raster *raster, const struct picture *picture,
                                   struct budget *budget, struct error *err);

static inline uint8_t *raster_row(const struct raster *raster, int64_t y)
{
    return raster->pixels + y * raster->size.width;
}

#endif
