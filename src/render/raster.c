#include "render/raster.h"

#include <string.h>

/* The pixels of one row from `first` up to, but not including, `end`. */
struct pixel_range {
    int64_t first, end;
};

static size_t pixel_words(const struct picture *picture)
{
    return words_for_row(picture->camera.size.width, picture->depth);
}

static struct pixel_range pixels_of_sample(const struct camera *camera, int64_t sample)
{
    const int64_t first = camera->offset.x + sample * camera->scale.pixels;
    return (struct pixel_range){max64(first, 0),
                                min64(first + camera->scale.pixels, camera->size.width)};
}

static void magnify_bits(const struct picture *picture, const uint64_t *samples, uint64_t *pixels)
{
    for (int64_t x = 0; x < picture->size.width; x += 64) {
        for (uint64_t live = samples[x / 64]; live != 0; live &= live - 1) {
            struct pixel_range range =
                pixels_of_sample(&picture->camera, x + __builtin_ctzll(live));
            for (; range.first < range.end; range.first += 64)
                row_add_bits(pixels, range.first, low_bits(range.end - range.first));
        }
    }
}

/* Exchanges each bit in the mask `lower` with the bit `distance` places above it. */
static uint64_t swap_bits(uint64_t word, uint64_t lower, int distance)
{
    return (word & lower) << distance | (word >> distance & lower);
}

/* Reverses the bits of each byte, and puts the leftmost byte first in memory. */
static uint64_t to_image_bit_order(uint64_t word)
{
    word = swap_bits(word, UINT64_C(0x5555555555555555), 1);
    word = swap_bits(word, UINT64_C(0x3333333333333333), 2);
    return little_endian64(swap_bits(word, UINT64_C(0x0f0f0f0f0f0f0f0f), 4));
}

static void fill_bits(const struct picture *picture, const uint64_t *samples, uint64_t *pixels)
{
    if (picture->camera.scale.pixels == 1)
        for (int64_t x = 0; x < picture->size.width; x += 64)
            row_add_bits(pixels, picture->camera.offset.x + x, samples[x / 64]);
    else
        magnify_bits(picture, samples, pixels);
    const size_t words = pixel_words(picture);
    for (size_t i = 0; i < words; i++)
        pixels[i] = to_image_bit_order(pixels[i]);
}

/* Writes eight pixels at a time. Any excess is overwritten by the next sample, or cleared. */
static void magnify_bytes(const struct picture *picture, const uint8_t *samples, uint8_t *pixels)
{
    const struct camera camera = picture->camera;
    const int64_t count = picture->size.width;
    struct pixel_range range = {0};
    for (int64_t x = 0; x < count; x++) {
        const uint64_t word = samples[x] * UINT64_C(0x0101010101010101);
        for (range = pixels_of_sample(&camera, x); range.first < range.end; range.first += 8)
            memcpy(pixels + range.first, &word, sizeof word);
    }
    memset(pixels + range.end, 0, sizeof(uint64_t));
}

static void draw_grid_lines(const struct picture *picture, bool on_grid_line, uint8_t *pixels)
{
    const struct camera *camera = &picture->camera;
    const int64_t step = on_grid_line ? 1 : camera->scale.pixels, width = camera->size.width;
    for (int64_t x = floor_mod(camera->offset.x, step); x < width; x += step)
        pixels[x] = picture->grid_line;
}

enum status scanline_init(struct scanline *scanline, const struct picture *picture,
                          struct budget *budget, struct error *err)
{
    *scanline = (struct scanline){.picture = picture};
    scanline->pixels = budget_alloc(budget, pixel_words(picture), sizeof *scanline->pixels, err);
    if (!scanline->pixels)
        return STATUS_LIMIT;
    if (picture->grid_line)
        draw_grid_lines(picture, false, (uint8_t *)scanline->pixels);
    return STATUS_OK;
}

const uint8_t *scanline_at(struct scanline *scanline, int64_t y)
{
    const struct picture *picture = scanline->picture;
    const int64_t down = y - picture->camera.offset.y, scale = picture->camera.scale.pixels;
    const int64_t row = floor_div(down, scale);
    const bool on_grid_line = picture->grid_line && row * scale == down;
    const bool in_view = row >= 0 && row < picture->size.height && !on_grid_line;
    const uint64_t *source = in_view ? picture_row(picture, row) : NULL;
    uint8_t *pixels = (uint8_t *)scanline->pixels;
    const bool has_caption = y < picture->caption.size.height;
    if (source != scanline->source || on_grid_line != scanline->on_grid_line ||
        has_caption != scanline->has_caption) {
        scanline->has_caption = has_caption;
        scanline->source = source;
        scanline->on_grid_line = on_grid_line;
        memset(scanline->pixels, 0, pixel_words(picture) * sizeof *scanline->pixels);
        if (source && picture->depth == DEPTH_BIT)
            fill_bits(picture, source, scanline->pixels);
        else if (source && scale == 1)
            memcpy(pixels + picture->camera.offset.x, source, (size_t)picture->size.width);
        else if (source)
            magnify_bytes(picture, (const uint8_t *)source, pixels);
        if (picture->grid_line)
            draw_grid_lines(picture, on_grid_line, pixels);
    }
    if (has_caption)
        caption_draw_row(&picture->caption, y, pixels, picture->camera.size.width);
    return pixels;
}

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
    struct scanline scanline;
    TRY(scanline_init(&scanline, picture, budget, err));
    for (int64_t y = 0; y < raster->size.height; y++) {
        if (picture->depth == DEPTH_BIT)
            unpack_bits(raster_row(raster, y), scanline_at(&scanline, y),
                        (size_t)raster->size.width);
        else
            memcpy(raster_row(raster, y), scanline_at(&scanline, y), (size_t)raster->size.width);
    }
    budget_free(scanline.pixels);
    return STATUS_OK;
}
