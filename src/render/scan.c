#include "render/scan.h"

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
    return little_endian64(swap_bits(word, UINT64_C(0x0f0f0f0f0f0f0f0f), 4));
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

/* Each sample is written in whole words, and the next covers what it wrote too much. */
static void magnify_bytes(const struct picture *picture, const uint8_t *samples, uint8_t *pixels)
{
    const struct camera camera = picture->camera;
    const int64_t count = picture->size.width;
    struct span span = {0};
    for (int64_t x = 0; x < count; x++) {
        const uint64_t word = samples[x] * UINT64_C(0x0101010101010101);
        for (span = sample_span(&camera, x); span.first < span.end; span.first += 8)
            memcpy(pixels + span.first, &word, sizeof word);
    }
    memset(pixels + span.end, 0, sizeof(uint64_t));
}

static void fill_bytes(const struct picture *picture, const uint64_t *samples, uint64_t *pixels)
{
    if (picture->camera.scale.pixels == 1)
        memcpy((uint8_t *)pixels + picture->camera.offset.x, samples, (size_t)picture->size.width);
    else
        magnify_bytes(picture, (const uint8_t *)samples, (uint8_t *)pixels);
}

static void draw_grid_lines(const struct picture *picture, bool along_line, uint8_t *pixels)
{
    const struct camera *camera = &picture->camera;
    const int64_t step = along_line ? 1 : camera->scale.pixels, width = camera->size.width;
    for (int64_t x = floor_mod(camera->offset.x, step); x < width; x += step)
        pixels[x] = picture->grid_line;
}

enum status scan_init(struct scan *scan, const struct picture *picture, struct budget *budget,
                      struct error *err)
{
    *scan = (struct scan){.picture = picture};
    scan->pixels = budget_alloc(budget, pixel_words(picture), sizeof *scan->pixels, err);
    if (!scan->pixels)
        return STATUS_LIMIT;
    if (picture->grid_line)
        draw_grid_lines(picture, false, (uint8_t *)scan->pixels);
    return STATUS_OK;
}

void scan_release(struct scan *scan)
{
    budget_free(scan->pixels);
}

const uint8_t *scan_row(struct scan *scan, int64_t y)
{
    const struct picture *picture = scan->picture;
    const int64_t down = y - picture->camera.offset.y, each = picture->camera.scale.pixels;
    const int64_t row = floor_div(down, each);
    const bool along_line = picture->grid_line && row * each == down;
    const bool in_view = row >= 0 && row < picture->size.height && !along_line;
    const uint64_t *source = in_view ? picture_row(picture, row) : NULL;
    if (source != scan->source || along_line != scan->along_line) {
        scan->source = source;
        scan->along_line = along_line;
        memset(scan->pixels, 0, pixel_words(picture) * sizeof *scan->pixels);
        if (source && picture->depth == DEPTH_BIT)
            fill_bits(picture, source, scan->pixels);
        else if (source)
            fill_bytes(picture, source, scan->pixels);
        if (picture->grid_line)
            draw_grid_lines(picture, along_line, (uint8_t *)scan->pixels);
    }
    return (const uint8_t *)scan->pixels;
}
