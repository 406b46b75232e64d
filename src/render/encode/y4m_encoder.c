/* Pictures as uncompressed YUV4MPEG2 video, in 4:2:0. The header cannot name a colour matrix, so
 * the colours are what ffmpeg then assumes: BT.601, in the limited range. */
#include "render/encode/encoder.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "render/raster.h"

enum { RATE_DENOMINATOR = 1000 };

enum yuv_plane { PLANE_LUMA, PLANE_BLUE, PLANE_RED, PLANES };

struct y4m {
    struct raster raster;
    uint8_t levels[PLANES][MAX_PALETTE_COLORS]; /* the Y, Cb and Cr of each palette index */
    uint8_t line[]; /* the latest row of output, kept for rows that repeat */
};

static void convert_palette(struct y4m *y4m, const struct palette *palette)
{
    const double red_share = 0.299, blue_share = 0.114;
    for (size_t i = 0; i < palette->count; i++) {
        const struct color color = palette->colors[i];
        const double red = color.red / 255., green = color.green / 255., blue = color.blue / 255.;
        const double luma =
            red_share * red + (1 - red_share - blue_share) * green + blue_share * blue;
        y4m->levels[PLANE_LUMA][i] = (uint8_t)lround(16 + 219 * luma);
        y4m->levels[PLANE_BLUE][i] = (uint8_t)lround(128 + 112 * (blue - luma) / (1 - blue_share));
        y4m->levels[PLANE_RED][i] = (uint8_t)lround(128 + 112 * (red - luma) / (1 - red_share));
    }
}

static enum status y4m_start(struct movie *movie, const struct picture *first, struct error *err)
{
    const struct size size = first->camera.size;
    struct y4m *y4m = movie->state =
        budget_alloc(movie->budget, 1, sizeof *y4m + (size_t)size.width, err);
    if (!y4m)
        return STATUS_LIMIT;
    TRY(raster_init(&y4m->raster, size, movie->budget, err));
    convert_palette(y4m, &first->palette);
    const long denominator = movie->fps == floor(movie->fps) ? 1 : RATE_DENOMINATOR;
    output_printf(movie->out,
                  "YUV4MPEG2 W%" PRId64 " H%" PRId64
                  " F%ld:%ld Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n",
                  size.width, size.height, lround(movie->fps * (double)denominator), denominator);
    return STATUS_OK;
}

/* Whether `count` rows from `y` equal those just above, as most do in a magnified picture. */
static bool rows_repeat(const struct raster *raster, int64_t y, int64_t count)
{
    return y >= count && y + count <= raster->size.height &&
           memcmp(raster_row(raster, y), raster_row(raster, y - count),
                  (size_t)(count * raster->size.width)) == 0;
}

static void fill_luma(uint8_t *restrict line, const uint8_t *levels, const uint8_t *pixels,
                      size_t width)
{
    for (size_t x = 0; x < width; x++)
        line[x] = levels[pixels[x]];
}

static void write_luma(struct y4m *y4m, struct output *out)
{
    const struct raster *raster = &y4m->raster;
    const size_t width = (size_t)raster->size.width;
    for (int64_t y = 0; y < raster->size.height; y++) {
        if (!rows_repeat(raster, y, 1))
            fill_luma(y4m->line, y4m->levels[PLANE_LUMA], raster_row(raster, y), width);
        output_bytes(out, y4m->line, width);
    }
}

/* The mean of each square of four pixels. On an odd side, the last pixel counts twice. */
static void fill_chroma(uint8_t *restrict line, const uint8_t *levels, const uint8_t *upper,
                        const uint8_t *lower, size_t width)
{
    for (size_t left = 0; left < width; left += 2) {
        const size_t right = min_size(left + 1, width - 1);
        const int sum =
            levels[upper[left]] + levels[upper[right]] + levels[lower[left]] + levels[lower[right]];
        line[left / 2] = (uint8_t)((sum + 2) / 4);
    }
}

static void write_chroma(struct y4m *y4m, enum yuv_plane plane, struct output *out)
{
    const struct raster *raster = &y4m->raster;
    const size_t width = (size_t)raster->size.width;
    for (int64_t y = 0; y < raster->size.height; y += 2) {
        if (!rows_repeat(raster, y, 2))
            fill_chroma(y4m->line, y4m->levels[plane], raster_row(raster, y),
                        raster_row(raster, min64(y + 1, raster->size.height - 1)), width);
        output_bytes(out, y4m->line, (width + 1) / 2);
    }
}

static enum status y4m_add(struct movie *movie, const struct picture *picture, struct error *err)
{
    struct y4m *y4m = movie->state;
    TRY(raster_draw(&y4m->raster, picture, movie->budget, err));
    output_text(movie->out, "FRAME\n");
    write_luma(y4m, movie->out);
    write_chroma(y4m, PLANE_BLUE, movie->out);
    write_chroma(y4m, PLANE_RED, movie->out);
    return STATUS_OK;
}

static void y4m_release(struct movie *movie)
{
    struct y4m *y4m = movie->state;
    budget_free(y4m->raster.pixels);
    budget_free(y4m);
}

const struct movie_encoder y4m_encoder = {y4m_start, y4m_add, NULL, y4m_release};
