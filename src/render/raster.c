#include "render/raster.h"

#include <string.h>

#include "render/scan.h"

enum status raster_init(struct raster *raster, struct size size, struct budget *budget,
                        struct error *err)
{
    raster->size = size;
    raster->pixels = budget_alloc(budget, (size_t)size.height, (size_t)size.width, err);
    return raster->pixels ? STATUS_OK : STATUS_LIMIT;
}

static void unpack_bits(uint8_t *pixels, const uint8_t *bits, size_t width)
{
    memset(pixels, 0, width);
    for (size_t first = 0; first < width; first += 8)
        for (size_t x = first; bits[first / 8] != 0 && x < min_size(first + 8, width); x++)
            pixels[x] = bits[first / 8] >> (7 - x % 8) & 1;
}

enum status raster_draw(struct raster *raster, const struct picture *picture, struct budget *budget,
                        struct error *err)
{
    struct scan scan;
    TRY(scan_init(&scan, picture, budget, err));
    for (int64_t y = 0; y < raster->size.height; y++) {
        if (picture->depth == DEPTH_BIT)
            unpack_bits(raster_row(raster, y), scan_row(&scan, y), (size_t)raster->size.width);
        else
            memcpy(raster_row(raster, y), scan_row(&scan, y), (size_t)raster->size.width);
    }
    scan_release(&scan);
    return STATUS_OK;
}
