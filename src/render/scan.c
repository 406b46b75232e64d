#include "render/scan.h"

#include <endian.h>
#include <string.h>

/* Pixels of one row; `end` lies just outside. */
struct span {
    int64_t first, end;
};

static size_t pixel_words(const struct picture *picture)
{
    return words_for_row(picture->camera.size.width, picture->depth);
}

static struct span sample_span(const struct camera *camera, int64_t sample)
{
    const int64_t first = camera->offset.x + sample * camera->scale.pixels;
    return (struct span){max64(first, 0), min64(first + camera->scale.pixels, camera->size.width)};
}

static void place_bits(const struct picture *picture, const uint64_t *samples, uint64_t *pixels)
{
    for (int64_t x = 0; x < picture->size.width; x += 64)
        row_add_bits(pixels, picture->camera.offset.x + x, samples[x / 64]);
}

static void magnify_bits(const struct picture *picture, const uint64_t *samples, uint64_t *pixels)
{
    for (int64_t x = 0; x < picture->size.width; x += 64) {
        for (uint64_t live = samples[x / 64]; live != 0; live &= live - 1) {
            struct span span = sample_span(&picture->camera, x + __builtin_ctzll(live));
            for (; span.first < span.end; span.first += 64)
                row_add_bits(pixels, span.first, low_bits(span.end - span.first));
        }
    }
}

static uint64_t swap_bits(uint64_t word, uint64_t lower, int distance)
{
    return (word & lower) << distance | (word >> distance & lower);
}

static uint64_t leftmost_highest(uint64_t word)
{
    word = swap_bits(word, UINT64_C(0x5555555555555555), 1);
    word = swap_bits(word, UINT64_C(0x3333333333333333), 2);
    return htole64(swap_bits(word, UINT64_C(0x0f0f0f0f0f0f0f0f), 4));
}

static void fill_bits(const struct picture *picture, const uint64_t *samples, uint64_t *pixels)
{
    if (picture->camera.scale.pixels == 1)
        place_bits(picture, samples, pixels);
    else
        magnify_bits(picture, samples, pixels);
    const size_t words = pixel_words(picture);
    for (size_t i = 0; i < words; i++)
        pixels[i] = leftmost_highest(pixels[i]);
}

/* Only a zoomed-out picture has bytes, so each sample is one pixel. */
static void fill_bytes(const struct picture *picture, const uint64_t *samples, uint64_t *pixels)
{
    memcpy((uint8_t *)pixels + picture->camera.offset.x, samples, (size_t)picture->size.width);
}

enum status scan_init(struct scan *scan, const struct picture *picture, struct budget *budget,
                      struct error *err)
{
    *scan = (struct scan){.picture = picture};
    scan->pixels = budget_alloc(budget, pixel_words(picture), sizeof *scan->pixels, err);
    return scan->pixels ? STATUS_OK : STATUS_LIMIT;
}

void scan_release(struct scan *scan)
{
    budget_free(scan->pixels);
}

const uint8_t *scan_row(struct scan *scan, int64_t y)
{
    const struct picture *picture = scan->picture;
    const int64_t row = floor_div(y - picture->camera.offset.y, picture->camera.scale.pixels);
    const bool in_view = row >= 0 && row < picture->size.height;
    const uint64_t *source = in_view ? picture_row(picture, row) : NULL;
    if (source != scan->source) {
        scan->source = source;
        memset(scan->pixels, 0, pixel_words(picture) * sizeof *scan->pixels);
        if (source && picture->depth == DEPTH_BIT)
            fill_bits(picture, source, scan->pixels);
        else if (source)
            fill_bytes(picture, source, scan->pixels);
    }
    return (const uint8_t *)scan->pixels;
}
