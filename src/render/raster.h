/* A picture as pixels: its samples magnified and placed in the frame, with any grid lines and
 * caption. */
#ifndef LIFE_RENDER_RASTER_H
#define LIFE_RENDER_RASTER_H

#include "render/picture.h"

/* One row of pixels at a time, so that a large frame costs no more memory than its samples. */
struct scanline {
    const struct picture *picture;
    uint64_t *pixels;
    const uint64_t *source; /* the row of samples that `pixels` shows; NULL for background */
    bool on_grid_line;      /* `pixels` shows a horizontal grid line instead */
    bool has_caption;       /* the caption covers part of `pixels` */
};

/* The caller frees `pixels`, unless this fails. */
MUST_CHECK enum status scanline_init(struct scanline *scanline, const struct picture *picture,
                                     struct budget *budget, struct error *err);

/* Row `y` of the frame as palette indices of the picture's depth, valid until the next call. Bits
 * are packed as image formats have them, with the leftmost pixel highest in its byte. */
const uint8_t *scanline_at(struct scanline *scanline, int64_t y);

/* A whole frame with a palette index in each byte, for formats that look at more than one row. */
struct raster {
    struct size size;
    uint8_t *pixels;
};

/* Makes a raster of background. The caller frees `pixels`, which is NULL on failure. */
MUST_CHECK enum status raster_init(struct raster *raster, struct size size, struct budget *budget,
                                   struct error *err);

/* The picture's frame must have the size of the raster. */
MUST_CHECK enum status raster_draw(struct raster *raster, const struct picture *picture,
                                   struct budget *budget, struct error *err);

static inline uint8_t *raster_row(const struct raster *raster, int64_t y)
{
    return raster->pixels + y * raster->size.width;
}

#endif
